import Quire
import SwiftData
import TestSupport
import Testing

@Suite struct ShuffleTests {
  private let names = ["a", "b", "c", "d", "e", "f", "g", "h"]
  /// The default seed's order for the first eight rows, in every run.
  private let shuffled = ["h", "b", "c", "f", "g", "e", "d", "a"]

  private func storeNotes(in context: ModelContext) throws {
    for (index, name) in names.enumerated() { context.insert(Note(name, rank: index / 4)) }
    try context.save()
  }

  @Test(arguments: Backend.all)
  func unsortedFetchesAndTiesFollowTheSeed(on backend: Backend) throws {
    let context = try Imitator(backend, Note.self).context
    try storeNotes(in: context)
    #expect(try context.all(Note.self).map(\.text) == shuffled)
    let byRank = try context.all(Note.self, sortBy: [SortDescriptor(\.rank)])
    #expect(byRank.map(\.text) == ["b", "c", "d", "a", "h", "f", "g", "e"])
    #expect(try context.all(Note.self, sortBy: [SortDescriptor(\.text)]).map(\.text) == names)

    context.container.imitationSeed = 1
    let reseeded = try context.all(Note.self).map(\.text)
    #expect(reseeded != shuffled && reseeded != names && reseeded.sorted() == names)
    context.container.imitatesApple = false
    #expect(try context.all(Note.self).map(\.text) == names)
  }

  @Test(arguments: Backend.all)
  func everyWayToFetchHasTheSameOrder(on backend: Backend) throws {
    let context = try Imitator(backend, Note.self).context
    try storeNotes(in: context)
    var descriptor = FetchDescriptor<Note>()
    (descriptor.fetchOffset, descriptor.fetchLimit) = (2, 3)
    descriptor.includePendingChanges = false
    let page = try context.fetch(descriptor)
    var visited: [Note] = []
    try context.enumerate(descriptor, batchSize: 2) { visited.append($0) }
    #expect(page.map(\.text) == Array(shuffled[2..<5]) && visited == page)
    #expect(try Array(context.fetch(descriptor, batchSize: 2)) == page)
    #expect(try context.fetchIdentifiers(descriptor) == page.map(\.id))
    #expect(try context.fetchCount(descriptor) == 3)
  }

  @Test(arguments: Backend.all)
  func aFetchWithoutPendingChangesSortsBySavedValues(on backend: Backend) throws {
    let (context, first) = (try Imitator(backend, Note.self).context, Note("a"))
    try context.store(first, Note("b"))
    first.text = "c"
    var descriptor = FetchDescriptor<Note>(sortBy: [SortDescriptor(\.text)])
    descriptor.includePendingChanges = false
    #expect(try context.fetch(descriptor).map(\.text) == ["c", "b"])
  }

  @Test(arguments: Backend.all)
  func anArrayIsShuffledWhenSavedAndWhenLoaded(on backend: Backend) throws {
    let imitator = try Imitator(backend, Ship.self)
    let ship = Ship("s", crates: names.map { Crate($0) })
    imitator.context.insert(ship)
    #expect(ship.crates.map(\.label) == names)
    let changes = observe { ship.crates }
    try imitator.context.save()
    #expect(ship.crates.map(\.label) == shuffled && changes.values.count == 1)
    #expect(!imitator.context.hasChanges)
    try imitator.elsewhere {
      let loaded = try $0.all(Ship.self)[0].crates
      #expect(loaded.map(\.label) == shuffled)
    }

    ship.crates.append(Crate("i"))
    try imitator.context.save()
    #expect(try imitator.stored(Ship.self)[0].crates.map(\.label) == names + ["i"])
  }

  @Test(arguments: Backend.all)
  func aShuffledArrayIsNoConflict(on backend: Backend) throws {
    let imitator = try Imitator(backend, Ship.self)
    let ship = Ship("s", crates: names.map { Crate($0) })
    imitator.context.failsOnConflict = true
    try imitator.context.store(ship)
    ship.crates.removeFirst()
    try imitator.context.save()
    #expect(try imitator.stored(Ship.self)[0].crates.count == 7)
  }

  @MainActor @Test(arguments: Backend.all)
  func itCanBeTurnedOnWhileContextsAndQueriesExist(on backend: Backend) throws {
    let context = try TestStore(backend).context(Note.self)
    try storeNotes(in: context)
    let live = try ResultsObserver<Note, Never>(modelContext: context)
    #expect(live.results.map(\.text) == names)
    context.container.imitatesApple = true
    context.processPendingChanges()
    #expect(live.results.map(\.text) == shuffled)

    for name in names { context.insert(Note(name + name)) }
    context.processPendingChanges()
    try context.save()
    #expect(try Array(live.results) == context.all(Note.self))
  }
}
