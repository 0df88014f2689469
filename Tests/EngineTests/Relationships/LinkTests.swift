import SwiftData
import TestSupport
import Testing

@Model private final class Node {
  var number: Int
  var parent: Node?
  var children: [Node] = []

  init(_ number: Int) { self.number = number }
}

@Model private final class Left {
  var rights: [Right] = []
  init() {}
}

@Model private final class Right {
  var lefts: [Left] = []
  init() {}
}

@Model private final class Team {
  var matches: [Match] = []
  init() {}
}

@Model private final class Match {
  var home: Team?
  var away: Team?
  init() {}
}

/// States the inverse on the to-one side, of a class that is declared later.
@Model private final class Key {
  @Relationship(inverse: \Lock.key) var lock: Lock?
  init() {}
}

@Model private final class Lock {
  var key: Key?
  init() {}
}

@Model private final class Chain {
  @Relationship(deleteRule: .cascade) var next: Chain?
  init(next: Chain?) { self.next = next }
}

@Suite struct LinkTests {
  @Test func inversesFollowWithNoContext() {
    let (first, second, stamp, captain) = (Ship("1"), Ship("2"), Stamp("s"), Captain("c"))
    let crate = Crate("c", ship: first)
    #expect(first.crates == [crate])
    second.crates.append(crate)
    #expect(first.crates.isEmpty && crate.ship === second)
    second.crates.removeAll()
    #expect(crate.ship == nil)

    #expect(stamp.crates == nil)
    crate.stamps = [stamp]
    #expect(stamp.crates == [crate])
    stamp.crates = nil
    #expect(crate.stamps.isEmpty && stamp.crates == nil)

    first.captain = captain
    captain.ship = second
    #expect(first.captain == nil && second.captain === captain)
  }

  @Test func settingBothSidesLinksOnce() {
    let ship = Ship("s")
    ship.crates.append(Crate("a", ship: ship))
    ship.crates.insert(Crate("b", ship: ship), at: 0)
    let (c, d) = (Crate("c", ship: ship), Crate("d", ship: ship))
    ship.crates += [d, c]
    #expect(ship.crates.map(\.label) == ["b", "a", "d", "c"])
  }

  @Test func aRolledBackModelCanBeLinkedAgain() throws {
    let (context, ship) = (try TestStore().context(Ship.self), Ship("s"))
    try context.store(ship)
    let crate = Crate("c", ship: ship)
    context.rollback()
    crate.ship = ship
    #expect(ship.crates == [crate] && crate.modelContext === context)
  }

