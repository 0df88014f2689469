import SwiftData
import TestSupport
import Testing

@Model private final class Shelf {
  @Relationship(deleteRule: .deny, inverse: \Jar.shelf) var jars: [Jar] = []
  @Relationship(deleteRule: .noAction) var lids: [Lid] = []
  init() {}
}

@Model private final class Jar {
  var shelf: Shelf?
  init(on shelf: Shelf) { self.shelf = shelf }
}

@Model private final class Lid {
  var shelf: Shelf?
  init() {}
}

@Model private final class Order {
  @Relationship(minimumModelCount: 1, maximumModelCount: 2, inverse: \Line.order) var lines:
    [Line] = []
  init() {}
}

@Model private final class Line {
  var order: Order
  init(in order: Order) { self.order = order }
}

@Suite struct DeleteRuleTests {
  private func failure(of context: ModelContext) throws -> String {
    try #require(throws: SwiftDataError.modelValidationFailure) { try context.save() }.description
  }

  @Test(arguments: Backend.all)
  func cascadeMarksAtOnceAndNullifyWaitsForTheSave(on backend: Backend) throws {
    let context = try TestStore(backend).context(Ship.self)
    let (crate, captain) = (Crate("c"), Captain("c"))
    let ship = Ship("s", crates: [crate])
    ship.captain = captain
    try context.store(ship)
    context.delete(ship)
    #expect(crate.isDeleted && captain.ship === ship && ship.modelContext === context)
    try context.save()
    #expect(captain.ship == nil && !ship.isDeleted && ship.modelContext == nil && ship.name == "s")
    #expect(try context.all(Crate.self).isEmpty)
  }

  @Test(arguments: Backend.all)
  func deletingByOffsetsHitsTheRightChildren(on backend: Backend) throws {
    let context = try TestStore(backend).context(Ship.self)
    let ship = Ship("s", crates: ["a", "b", "c", "d"].map { Crate($0) })
    try context.store(ship)
    for offset in [0, 2] { context.delete(ship.crates[offset]) }
    try context.save()
    #expect(ship.crates.map(\.label) == ["b", "d"])
  }

  @Test(arguments: Backend.all)
  func aChildThatWasMovedOutEscapesTheCascade(on backend: Backend) throws {
    let context = try TestStore(backend).context(Ship.self)
    let ship = Ship("s", crates: [Crate("kept"), Crate("lost")])
    try context.store(ship)
    ship.crates.removeFirst()
    context.delete(ship)
    try context.save()
    #expect(try context.all(Crate.self).map(\.label) == ["kept"])
  }

  @Test(arguments: Backend.all)
  func denyFailsTheSaveUntilTheLinksAreGone(on backend: Backend) throws {
    let context = try TestStore(backend).context(Shelf.self)
    let shelf = Shelf()
    let (jar, lid) = (Jar(on: shelf), Lid())
    shelf.lids = [lid]
    try context.store(shelf)
    context.delete(shelf)
    #expect(try failure(of: context).contains("Shelf.jars"))
    #expect(try shelf.isDeleted && context.container.manualContext().all(Shelf.self).count == 1)
    context.delete(jar)
    try context.save()
    #expect(lid.shelf == nil)
  }

  @Test(arguments: Backend.all)
  func requiredLinksAndCountsAreCheckedAtTheSave(on backend: Backend) throws {
    let context = try TestStore(backend).context(Order.self)
    let order = Order()
    context.insert(order)
    #expect(try failure(of: context).contains("Order.lines must hold at least 1"))
    let lines = (0..<3).map { _ in Line(in: order) }
    #expect(try failure(of: context).contains("Order.lines may hold at most 2"))
    order.lines.removeLast()
    #expect(try failure(of: context).contains("Line.order is required") && lines[2].order === order)
    context.delete(lines[2])
    try context.save()

    let other = context.container.manualContext()
    other.delete(try other.all(Order.self)[0])
    #expect(try failure(of: other).contains("Line.order is required"))
    other.rollback()
    for line in try other.all(Line.self) { other.delete(line) }
    #expect(try failure(of: other).contains("Order.lines must hold at least 1"))
  }

  @Test(arguments: Backend.all)
  func aBatchDeleteIsImmediateFollowsTheRulesAndSparesNewModels(on backend: Backend) throws {
    let context = try TestStore(backend).context(Ship.self, Shelf.self)
    let (ship, captain) = (Ship("old", crates: [Crate("c")]), Captain("c"))
    captain.ship = ship
    try context.store(ship, Ship("other"), Jar(on: Shelf()))
    let live = try ResultsObserver<Crate, Never>(modelContext: context)
    context.insert(Ship("old"))

    try context.delete(model: Ship.self, where: #Predicate { $0.name == "old" })
    #expect(ship.modelContext == nil && captain.ship == nil && live.results.isEmpty)
    #expect(context.deletedModelsArray.isEmpty && context.insertedModelsArray.count == 1)
    #expect(try context.container.manualContext().all(Ship.self).map(\.name) == ["other"])
    #expect(throws: SwiftDataError.modelValidationFailure) { try context.delete(model: Shelf.self) }
    #expect(try context.all(Shelf.self).count == 1)
  }
}
