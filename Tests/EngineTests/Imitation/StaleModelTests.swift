import Quire
import SwiftData
import TestSupport
import Testing

@Suite struct StaleModelTests {
  private let unsaved = #Predicate<Note> { $0.rank == 3 }

  // MARK: Rollback

  @Test(arguments: Backend.all)
  func aRollbackLeavesEditsUntilAFetch(on backend: Backend) throws {
    let (imitator, note) = (try Imitator(backend, Note.self), Note("a", rank: 1))
    let context = imitator.context
    try context.store(note)
    note.rank = 3
    let changes = observe { note.rank }
    context.rollback()
    #expect(note.rank == 3 && !context.hasChanges && changes.values.isEmpty)

    note.text = "b"
    #expect(try context.all(Note.self, unsaved).isEmpty)
    #expect(try context.fetchCount(FetchDescriptor(predicate: unsaved)) == 0)
    try context.save()
    #expect(try imitator.stored(Note.self).map(\.rank) == [1] && note.rank == 3)
    #expect(try context.all(Note.self) == [note])
    #expect(note.rank == 1 && note.text == "b" && changes.values.count == 1)
  }

  @Test(arguments: Backend.all)
  func assigningTheValueThatShowsSavesIt(on backend: Backend) throws {
    let (imitator, note) = (try Imitator(backend, Note.self), Note("a", rank: 1))
    try imitator.context.store(note)
    note.rank = 3
    imitator.context.rollback()
    note.rank = 3
    try imitator.context.save()
    #expect(try imitator.stored(Note.self).map(\.rank) == [3])
  }

