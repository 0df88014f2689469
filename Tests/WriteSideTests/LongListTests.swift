import Quire
import SwiftData
import SwiftDataWritable
import TestSupport
import Testing

/// Lists of which a change sees only a part.
struct LongListTests {
  @Model final class Entry {
    var name: Int
    var rank: Int
    var group: Int
    var isShown: Bool

    init(_ name: Int, rank: Int = 0, group: Int = 0, isShown: Bool = true) {
      (self.name, self.rank, self.group, self.isShown) = (name, rank, group, isShown)
    }
  }

  /// A query for the shown entries, by group and then by rank.
  struct Board {
    let context: ModelContext
    var order = SortOrder.forward
    var keys = KeySpacing.spaced
    var isGrouped = false
    var autosave = false

    var descriptor: FetchDescriptor<Entry> {
      FetchDescriptor(
        predicate: #Predicate { $0.isShown },
        sortBy: (isGrouped ? [SortDescriptor(\.group)] : []) + [
          SortDescriptor(\.rank, order: order)
        ]
      )
    }

    func names() throws -> [Int] { try context.fetch(descriptor).map(\.name) }

    func companion() throws -> KeyPathThrowsWritableModelCollection<[Entry]> {
      let descriptor = descriptor
      return KeyPathThrowsWritableModelCollection(
        value: try context.fetch(descriptor), context: context, autosave: autosave,
        mutableBy: \.rank, keys: keys
      )._listing(_ListQuery(fetching: descriptor))
    }
  }

  private func context(on backend: Backend = .sqlite, with entries: [Entry]) throws -> ModelContext
  {
    let context = try TestStore(backend).context(Entry.self)
    entries.forEach(context.insert)
    try context.save()
    return context
  }

  /// Puts names before the one that a snapshot has at an offset.
  private func place(_ names: [Int], at offset: Int, of snapshot: [Int], in list: inout [Int]) {
    list.removeAll(where: names.contains)
    let later = snapshot[offset...].filter { !names.contains($0) }
    let isFirst = snapshot[..<offset].allSatisfy(names.contains)
    let next = isFirst ? list.first(where: later.contains) : later.first
    list.insert(contentsOf: names, at: next.flatMap(list.firstIndex) ?? list.count)
  }

  @Test(arguments: 0..<16)
  func callsOnStaleSnapshotsGiveAnArraysOrder(seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    let isSpaced = seed % 2 == 0
    let steps = isSpaced ? [[1 << 40], [1, 2, 3, 1 << 20]] : [[1], [0, 1, 1, 1, 1, 1, 9]]
    var rank = 0
    let entries = (0..<140).map { name in
      rank += random.pick(steps[seed / 2 % 2])
      return Entry(name, rank: rank, isShown: name % 7 != 3)
    }
    let hidden = entries.filter { !$0.isShown }.map { ($0, $0.rank) }
    // Apple's framework may break ties in another way after each save.
    let backend = random.pick(seed % 4 == 3 ? Backend.all : Backend.bothModes)
    let board = Board(
      context: try context(on: backend, with: entries),
      order: seed / 4 % 2 == 0 ? .forward : .reverse, keys: isSpaced ? .spaced : .compact,
      autosave: seed / 8 % 2 == 0)
    let other = Board(
      context: board.context.container.manualContext(), order: board.order, autosave: true)
    var expected = try board.names()

    for round in 0..<4 {
      let companion = try board.companion()
      let snapshot = companion.value.map(\.name)
      let spot = random.pick([0, snapshot.count, 20, 60, 100])
      for call in 0..<4 {
        let offset = min(max(0, spot + .random(in: -1...1, using: &random)), snapshot.count)
        let near = min(max(0, offset + .random(in: -4...4, using: &random)), snapshot.count - 1)
        let source = IndexSet([near, random.pick(snapshot.indices)].suffix(1 + call % 2))
        let moved = source.map { snapshot[$0] }
        var wanted = snapshot
        wanted.move(fromOffsets: source, toOffset: offset)

        switch Int.random(in: 0..<4, using: &random) {
        case 0:
          let name = 1000 + round * 10 + call
          try companion.insert(Entry(name), at: offset)
          place([name], at: offset, of: snapshot, in: &expected)
        case 1 where isSpaced && board.autosave:
          let (from, to) = (random.pick(expected.indices), min(offset, expected.count))
          try other.companion().move(fromOffsets: [from], toOffset: to)
          expected.move(fromOffsets: [from], toOffset: to)
        case _ where wanted == snapshot:
          continue
        case _ where isSpaced:
          try companion.move(fromOffsets: source, toOffset: offset)
          place(moved, at: offset, of: snapshot, in: &expected)
        default:
          try companion.move(fromOffsets: source, toOffset: offset)
          var rest = wanted[...]
          expected = expected.map { snapshot.contains($0) ? rest.removeFirst() : $0 }
        }
      }
      try #require(try board.names() == expected)
    }
    #expect(hidden.allSatisfy { $0.rank == $1 })
    if isSpaced {
      let ranks = try board.context.all(Entry.self).map(\.rank)
      #expect(Set(ranks).count == ranks.count)
    }
  }

