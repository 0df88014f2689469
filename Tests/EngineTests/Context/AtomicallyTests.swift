import Quire
import StoreWorker
import SwiftData
import TestSupport
import Testing

@Model private final class Table {
  var name: String
  var points = 0
  @Relationship(deleteRule: .cascade, maximumModelCount: 5, inverse: \Guest.table)
  var guests: [Guest] = []
  init(_ name: String) { self.name = name }
}

@Model private final class Guest {
  var name: String
  var table: Table?
  init(_ name: String) { self.name = name }
}

@Suite struct AtomicallyTests {
  /// Two containers on a store that has the tables "a" and "b".
  private func open(_ backend: Backend) throws -> [ModelContainer] {
    let store = try TestStore(backend)
    try store.context(Table.self).store(Table("a"), Table("b"))
    return try [store.open(Table.self), store.open(Table.self)]
  }

  @Test(arguments: Backend.all, [false, true])
  func fiftyHandlersLoseNoIncrement(on backend: Backend, fetchesFirst: Bool) async throws {
    let (containers, seen) = (try open(backend), Collector<Int>())
    try await concurrently(50) { number in
      let context = containers[number % 2].manualContext()
      context.failsOnConflict = number % 3 == 0
      let early = fetchesFirst ? try context.all(Table.self)[0] : nil
      let points = try context.atomically {
        let table = try early ?? context.all(Table.self)[0]
        table.points += 1
        return table.points
      }
      #expect(!context.hasChanges)
      seen.append(points)
    }
    #expect(seen.values.sorted() == Array(1...50))
    #expect(try containers[0].manualContext().all(Table.self)[0].points == 50)
  }

  @Test(arguments: Backend.all)
  func whatABlockCountsOrFailsToFindStaysSo(on backend: Backend) async throws {
    let containers = try open(backend)
    try await concurrently(16) { number in
      let context = containers[number % 2].manualContext()
      try context.atomically {
        if try context.all(Table.self, #Predicate { $0.name == "c" }).isEmpty {
          context.insert(Table("c"))
        }
      }
      try context.atomically {
        if try context.fetchCount(FetchDescriptor<Guest>()) < 3 {
          context.insert(Guest("\(number)"))
        }
      }
    }
    let context = containers[0].manualContext()
    #expect(try context.all(Table.self).count == 3 && context.all(Guest.self).count == 3)
  }

  /// Each block reads two rows and a list without a fetch, and writes only one of them.
  @Test(arguments: Backend.all)
  func modelsThatWereLoadedEarlierCountToo(on backend: Backend) async throws {
    let containers = try open(backend)
    try await concurrently(12) { number in
      let context = containers[number % 2].manualContext()
      let tables = try context.all(Table.self)
      _ = tables.map(\.guests)
      try context.atomically {
        if tables[0].points + tables[1].points == 0 { tables[number % 2].points = 1 }
      }
      try context.atomically {
        if tables.flatMap(\.guests).count < 2 {
          tables[number % 2].guests.append(Guest("\(number)"))
        }
      }
    }
    let context = containers[0].manualContext()
    #expect(try context.all(Table.self).map(\.points).sorted() == [0, 1])
    #expect(try context.all(Guest.self).count == 2)
  }