  @Test func unsavedModelsKeepTheirLinksWhenTheirContextGoes() throws {
    let ship = Ship("s", crates: [Crate("a"), Crate("b")])
    ship.crates[0].stamps = [Stamp("t")]
    try TestStore().context(Ship.self).insert(ship)
    #expect(
      ship.modelContext == nil && ship.crates.map(\.stamps.count) == [1, 0]
        && ship.crates[1].ship === ship)
  }

  @Test func replacingAnElementIsNotMistakenForNoChange() {
    let (a, b, c) = (Crate("a"), Crate("b"), Crate("c"))
    let ship = Ship("s", crates: [a, b])
    ship.crates[0] = c
    #expect(a.ship == nil && c.ship === ship)
    let held = ship.crates[0]
    ship.crates[0] = ship.crates[1]
    ship.crates[1] = held
    #expect(ship.crates == [b, c] && c.ship === ship && b.ship === ship)
  }

  @Test(arguments: Backend.all)
  func insertingEitherEndInsertsTheGraph(on backend: Backend) throws {
    let context = try TestStore(backend).context(Ship.self)
    let ship = Ship("s", crates: [Crate("a"), Crate("b")])
    context.insert(ship.crates[0])
    #expect(context.insertedModelsArray.count == 3)
    let (late, stamp) = (Crate("late", ship: ship), Stamp("s"))
    late.stamps.append(stamp)
    #expect(stamp.modelContext === context)
    try context.save()
    #expect(
      try context.container.manualContext().all(Ship.self)[0].crates.map(\.label) == [
        "a", "b", "late",
      ])
  }

  @Test(arguments: Backend.all)
  func everyToManySideKeepsItsOrder(on backend: Backend) throws {
    let store = try TestStore(backend)
    let context = try store.context(Ship.self)
    let (ship, captain) = (Ship("s", crates: ["a", "b", "c"].map { Crate($0) }), Captain("c"))
    let stamps = ["x", "y", "z"].map(Stamp.init)
    (ship.crates[0].stamps, captain.collection) = (stamps, stamps + stamps)
    try context.store(ship, captain)
    #expect(captain.collection == stamps)

    ship.crates[0].stamps.reverse()
    stamps[0].crates?.insert(ship.crates[2], at: 0)
    ship.crates.insert(Crate("new"), at: 1)
    ship.crates.swapAt(0, 3)
    captain.collection.swapAt(0, 1)
    try context.save()

    let fresh = try store.context(Ship.self)
    let crates = try fresh.all(Ship.self)[0].crates
    #expect(crates.map(\.label) == ["c", "new", "b", "a"])
    #expect(crates[3].stamps.map(\.word) == ["z", "y", "x"])
    #expect(crates[3].stamps[2].crates?.map(\.label) == ["c", "a"])
    #expect(try fresh.all(Captain.self)[0].collection.map(\.word) == ["y", "x", "z"])
  }

  @Test(arguments: Backend.all)
  func linkingOneModelDoesNotLoadItsSiblings(on backend: Backend) throws {
    let container = try TestStore(backend).open(Ship.self)
    try container.manualContext().store(Ship("s", crates: [Crate("a"), Crate("b")]))
    let context = container.manualContext()
    let ship = try context.all(Ship.self)[0]
    let log = container.recordLog()
    _ = Crate("c", ship: ship)
    #expect(log.values.isEmpty)
    try context.save()
    #expect(ship.crates.map(\.label) == ["a", "b", "c"])
  }

  @Test(arguments: Backend.all)
  func prefetchingTakesOneStatementForEachRelationship(on backend: Backend) throws {
    let container = try TestStore(backend).open(Ship.self)
    let writer = container.manualContext()
    for number in 0..<20 {
      writer.insert(Ship("\(number)", crates: (0..<number).map { Crate("\($0)") }))
    }
    try writer.save()
    var descriptor = FetchDescriptor<Ship>()
    descriptor.relationshipKeyPathsForPrefetching = [\.crates]
    let (context, log) = (container.manualContext(), container.recordLog())
    let ships = try context.fetch(descriptor)
    #expect(ships.map(\.crates.count) == Array(0..<20))
    #expect(ships.allSatisfy { ship in ship.crates.allSatisfy { $0.ship === ship } })
    // A server is also asked for other processes' saves.
    let reads = log.values.map(\.description).filter { !$0.contains("quire_changes") }
    #expect(reads.count { $0.hasPrefix("SELECT") } == 2)
  }

  @Test func aSelfReferenceIsInferredAndTwoArraysAreNot() {
    let (parent, child, left, right) = (Node(0), Node(1), Left(), Right())
    child.parent = parent
    left.rights = [right]
    #expect(parent.children == [child] && right.lefts.isEmpty)
  }

  @Test func theInverseMayBeStatedOnTheToOneSide() {
    let (key, lock) = (Key(), Lock())
    lock.key = key
    #expect(key.lock === lock)
  }

  @Test func anAmbiguousInverseNamesTheCandidates() throws {
    let error = try #require(throws: SwiftDataError.self) { try TestStore().open(Team.self) }
    #expect(
      error.description.contains("Team.matches is ambiguous: it could be Match.home or Match.away"))
  }

  @Test(arguments: Backend.all)
  func aModelOfAnotherContextIsLinkedAsThisContextsOwn(on backend: Backend) throws {
    let container = try TestStore(backend).open(Ship.self)
    let (first, second, ship, crate) = (
      container.manualContext(), container.manualContext(), Ship("s"), Crate("c")
    )
    try first.store(ship)
    second.insert(crate)
    crate.ship = ship
    try second.save()
    #expect(crate.ship !== ship && crate.ship?.persistentModelID == ship.persistentModelID)
  }

  @Test(arguments: Backend.all)
  func aVeryLongChainSavesCascadesAndIsFreed(on backend: Backend) throws {
    let container = try TestStore(backend).open(Chain.self)
    let context = container.manualContext()
    weak var tail: Chain?
    func makeChain() -> Chain {
      var head = Chain(next: nil)
      tail = head
      for _ in 1..<100_000 { head = Chain(next: head) }
      return head
    }
    _ = makeChain()
    #expect(tail == nil)

    do {
      let head = makeChain()
      try context.store(head)
      #expect(try context.fetchCount(FetchDescriptor<Chain>()) == 100_000)
      context.delete(head)
      try context.save()
    }
    #expect(try context.fetchCount(FetchDescriptor<Chain>()) == 0)
    #expect(tail == nil)
  }

  @Test(arguments: Backend.all)
  func enumerateLetsGoOfLinksInBothDirections(on backend: Backend) throws {
    let container = try TestStore(backend).open(Ship.self)
    let writer = container.manualContext()
    for number in 0..<40 {
      writer.insert(Ship("\(number)", crates: (0..<8).map { Crate("\($0)") }))
    }
    try writer.save()

    let context = container.manualContext()
    var (seen, held): ([PersistentIdentifier], [Ship]) = ([], [])
    func loadedCount() -> Int { seen.count { (context.registeredModel(for: $0) as Ship?) != nil } }
    try context.enumerate(FetchDescriptor<Ship>(), batchSize: 5) { ship in
      #expect(ship.crates.allSatisfy { $0.ship === ship })
      seen.append(ship.id)
      if held.isEmpty { held = [ship] }
      #expect(loadedCount() <= 6)
    }
    #expect(seen.count == 40 && loadedCount() == 1)

    // The one that the program kept still follows the store.
    let changes = observe { held[0].crates }
    try writer.all(Ship.self)[0].crates.removeLast()
    try writer.save()
    _ = try context.all(Stamp.self)
    #expect(changes.values == [true] && held[0].crates.count == 7)
  }
}