  @Test(arguments: Backend.all)
  func aRolledBackLinkShowsAndIsNeverSaved(on backend: Backend) throws {
    let imitator = try Imitator(backend, Ship.self)
    try imitator.elsewhere { try $0.store(Ship("s", crates: [Crate("a")]), Crate("b")) }
    let context = imitator.context
    let ship = try context.all(Ship.self)[0]
    let crate = try context.all(Crate.self, #Predicate { $0.label == "b" })[0]
    crate.ship = ship
    context.rollback()
    #expect(crate.ship === ship && ship.crates.map(\.label) == ["a", "b"])

    ship.crates.append(Crate("c"))
    #expect(ship.crates.map(\.label) == ["a", "b", "c"])
    try context.save()
    #expect(try imitator.stored(Ship.self)[0].crates.map(\.label) == ["a", "c"])
    _ = try (context.all(Ship.self), context.all(Crate.self))
    #expect(crate.ship == nil && Set(ship.crates.map(\.label)) == ["a", "c"])
  }

  @Test(arguments: Backend.all)
  func anUpsertIntoAStaleModelShows(on backend: Backend) throws {
    let (imitator, account) = (try Imitator(backend, Account.self), Account("a", score: 1))
    try imitator.context.store(account)
    account.score = 3
    imitator.context.rollback()
    try imitator.context.store(Account("a", score: 5))
    #expect(try account.score == 5 && imitator.stored(Account.self).map(\.score) == [5])
  }

  // MARK: Other contexts

  @Test(arguments: Backend.all)
  func onlyAFetchThatReturnsAModelRefreshesIt(on backend: Backend) throws {
    let (imitator, a, b) = (try Imitator(backend, Note.self), Note("a"), Note("b"))
    let context = imitator.context
    try context.store(a, b)
    try imitator.elsewhere { for note in try $0.all(Note.self) { note.rank = 5 } }
    a.detail = "ours"
    try context.save()
    #expect(context.model(for: a.id) === a && a.rank == 0 && b.rank == 0)
    #expect(try context.all(Note.self, #Predicate { $0.text == "a" && $0.rank == 5 }) == [a])
    #expect(a.rank == 5 && b.rank == 0)
    #expect(try imitator.stored(Note.self).map(\.rank) == [5, 5])
  }

  @Test(arguments: Backend.all)
  func linksStayAsTheyWereAndEditsSpareThoseMadeElsewhere(on backend: Backend) throws {
    let imitator = try Imitator(backend, Ship.self)
    try imitator.elsewhere { try $0.store(Ship("s", crates: [Crate("a")]), Crate("b")) }
    let context = imitator.context
    let ship = try context.all(Ship.self)[0]
    let crate = try context.all(Crate.self, #Predicate { $0.label == "b" })[0]
    #expect(ship.crates.count == 1)
    try imitator.elsewhere { other in
      let ship = try other.all(Ship.self)[0]
      for crate in try other.all(Crate.self) { crate.ship = ship }
    }
    try context.save()
    #expect(ship.crates.map(\.label) == ["a"] && crate.ship == nil)
    ship.crates.removeAll()
    try context.save()
    #expect(try imitator.stored(Ship.self)[0].crates.map(\.label) == ["b"])
  }

  @MainActor @Test(arguments: Backend.all)
  func aLiveQuerySeesInsertsAndDeletesButNoEdits(on backend: Backend) async throws {
    let imitator = try Imitator(backend, Note.self)
    try imitator.context.store(Note("a"), Note("b"))
    let live = try ResultsObserver<Note, Never>(
      sortBy: [SortDescriptor(\.text)], modelContext: imitator.context)
    try imitator.elsewhere { other in
      let notes = try other.all(Note.self, sortBy: [SortDescriptor(\.text)])
      notes[0].rank = 5
      other.delete(notes[1])
      other.insert(Note("c"))
    }
    #expect(await eventually { live.results.map(\.text) == ["a", "c"] })
    #expect(live.results[0].rank == 0)
  }

  @Test(arguments: Backend.all)
  func anEditOfAStaleValueConflicts(on backend: Backend) throws {
    let (imitator, note) = (try Imitator(backend, Note.self), Note("a"))
    let context = imitator.context
    context.failsOnConflict = true
    try context.store(note)
    try imitator.elsewhere { try $0.all(Note.self)[0].rank = 5 }
    try context.save()
    note.rank += 1
    #expect(#expect(throws: StoreError.self) { try context.save() }?.code == .conflict)
    context.rollback()
    try context.all(Note.self)[0].rank += 1
    try context.save()
    #expect(try imitator.stored(Note.self).map(\.rank) == [6])
  }

  // MARK: Undo

  @Test(arguments: Backend.all)
  func undoTakesBackTheEditsOfAFailedSave(on backend: Backend) throws {
    let imitator = try Imitator(backend, Account.self)
    let (context, account, undoManager) = (imitator.context, Account("a"), UndoManager())
    account.posts = [Post("p"), Post("q")]
    try context.store(account, Account("b"))
    let posts = account.posts
    account.score = 3
    context.rollback()
    (context.undoManager, undoManager.groupsByEvent) = (undoManager, false)
    undoManager.beginUndoGrouping()
    (account.handle, account.score) = ("b", 4)
    account.posts.append(Post("r"))
    context.delete(account.posts.removeFirst())
    undoManager.endUndoGrouping()
    #expect(throws: (any Error).self) { try context.save() }

    undoManager.undo()
    #expect(account.handle == "a" && account.score == 0 && account.posts == posts)
    #expect(!context.hasChanges && imitator.takeReports().isEmpty)
  }

  @Test(arguments: Backend.all)
  func undoingADeletionStoresNoRolledBackValue(on backend: Backend) throws {
    let (imitator, note) = (try Imitator(backend, Note.self), Note("a", rank: 1))
    let (context, undoManager) = (imitator.context, UndoManager())
    try context.store(note)
    note.rank = 3
    context.rollback()
    (context.undoManager, undoManager.groupsByEvent) = (undoManager, false)
    undoManager.beginUndoGrouping()
    context.delete(note)
    undoManager.endUndoGrouping()
    try context.save()
    undoManager.undo()
    try context.save()
    #expect(try note.rank == 1 && imitator.stored(Note.self).map(\.rank) == [1])
    #expect(imitator.takeReports().isEmpty)
  }
}