  @Test(arguments: Backend.all)
  func aBlockThatThrowsLeavesNothing(on backend: Backend) throws {
    let context = try open(backend)[0].manualContext()
    context.undoManager = UndoManager()
    context.undoManager?.groupsByEvent = false
    context.undoManager?.beginUndoGrouping()
    let tables = try context.all(Table.self)
    tables[1].name = "pending"
    #expect(throws: Boom.self) {
      try context.atomically {
        tables[0].points = 5
        tables[0].guests.append(Guest("g"))
        try context.save()
        try context.transaction { tables[1].points = 6 }
        try context.delete(model: Table.self)
        #expect(try context.all(Table.self).isEmpty)
        throw Boom()
      }
    }
    #expect(try context.all(Table.self).map { "\($0.name)\($0.points)" } == ["a0", "pending0"])
    #expect(context.changedModelsArray.count == 1 && context.insertedModelsArray.isEmpty)
    #expect(try context.container.manualContext().all(Table.self).map(\.name) == ["a", "b"])
    #expect(try context.history().count == 1)
  }

  @Test(arguments: Backend.all)
  func aRefusedSaveTakesTheBlockBack(on backend: Backend) throws {
    let context = try open(backend)[0].manualContext()
    let table = try context.all(Table.self)[0]
    #expect(throws: SwiftDataError.modelValidationFailure) {
      try context.atomically { table.guests = (0..<6).map { Guest("\($0)") } }
    }
    #expect(!context.hasChanges && table.guests.isEmpty)
  }

  @Test(arguments: Backend.all)
  func allThatABlockDoesIsOneTransaction(on backend: Backend) throws {
    let context = try open(backend)[0].manualContext()
    let saves = Collector<Bool>()
    let token = NotificationCenter.default.addObserver(
      forName: ModelContext.didSave, object: context, queue: nil
    ) { _ in saves.append(true) }
    defer { NotificationCenter.default.removeObserver(token) }
    let guest = try context.atomically {
      try context.delete(model: Table.self, where: #Predicate { $0.name == "a" })
      try? context.atomically {
        context.insert(Guest("withdrawn"))
        throw Boom()
      }
      let guest = Guest("kept")
      try context.store(guest)
      return guest
    }
    #expect(
      try saves.values.count == 1 && context.lastChanges() == ["delete Table", "insert Guest"])
    #expect(try context.container.manualContext().all(Guest.self).map(\.id) == [guest.id])
  }

  @Test(arguments: Backend.all)
  func editsOfAModelFromOutsideAreTakenBackToo(on backend: Backend) throws {
    let (context, table, early) = (
      try open(backend)[0].manualContext(), Table("new"), Guest("early")
    )
    table.guests = [early]
    var made: Guest?
    #expect(throws: Boom.self) {
      try context.atomically {
        table.points += 1
        table.guests.append(Guest("appended"))
        made = Guest("linked")
        made?.table = table
        context.insert(table)
        table.points += 1
        throw Boom()
      }
    }
    #expect(table.points == 0 && table.guests == [early] && made?.name == "linked")
    try context.store(table)
    #expect(try context.all(Guest.self) == [early])
  }

  @Test(arguments: Backend.all)
  func aBatchDeleteAndARollbackGoByASaveInsideTheBlock(on backend: Backend) throws {
    let context = try open(backend)[0].manualContext()
    let tables = try context.all(Table.self)
    try context.atomically {
      tables[0].points = 5
      try context.store(Table("c"))
      tables[0].name = "unsaved"
      context.rollback()
      try context.delete(model: Table.self, where: #Predicate { $0.points == 0 })
    }
    #expect(
      try context.container.manualContext().all(Table.self).map { "\($0.name)\($0.points)" } == [
        "a5"
      ])
  }

  @MainActor @Test(arguments: Backend.all)
  func liveResultsAreFreshInsideABlock(on backend: Backend) throws {
    let contexts = try open(backend).map(\.mainContext)
    let observers = try contexts.map { try ResultsObserver<Guest, Never>(modelContext: $0) }
    for turn in 0..<6 {
      try contexts[turn % 2].atomically {
        if observers[turn % 2].results.count < 3 { contexts[turn % 2].insert(Guest("\(turn)")) }
      }
    }
    #expect(try contexts[0].fetchCount(FetchDescriptor<Guest>()) == 3)
  }

  @Test func aSecondContextCannotWaitForItsOwnThread() throws {
    let containers = try open(.sqlite)
    for other in containers {
      let error = #expect(throws: StoreError.self) {
        try containers[0].manualContext().atomically { try other.manualContext().store(Guest("g")) }
      }
      #expect(error?.code == .busy && error?.problem.contains("inside atomically") == true)
    }
  }

  @Test(arguments: Backend.all)
  func aReadOnlyStoreShowsABlockOneState(on backend: Backend) throws {
    let store = try TestStore(backend)
    try store.context(Table.self).store(Table("a"))
    let context = try store.open(Table.self, allowsSave: false).manualContext()
    let counts = try context.atomically {
      let before = try context.all(Table.self)
      let writer = try store.context(Table.self)
      try writer.all(Table.self)[0].points = 1
      try writer.store(Table("b"))
      return try [before.count, context.all(Table.self).count, before[0].points]
    }
    #expect(try counts == [1, 1, 0] && context.all(Table.self).map(\.points) == [1, 0])
    let error = #expect(throws: StoreError.self) {
      try context.atomically { context.insert(Guest("g")) }
    }
    #expect(error?.code == .readOnly && !context.hasChanges)
  }

  @Test(arguments: Backend.all)
  func theBanksTotalNeverChangesUnder64Transfers(on backend: Backend) async throws {
    let store = try TestStore(backend)
    let container = try store.open(Bank.schema)
    try Bank.open(in: container)
    // 48 threads here, 8 in each of two processes, and an auditor.
    try await concurrently(51) { number in
      switch number {
      case 48, 49: try Worker(on: store.location).run("transfer \(number)")
      case 50: for _ in 0..<10 { _ = try Bank.audit(container) }
      default: try Bank.transfer(in: container, times: 5, seed: number)
      }
    }
    #expect(try Bank.audit(container) == 64 * 5)
  }
}