  @Test(arguments: [KeySpacing.compact, .spaced], [SortOrder.forward, .reverse])
  func eachGroupKeepsAnArraysOrder(keys: KeySpacing, order: SortOrder) throws {
    var random = SeededGenerator(seed: 1)
    let step = keys == .spaced ? 1 << 40 : 1
    let entries = [70, 3, 70].enumerated().flatMap { group, count in
      (0..<count).map { Entry(group * 100 + $0, rank: $0 * step, group: group) }
    }
    let board = Board(
      context: try context(with: entries), order: order, keys: keys, isGrouped: true)
    var expected = try board.names()
    for turn in 0..<18 {
      let companion = try board.companion()
      let members = companion.value.indices.filter { companion.value[$0].group == turn % 3 }
      let offset = random.pick([members[0], members.last! + 1, random.pick(members)])
      if turn % 2 == 0 {
        try companion.insert(Entry(1000 + turn, group: turn % 3), at: offset)
        expected.insert(1000 + turn, at: offset)
      } else {
        let source = IndexSet(integer: random.pick(members))
        try companion.move(fromOffsets: source, toOffset: offset)
        expected.move(fromOffsets: source, toOffset: offset)
      }
    }
    #expect(try board.names() == expected)
  }

  @Test(arguments: [KeySpacing.compact, .spaced])
  func aChangeDoesNotReadDistantKeys(keys: KeySpacing) throws {
    let entries = (0..<300).map { Entry($0, rank: $0 << 40) }
    let companion = try Board(context: try context(with: entries), keys: keys).companion()
    let changes = observe {
      try? companion.move(fromOffsets: [53], toOffset: 50)
      try? companion.insert(Entry(1000), at: 0)
      try? companion.insert(Entry(1001), at: 300)
    }
    #expect(entries.count(where: \.hasChanges) == (keys == .spaced ? 1 : 4))
    entries[155].rank += 1
    #expect(changes.values.isEmpty)
  }

  @Test(arguments: [(offset: 40, written: 40), (offset: 130, written: 20)])
  func aDenseInsertShiftsTheShorterSide(offset: Int, written: Int) throws {
    let entries = (0..<150).map { Entry($0, rank: $0) }
    let board = Board(context: try context(with: entries), keys: .compact)
    try board.companion().insert(Entry(1000), at: offset)
    #expect(try board.names().firstIndex(of: 1000) == offset)
    #expect(entries.count(where: \.hasChanges) == written)
  }

  @Test func mostlyTiedKeysAreTakenOverByAChangeFarFromThem() throws {
    let entries = (0..<150).map { Entry($0, rank: max(0, $0 - 90) << 40) }
    try Board(context: try context(with: entries)).companion().move(fromOffsets: [0], toOffset: 130)
    #expect(Set(entries.map(\.rank)).count == 150)
  }

  @Test(arguments: Backend.bothModes)
  func anAppendFindsAnotherContextsMoveBeyondManyHiddenRows(on backend: Backend) throws {
    let entries = (0..<1200).map { Entry($0, rank: $0 << 40, isShown: $0 < 60) }
    let board = Board(context: try context(on: backend, with: entries))
    let companion = try board.companion()
    let other = board.context.container.manualContext()
    try other.all(Entry.self, #Predicate { $0.name == 1 })[0].rank = 2000 << 40
    try other.save()
    try companion.append(Entry(5000))
    #expect(try board.names().suffix(3) == [59, 1, 5000])
  }

  @MainActor @Test func liveResultsFollowEditsWhileEarlierOnesAreHeld() throws {
    var random = SeededGenerator(seed: 2)
    let entries = (0..<1300).map { Entry($0, rank: $0 * 10) }
    let board = Board(context: try context(with: entries))
    let live = try ResultsObserver<Entry, Never>(
      fetchDescriptor: board.descriptor, modelContext: board.context)
    var held = [(live.results, live.results.map(\.name))]
    for count in [1, 3, 150, 1, 20, 2] {
      for index in 0..<count {
        let entry = entries[index * 8 + .random(in: 0..<8, using: &random)]
        entry.rank = .random(in: 0..<13000, using: &random)
        if index % 9 == 1 { entry.isShown.toggle() }
      }
      try board.context.save()
      #expect(try live.results.map(\.name) == board.names())
      #expect(held.allSatisfy { $0.map(\.name) == $1 })
      held = held.suffix(count % 2) + [(live.results, live.results.map(\.name))]
    }
  }
}
