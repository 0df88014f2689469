import Quire
import StoreWorker
import SwiftData
import TestSupport
import Testing

@Model private final class Seat {
  #Unique<Seat>([\.row, \.hall])
  var row: Int?
  var hall: Hall?
  var guest: String

  init(_ row: Int?, _ hall: Hall, _ guest: String) {
    (self.row, self.hall, self.guest) = (row, hall, guest)
  }
}

@Model private final class Hall {
  @Attribute(.unique) var name: String
  init(_ name: String) { self.name = name }
}

@Model private final class Reading {
  @Attribute(.unique) let sensor: String
  let value: String

  init(_ sensor: String, _ value: String) { (self.sensor, self.value) = (sensor, value) }
}

@Suite struct UpsertTests {
  @Test(arguments: Backend.all)
  func constantsAreUpsertedToo(on backend: Backend) throws {
    let (context, first) = (try TestStore(backend).context(Reading.self), Reading("s", "old"))
    try context.store(first)
    try context.store(Reading("s", "new"))
    #expect(try context.all(Reading.self).map(\.value) == ["new"])
    #expect(try context.container.manualContext().all(Reading.self).map(\.value) == ["new"])
  }

  @Test(arguments: Backend.all)
  func theNewcomerUpdatesTheRowAndThenStandsForIt(on backend: Backend) throws {
    let context = try TestStore(backend).context(Account.self)
    let (old, new) = (Account("caf\u{E9}", score: 1, motto: "m"), Account("cafe\u{301}", score: 2))
    (old.posts, new.posts) = ([Post("old")], [Post("new")])
    try context.store(old)
    context.insert(new)
    let temporary = new.id
    #expect(try context.fetchCount(FetchDescriptor<Account>()) == 2)
    try context.save()
    #expect(try context.all(Account.self) == [old])
    #expect(
      old.score == 2 && old.motto == nil && new.id == old.id
        && context.model(for: temporary) === old)
    #expect(new.posts.map(\.title) == ["old", "new"] && new.modelContext === context)

    new.score = 3
    try context.save()
    #expect(
      try old.score == 3 && context.container.manualContext().all(Account.self).map(\.score) == [3])
    context.delete(new)
    try context.save()
    #expect(try context.all(Account.self).isEmpty)
  }

  @Test(arguments: Backend.all)
  func theLastInsertWins(on backend: Backend) throws {
    let context = try TestStore(backend).context(Account.self)
    let accounts = (1...5).map { Account("same", score: $0) }
    for account in accounts { context.insert(account) }
    try context.save()
    #expect(try context.all(Account.self).map(\.score) == [5] && Set(accounts.map(\.id)).count == 1)
  }

  @Test(arguments: Backend.all)
  func keysCanBeSwappedAndTakenOverInOneSave(on backend: Backend) throws {
    let context = try TestStore(backend).context(Account.self)
    let (a, b, c) = (Account("a", score: 1), Account("b", score: 2), Account("c", score: 3))
    try context.store(a, b, c)
    (a.handle, b.handle) = ("b", "a")
    context.delete(c)
    let successor = Account("c", score: 4)
    try context.store(successor)
    let rows = try context.container.manualContext().all(Account.self).map {
      "\($0.handle)\($0.score)"
    }
    #expect(rows == ["b1", "a2", "c4"] && successor.id != c.id)
  }

  @Test(arguments: Backend.all)
  func aCompoundKeyFollowsTheUpsertOfItsRelatedModel(on backend: Backend) throws {
    let context = try TestStore(backend).context(Seat.self)
    let hall = Hall("main")
    try context.store(Seat(1, hall, "first"), Seat(2, hall, "second"), Seat(nil, hall, "standing"))
    try context.store(
      Seat(1, Hall("main"), "third"), Seat(1, Hall("side"), "fourth"), Seat(nil, hall, "too"))
    let seats = try context.container.manualContext().all(Seat.self)
    #expect(seats.map(\.guest) == ["third", "second", "standing", "too", "fourth"])
    #expect(try context.all(Hall.self).count == 2)
  }

  @Test(arguments: Backend.all)
  func anOwnedChildThatNeedsItsParentIsReplaced(on backend: Backend) throws {
    let context = try TestStore(backend).context(Society.Member.self)
    func upsert(_ profiles: String...) throws {
      for name in profiles { context.insert(Society.Profile(name, of: Society.Member("m"))) }
      try context.save()
    }
    func stored() throws -> [String] {
      try context.container.manualContext().all(Society.Profile.self).map(\.name)
    }
    try upsert("first")
    context.undoManager = UndoManager()
    try upsert("second", "third")
    #expect(
      try stored() == ["third"] && context.all(Society.Member.self)[0].profile?.name == "third")
    context.undoManager?.undo()
    try context.save()
    #expect(try stored() == ["first"])
    context.undoManager?.redo()
    try context.save()
    #expect(try stored() == ["third"])
  }

  @Test(arguments: Backend.all)
  func importingAGraphAgainKeepsItsOrderAndAddsWhatIsNew(on backend: Backend) throws {
    let context = try TestStore(backend).context(Society.Member.self)
    for names in [["a", "b"], ["c", "a"]] {
      let member = Society.Member("m")
      member.topics = names.map(Society.Topic.init)
      try context.store(member)
    }
    let stored = try Society.Snapshot(of: context.container.manualContext())
    #expect(stored.lists["m.topics"] == ["a", "b", "c"] && stored.faults.isEmpty)
    #expect(try Society.Snapshot(of: context) == stored)
  }
}
