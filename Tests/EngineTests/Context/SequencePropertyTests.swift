import Quire
import SwiftData
import TestSupport
import Testing

/// Ships, crates and stamps as plain values, under the rules that the engine promises.
private struct Harbour: Equatable {
  var weights: [String: Int] = [:]
  /// The crates of each ship, the stamps of each crate and the crates of each stamp.
  var lists: [String: [String]] = [:]
  /// Marked, and still linked until the save.
  var deleted: Set<String> = []

  func names(_ kind: Character) -> [String] {
    lists.keys.filter { $0.first == kind && !deleted.contains($0) }.sorted()
  }

  mutating func load(_ crate: String, onto ship: String?, at index: Int? = nil) {
    for name in lists.keys where name.first == "s" { lists[name]?.removeAll { $0 == crate } }
    guard let ship, let count = lists[ship]?.count else { return }
    lists[ship]?.insert(crate, at: index ?? count)
  }

  /// What is left once deletions are saved.
  var saved: Harbour {
    let gone = deleted.union(deleted.filter { $0.first == "s" }.flatMap { lists[$0] ?? [] })
    return Harbour(
      weights: weights.filter { !gone.contains($0.key) },
      lists: lists.filter { !gone.contains($0.key) }.mapValues { $0.filter { !gone.contains($0) } })
  }

  var unordered: Harbour {
    Harbour(weights: weights, lists: lists.mapValues { $0.sorted() }, deleted: deleted)
  }
}

extension Harbour {
  fileprivate init(reading context: ModelContext) throws {
    self.init()
    for ship in try context.all(Ship.self) {
      lists[ship.name] = ship.crates.filter { !$0.isDeleted }.map(\.label)
    }
    for stamp in try context.all(Stamp.self) {
      lists[stamp.word] = (stamp.crates ?? []).filter { !$0.isDeleted }.map(\.label)
    }
    for crate in try context.all(Crate.self) {
      (weights[crate.label], lists[crate.label]) = (
        crate.weight, crate.stamps.filter { !$0.isDeleted }.map(\.word)
      )
      #expect(
        crate.ship?.name
          == lists.first { $0.key.first == "s" && $0.value.contains(crate.label) }?.key)
    }
  }
}

private struct Simulation {
  let store: TestStore
  var random: SeededGenerator
  let undoManager: UndoManager?
  let imitation: Int?
  var context: ModelContext
  var (current, saved) = (Harbour(), Harbour())
  var (undone, redone) = ([Harbour](), [Harbour]())
  var history: [String] = []

  init(on backend: Backend, seed: Int, undoes: Bool, imitates: Bool) throws {
    imitation = imitates ? seed : nil
    (store, random, undoManager) = (
      try TestStore(backend), SeededGenerator(seed: seed), undoes ? UndoManager() : nil
    )
    undoManager?.groupsByEvent = false
    context = try store.context(Ship.self)
    configure()
  }

  private func configure() {
    context.undoManager = undoManager
    context.container.imitatesApple = imitation != nil
    context.container.imitationSeed = imitation ?? 0
  }

  private func check(_ context: ModelContext, shows expected: Harbour) throws {
    let shown = try Harbour(reading: context)
    #expect(
      imitation == nil ? shown == expected : shown.unordered == expected.unordered, "\(history)")
  }

  mutating func step() throws {
    switch random.pick(0...19) {
    case 0...2:
      history.append("save")
      try context.save()
      (current, saved) = (current.saved, current.saved)
      try check(context.container.manualContext(), shows: saved)
    case 3:
      let reopens = random.pick([true, false])
      history.append(reopens ? "reopen" : "rollback")
      if reopens { context = try store.context(Ship.self) } else { context.rollback() }
      undoManager?.removeAllActions()
      configure()
      (current, undone, redone) = (saved, [], [])
    case 4...7 where !undone.isEmpty:
      history.append("undo")
      undoManager?.undo()
      redone.append(exchange(&current, with: undone.removeLast()))
    case 8...9 where !redone.isEmpty:
      history.append("redo")
      undoManager?.redo()
      undone.append(exchange(&current, with: redone.removeLast()))
    default:
      let before = current
      undoManager?.beginUndoGrouping()
      try change()
      undoManager?.endUndoGrouping()
      if undoManager != nil, current != before { (undone, redone) = (undone + [before], []) }
    }
    // Reading loads everything, so it is done seldom, to leave relationships unloaded.
    if random.pick(0...5) == 0 { try check(context, shows: current.saved) }
  }

  private mutating func change() throws {
    guard let ship = random.maybeOne(current.names("s")),
      let crate = random.maybeOne(current.names("c")),
      let stamp = random.maybeOne(current.names("t")), random.pick(0...5) > 0
    else { return insert() }
    let shipModel = try context.all(Ship.self, #Predicate { $0.name == ship })[0]
    let crateModel = try context.all(Crate.self, #Predicate { $0.label == crate })[0]
    let stampModel = try context.all(Stamp.self, #Predicate { $0.word == stamp })[0]
    let (kind, isAboard) = (random.pick(0...10), current.lists[ship]!.contains(crate))
    history.append("\(kind) \(ship) \(crate) \(stamp)")
    switch kind {
    case 0:
      current.weights[crate]! += 1
      crateModel.weight += 1
    case 1...2:
      current.load(crate, onto: isAboard ? nil : ship)
      crateModel.ship = isAboard ? nil : shipModel
    case 3 where !isAboard:
      current.load(crate, onto: ship, at: 0)
      shipModel.crates.insert(crateModel, at: 0)
    case 3...4 where current.saved.lists[ship]!.count > 1:
      current.lists[ship]?.reverse()
      shipModel.crates.reverse()
    case 3...7 where current.lists[crate]!.contains(stamp):
      current.lists[crate]?.removeAll { $0 == stamp }
      current.lists[stamp]?.removeAll { $0 == crate }
      crateModel.stamps.removeAll { $0 === stampModel }
    case 3...7:
      current.lists[crate]?.insert(stamp, at: 0)
      current.lists[stamp]?.append(crate)
      crateModel.stamps.insert(stampModel, at: 0)
    case 8:
      current.deleted.formUnion([ship] + current.lists[ship]!)
      context.delete(shipModel)
    case 9:
      current.deleted.insert(crate)
      context.delete(crateModel)
    default:
      current.deleted.insert(stamp)
      context.delete(stampModel)
    }
  }

  private mutating func insert() {
    let number = history.count
    history.append("insert \(number)")
    let crates = ["c\(number)a", "c\(number)b"]
    for crate in crates { (current.lists[crate], current.weights[crate]) = ([], 0) }
    (current.lists["s\(number)"], current.lists["t\(number)"]) = (crates, [])
    context.insert(Ship("s\(number)", crates: crates.map { Crate($0) }))
    context.insert(Stamp("t\(number)"))
  }
}

extension SeededGenerator {
  /// Favours the first few, so that changes meet.
  fileprivate mutating func maybeOne(_ names: [String]) -> String? {
    names.prefix(4).randomElement(using: &self)
  }
}

@Suite struct SequencePropertyTests {
  @Test(arguments: Backend.all, 0..<12)
  func anySequenceOfChangesMatchesPlainValues(on backend: Backend, seed: Int) throws {
    for imitates in [false, true] {
      var simulation = try Simulation(
        on: backend, seed: seed, undoes: !seed.isMultiple(of: 3), imitates: imitates)
      for _ in 0..<120 { try simulation.step() }
    }
  }
}
