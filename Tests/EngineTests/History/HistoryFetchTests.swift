import Quire
import StoreWorker
import SwiftData
import TestSupport
import Testing

/// Fetching, deleting and expiry.
@Suite struct HistoryFetchTests {
  private func context(on backend: Backend, saves: Int) throws -> (ModelContext, [Transaction]) {
    let context = try TestStore(backend).context(Cellar.Rack.self)
    for number in 0..<saves {
      context.author = [nil, "app", "sync\u{E9}"][number % 3]
      try context.store(number % 4 == 0 ? Cellar.Rack("") : Cellar.Cork())
    }
    return (context, try context.history())
  }

  private func expectExpired(_ token: DefaultHistoryToken, in context: ModelContext) {
    #expect(throws: SwiftDataError.historyTokenExpired) {
      try context.history(#Predicate { $0.token > token })
    }
  }

  @Test(arguments: Backend.all)
  func aFetchGivesWhatSwiftWould(on backend: Backend) throws {
    let (context, all) = try context(on: backend, saves: 230)
    let (token, time, names, authors) = (all[20].token, all[210].timestamp, ["Rack"], ["app", nil])
    let none: DefaultHistoryToken? = nil
    let isLater = #Predicate<Transaction> { $0.token > token }
    let inSQL: [Predicate<Transaction>] = [
      isLater, #Predicate { token >= $0.token }, #Predicate { $0.token == token },
      #Predicate { $0.token != token },
      #Predicate { $0.author == "synce\u{301}" && $0.token <= token },
      #Predicate { $0.author != "app" },
      #Predicate { $0.timestamp < time || $0.transactionIdentifier == 3 },
      #Predicate { authors.contains($0.author) },
      #Predicate { none == nil || $0.token > none! },
    ]
    let inMemory: [Predicate<Transaction>] = [
      #Predicate {
        isLater.evaluate($0)
          && $0.changes.contains { names.contains($0.changedPersistentIdentifier.entityName) }
      },
      #Predicate { $0.author?.starts(with: "s") == true },
    ]
    let sorts: [[SortDescriptor<Transaction>]] = [
      [], [.init(\.transactionIdentifier, order: .reverse)], [.init(\.timestamp, order: .reverse)],
      [.init(\.author)],
    ]
    let log = context.container.recordLog()
    for (offset, predicate) in (inSQL + inMemory).enumerated() {
      for (sort, limit) in sorts.flatMap({ [($0, 0), ($0, 3)] }) {
        let expected = try all.filter { try predicate.evaluate($0) }.sorted(using: sort).prefix(
          limit == 0 ? .max : limit)
        #expect(
          try context.history(predicate, sortBy: sort, limit: UInt64(limit)) == Array(expected),
          "form \(offset)")
      }
      #expect(
        log.take().contains { $0.kind == .memoryFallback } == (offset >= inSQL.count),
        "form \(offset)")
    }
  }

  @Test(arguments: Backend.all)
  func aTokenExpiresWithItsTransactionOrALaterOne(on backend: Backend) throws {
    let (context, all) = try context(on: backend, saves: 6)
    let token = all[2].token
    try context.deleteHistory(where: #Predicate { $0.token < token })
    #expect(try context.history(#Predicate { $0.token > token }) == Array(all[3...]))
    expectExpired(all[1].token, in: context)

    try context.deleteHistory(where: #Predicate { $0.changes.count == 1 && $0.author == "app" })
    #expect(try context.history() == [all[2], all[3], all[5]])
    expectExpired(all[3].token, in: context)

    try context.deleteHistory(where: nil)
    #expect(try context.history().isEmpty)
    expectExpired(all[5].token, in: context)
    try context.store(Cellar.Cork())
    #expect(try context.history().map { $0.token > all[5].token } == [true])
    #expect(try context.fetchCount(FetchDescriptor<Cellar.Cork>()) == 5)
  }

  @Test(arguments: Backend.all)
  func aTokenFetchedAfterADeletionGoesOn(on backend: Backend) throws {
    let (context, all) = try context(on: backend, saves: 5)
    try context.deleteHistory(where: #Predicate { $0.author == "app" })
    expectExpired(all[2].token, in: context)
    let saved = try JSONEncoder().encode(context.history()[1].token)
    let token = try JSONDecoder().decode(DefaultHistoryToken.self, from: saved)
    try context.deleteHistory(where: #Predicate { $0.token < token })
    #expect(
      try token == all[2].token && context.history(#Predicate { $0.token > token }) == [all[3]])
    try context.deleteHistory(where: #Predicate { $0.token > token })
    expectExpired(token, in: context)
  }

  @Test func aNegatedComparisonCountsTheOtherWay() throws {
    let (context, all) = try context(on: .all[0], saves: 3)
    let token = all[0].token
    try context.deleteHistory(where: #Predicate { $0.token <= token })
    #expect(try context.history(#Predicate { !($0.token > token) }).isEmpty)
    #expect(throws: SwiftDataError.historyTokenExpired) {
      try context.history(#Predicate { !($0.token <= token) })
    }
  }

  @Test(arguments: Backend.all)
  func theLimitIsTheStoresOwn(on backend: Backend) throws {
    let store = try TestStore(backend)
    let (setter, saver) = (try store.open(Cellar.Cork.self), try store.context(Cellar.Cork.self))
    #expect(try setter.historyLimit == 100_000)
    #expect(throws: StoreError.self) { try setter.setHistoryLimit(0) }
    try saver.store(Cellar.Cork())
    let first = try saver.history()[0].token
    try setter.setHistoryLimit(3)
    for _ in 0..<3 { try saver.store(Cellar.Cork()) }
    #expect(try saver.history().count == 3 && saver.container.historyLimit == 3)
    expectExpired(first, in: saver)
    try setter.setHistoryLimit(.max)
    try saver.store(Cellar.Cork())
    #expect(try saver.history().count == 4)
  }

  @Test(arguments: Backend.all)
  func aTokenWorksInABackupUnlessItIsLater(on backend: Backend) throws {
    let (context, all) = try context(on: backend, saves: 2)
    let (copy, token) = (try TestStore(), all[0].token)
    try context.container.backUp(to: copy.url)
    try context.store(Cellar.Cork())
    let restored = try copy.context(Cellar.Rack.self)
    #expect(try restored.history(#Predicate { $0.token > token }).map(\.author) == ["app"])
    expectExpired(try context.history()[2].token, in: restored)
    expectExpired(token, in: try TestStore().context(Cellar.Rack.self))

    try context.container.erase()
    #expect(try context.history().isEmpty)
    expectExpired(all[1].token, in: context)
  }

  @Test func aTokenHasApplesJSON() throws {
    let token = try JSONDecoder().decode(
      DefaultHistoryToken.self, from: Data(#"{"storeTokens": {"A": 7}}"#.utf8))
    #expect(token.tokenValue == ["A": 7] && token.storeIdentifier == "A")
    #expect(try JSONEncoder().encode(token) == Data(#"{"storeTokens":{"A":7}}"#.utf8))
  }

  @Test func severalStoresHaveOneHistory() throws {
    let container = try ModelContainer(
      for: Cellar.Cork.self, Society.Clock.self,
      configurations: ModelConfiguration(
        "corks", schema: Schema([Cellar.Cork.self]), isStoredInMemoryOnly: true),
      ModelConfiguration("clocks", isStoredInMemoryOnly: true))
    let context = container.manualContext()
    for model in [Society.Clock(), Cellar.Cork(), Society.Clock()] as [any PersistentModel] {
      try context.store(model)
    }
    let all = try context.history()
    #expect(
      all.map { container.configurationName(forStoreIdentifier: $0.storeIdentifier) } == [
        "clocks", "corks", "clocks",
      ])
    #expect(container.storeIdentifier(forConfigurationNamed: "corks") == all[1].storeIdentifier)
    #expect(container.storeIdentifier(forConfigurationNamed: "other") == nil)
    let token = all[2].token
    #expect(try context.history(#Predicate { $0.token > token }) == [all[1]])
    try context.deleteHistory(where: #Predicate { $0.token < token })
    #expect(try context.history() == [all[1], all[2]])
  }
}
