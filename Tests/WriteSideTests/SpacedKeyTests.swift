import SwiftData
import SwiftDataWritable
import TestSupport
import Testing

struct SpacedKeyTests {
  enum Pattern: CaseIterable {
    case anywhere, toTheTop, toTheEnd, toOnePlace, afterTheLastMoved, zigzag

    func destination(step: Int, count: Int, last: Int, _ random: inout SeededGenerator) -> Int {
      switch self {
      case .anywhere: .random(in: 0...count, using: &random)
      case .toTheTop: 0
      case .toTheEnd: count
      case .toOnePlace: count / 2
      case .afterTheLastMoved: last + 1
      case .zigzag: last + step % 2
      }
    }
  }

  /// The average number of rows that a move writes, after the first.
  private func averageWrites<Key: Comparable>(
    _ key: ReferenceWritableKeyPath<Book, Key>, _ pattern: Pattern, count: Int, moves: Int
  ) throws -> Double {
    let context = try TestStore().context(Book.self)
    var books = (0..<count).map { Book("\($0)", rank: $0) }
    books.forEach(context.insert)
    var (random, last, writes) = (SeededGenerator(seed: count), count / 2, 0)
    for step in 0...moves {
      let before = books.map { $0[keyPath: key] }
      let source = step == 0 ? 1 : Int.random(in: books.indices, using: &random)
      let destination = pattern.destination(step: step, count: count, last: last, &random)
      KeyPathWritableModelCollection(
        value: books, context: context, mutableBy: key, order: .forward, keys: .spaced
      ).move([source], destination)
      if step > 0 { writes += zip(before, books).count { $0 != $1[keyPath: key] } }
      books.move(fromOffsets: [source], toOffset: destination)
      last = destination > source ? destination - 1 : destination
      try #require(zip(books, books.dropFirst()).allSatisfy { $0[keyPath: key] < $1[keyPath: key] })
    }
    return Double(writes) / Double(moves)
  }

  @Test(arguments: Pattern.allCases)
  func aMoveWritesThreeRowsOrFewerOnAverage(_ pattern: Pattern) throws {
    #expect(try averageWrites(\.rank, pattern, count: 150, moves: 400) <= 3)
    #expect(try averageWrites(\.weight, pattern, count: 60, moves: 200) <= 3)
    #expect(try averageWrites(\.date, pattern, count: 60, moves: 200) <= 3)
  }

  @Test(arguments: Backend.bothModes, [[0, 1, 2, 3, 4], [0, 0, 0, 0, 0]])
  func denseOrTiedKeysAreTakenOverOnce(on backend: Backend, ranks: [Int]) throws {
    let library = try Library(backend, ranks: ranks)
    try library.ranked(keys: .spaced).move([0], 5)
    let books = try library.ranked(autosave: false, keys: .spaced)
    books.move([0], 3)
    #expect(books.value.filter(\.hasChanges).titles == "b")
    try books.save()
    #expect(try library.saved() == "cdbea")
  }

  @Test(arguments: Backend.bothModes, [(from: 4, to: 3, "bcaed"), (from: 4, to: 1, "ebcad")])
  func twoContextsMovesBothSurvive(on backend: Backend, second: (from: Int, to: Int, String)) throws
  {
    let library = try Library(backend, ranks: (1...5).map { $0 << 40 })
    let other = library.container.manualContext()
    let theirs = KeyPathWritableModelCollection(
      value: try library.books(in: other), context: other, autosave: true, mutableBy: \.rank,
      keys: .spaced)
    try library.ranked(keys: .spaced).move([0], 3)
    theirs.move([second.from], second.to)
    // Rows that were dropped in one gap may be in either order.
    #expect([second.2, second.to == 3 ? "bcead" : second.2].contains(try library.saved()))
    #expect(try Set(library.books().map(\.rank)).count == 5)
  }

  @Test(arguments: Backend.bothModes, 0..<6)
  func movesAndInsertsReopenInAnArraysOrder(on backend: Backend, seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    let order: SortOrder = seed % 2 == 0 ? .forward : .reverse
    let library = try Library(backend, ranks: [])
    let shelf = Shelf()
    shelf.books = (0..<seed * 2).map {
      Book("old \($0)", rank: random.pick([0, 1, 2, .max, .min]))
    }
    try library.context.store(shelf)
    let sort = SortDescriptor(\Book.rank, order: order)
    func companion() throws -> any ReorderableCompanion<[Book]> {
      if seed < 3 {
        return try library.companion(by: \.rank, sort: sort, order: order, keys: .spaced)
      }
      return WritableModel(
        value: shelf, context: library.context, autosave: true, onError: library.report
      )
      .books.ordered(by: \.rank, order: order, keys: .spaced)
    }

    var expected = try companion().value.map(\.title)
    for step in 0..<40 {
      let offset = Int.random(in: 0...expected.count, using: &random)
      switch step % 5 {
      case 0:
        try companion().insert(Book("\(step)"), at: offset)
        expected.insert("\(step)", at: offset)
      case 1:
        try companion().append(contentsOf: [Book("\(step)"), Book("\(step)'")])
        expected += ["\(step)", "\(step)'"]
      default:
        let source = IndexSet(expected.indices.shuffled(using: &random).prefix(1 + step % 3))
        try companion().move(fromOffsets: source, toOffset: offset)
        expected.move(fromOffsets: source, toOffset: offset)
      }
    }
    let reopened = try library.store.context(Book.self, Shelf.self, Vault.self)
    #expect(try library.books(by: sort, in: reopened).map(\.title) == expected)
    #expect(library.reported.isEmpty)
  }

  @Test func aNarrowKeyIsUsedToItsLastValue() throws {
    let library = try Library(.sqlite, ranks: [])
    var expected: [String] = []
    for step in 0...256 {
      try library.companion(
        by: \.byte, sort: SortDescriptor(\.byte), order: .forward, autosave: false, keys: .spaced
      ).atomic.insert(Book("\(step)"), at: step / 2)
      if step < 256 { expected.insert("\(step)", at: step / 2) }
    }
    #expect(try library.books(by: SortDescriptor(\.byte)).map(\.title) == expected)
    #expect(library.shortfalls == [.noRoomForKeys(count: 257)])
  }
}
