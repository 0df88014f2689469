import Quire
import SwiftData
import TestSupport
import Testing

@Suite struct ChangeTests {
  @Test(arguments: Backend.all)
  func pendingChangesAreListedUntilSaved(on backend: Backend) throws {
    let context = try TestStore(backend).context(Note.self)
    let (edited, deleted, inserted, fleeting) = (Note("e"), Note("d"), Note("i"), Note("f"))
    try context.store(edited, deleted)
    edited.rank = 1
    context.delete(deleted)
    context.insert(inserted)
    context.insert(fleeting)
    context.delete(fleeting)
    context.delete(Note("never inserted"))
    #expect(context.insertedModelsArray as? [Note] == [inserted, fleeting])
    #expect(context.changedModelsArray as? [Note] == [edited])
    #expect(context.deletedModelsArray as? [Note] == [deleted, fleeting])
    try context.save()
    #expect(!context.hasChanges && !edited.hasChanges && context.insertedModelsArray.isEmpty)
    #expect(try context.all(Note.self) == [edited, inserted])
  }

  @Test(arguments: Backend.all)
  func rollbackRestoresLiveModelsAndTellsObservers(on backend: Backend) throws {
    let context = try TestStore(backend).context(Ship.self)
    let (ship, crate, late) = (Ship("s"), Crate("c"), Crate("late"))
    crate.ship = ship
    try context.store(ship)
    ship.name = "renamed"
    ship.crates.append(late)
    context.delete(ship)
    let changes = observe { ship.name }
    context.rollback()
    #expect(
      ship.name == "s" && ship.crates == [crate] && !crate.isDeleted && changes.values.count == 1)
    #expect(late.modelContext == nil && late.label == "late" && !context.hasChanges)
  }

  @Test(arguments: Backend.all)
  func aThrowingTransactionUndoesOnlyItsOwnUnsavedChanges(on backend: Backend) throws {
    let context = try TestStore(backend).context(Note.self)
    let (note, other) = (Note("saved"), Note("other"))
    try context.store(note, other)
    note.text = "before"
    #expect(throws: Boom.self) {
      try context.transaction {
        (note.text, note.rank) = ("inside", 1)
        context.insert(Note("new"))
        context.delete(other)
        throw Boom()
      }
    }
    #expect(note.text == "before" && note.rank == 0 && context.changedModelsArray.count == 1)
    #expect(context.insertedModelsArray.isEmpty && context.deletedModelsArray.isEmpty)

    #expect(throws: Boom.self) {
      try context.transaction {
        note.rank = 2
        try context.save()
        note.rank = 3
        throw Boom()
      }
    }
    #expect(note.rank == 2 && !context.hasChanges)
  }

  @Test(arguments: Backend.all)
  func aFailedSaveWritesNothingAndKeepsTheChanges(on backend: Backend) throws {
    let context = try TestStore(backend).context(Account.self)
    let (first, second) = (Account("a", score: 1), Account("b"))
    let (note, twin) = (Note("n"), Account("c", score: 9))
    let existing = Account("c", score: 3)
    try context.store(first, second, existing)
    context.insert(note)
    context.insert(twin)
    second.handle = "a"
    let temporary = note.persistentModelID
    #expect(try #require(throws: StoreError.self) { try context.save() }.code == .duplicateKey)
    #expect(
      note.persistentModelID == temporary && context.insertedModelsArray.count == 2
        && existing.score == 3)
    #expect(try context.container.manualContext().all(Note.self).isEmpty)
    second.handle = "z"
    try context.save()
    #expect(try context.container.manualContext().all(Account.self).map(\.score) == [1, 0, 9])
  }

  @Test(arguments: Backend.all)
  func identityIsByInstanceAndTheTemporaryIdentifierStillResolves(on backend: Backend) throws {
    let store = try TestStore(backend)
    let (context, note) = (try store.context(Note.self), Note("n"))
    let (set, temporary): (Set, _) = ([note], note.id)
    context.insert(note)
    #expect(temporary.storeIdentifier == nil && context.model(for: temporary) === note)
    try context.save()
    #expect(set.contains(note) && note.id != temporary && context.model(for: temporary) === note)

    let decoded = try JSONDecoder().decode(
      PersistentIdentifier.self, from: JSONEncoder().encode(note.id))
    let other = try store.context(Note.self)
    #expect(other.registeredModel(for: decoded) as Note? == nil)
    let twin = try #require(other.model(for: decoded) as? Note)
    #expect(twin != note && twin.id == note.id && other.registeredModel(for: decoded) == twin)
  }

  @Test(arguments: Backend.all)
  func identifiersAreNotReusedEvenAfterErasing(on backend: Backend) throws {
    let context = try TestStore(backend).context(Ship.self)
    let (first, second) = (Ship("1", crates: [Crate("c")]), Ship("2"))
    try context.store(first)
    try context.container.erase()
    try context.store(second)
    #expect(
      first.id != second.id && first.modelContext == nil
        && context.model(for: first.id) as? Ship == nil)
    #expect(try context.all(Ship.self) == [second] && context.all(Crate.self).isEmpty)
  }

  @Test(arguments: Backend.all)
  func modelsOutliveTheirContextAndCyclesDoNot(on backend: Backend) throws {
    let store = try TestStore(backend)
    weak var saved: Ship?
    weak var unsaved: Ship?
    do {
      let context = try store.context(Ship.self)
      let ships = [Ship("saved", crates: [Crate("c")]), Ship("unsaved", crates: [Crate("d")])]
      (saved, unsaved) = (ships[0], ships[1])
      try context.store(ships[0])
      context.insert(ships[1])
    }
    #expect(saved == nil && unsaved == nil)

    do {
      let orphan = try store.context(Ship.self).all(Ship.self)[0]
      saved = orphan
      #expect(
        orphan.modelContext == nil && orphan.name == "saved" && orphan.crates.first?.ship === orphan
      )
    }
    #expect(saved == nil)
  }

  @Test func cleanModelsAreNotKeptAlive() throws {
    let context = try TestStore().context(Note.self)
    weak var watched: Note?
    do {
      let note = Note("n")
      watched = note
      context.insert(note)
    }
    #expect(watched != nil)
    try context.save()
    #expect(watched == nil)
  }

  @Test(arguments: Backend.all)
  func savesAreAnnounced(on backend: Backend) throws {
    let context = try TestStore(backend).context(Note.self)
    let (edited, deleted, inserted) = (Note("e"), Note("d"), Note("i"))
    try context.store(edited, deleted)
    let posts = Collector<[String: [PersistentIdentifier]]?>()
    let tokens = [ModelContext.willSave, ModelContext.didSave].map { name in
      NotificationCenter.default.addObserver(forName: name, object: context, queue: nil) {
        posts.append($0.userInfo as? [String: [PersistentIdentifier]])
      }
    }
    defer { for token in tokens { NotificationCenter.default.removeObserver(token) } }
    try context.save()
    #expect(posts.take() == [nil])
    edited.rank = 1
    context.delete(deleted)
    try context.store(inserted)
    #expect(
      posts.take() == [
        nil, ["inserted": [inserted.id], "updated": [edited.id], "deleted": [deleted.id]],
      ])
  }
}
