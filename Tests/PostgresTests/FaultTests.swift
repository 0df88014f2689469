#if Postgres
  import Foundation
  import Quire
  import QuirePostgres
  import SwiftData
  import TestSupport
  import Testing

  @Suite struct FaultTests {
    @Test(arguments: Proxy.Fault.allCases, ["BEGIN", "INSERT INTO \"Entry\"", "COMMIT"])
    func aSaveOverABrokenConnectionLandsOnce(fault: Proxy.Fault, statement: String) throws {
      let (direct, proxy) = (try PostgresConfiguration.newSchema(), try Proxy())
      defer { proxy.stop() }
      let (context, entry) = (try direct.at(proxy.url).context(), Entry("once"))
      proxy.fail(at: statement, fault)
      try context.store(entry)
      #expect(proxy.hasSprung && !context.hasChanges)
      #expect(try direct.context().all(Entry.self).map(\.id) == [entry.id])
    }

    @Test(arguments: Proxy.Fault.allCases)
    func aSaveOfUnknownOutcomeIsNeitherDoubledNorDropped(fault: Proxy.Fault) throws {
      let (direct, proxy) = (try PostgresConfiguration.newSchema(), try Proxy())
      defer { proxy.stop() }
      var impatient = direct.at(proxy.url + "?connect_timeout=120")
      impatient.connectionTimeout = .milliseconds(200)
      let (context, old) = (try impatient.context(), Entry("old"))
      try context.store(old)

      proxy.fail(at: "COMMIT", fault, stayingDown: true)
      old.number = 1
      #expect(try failure { try context.store(Entry("new")) }.code == .outcomeUnknown)
      #expect(try failure(of: context.save).code == .cannotOpen && context.hasChanges)
      proxy.comeUp()
      if fault.reachesServer {
        #expect(try failure(of: context.save).code == .alreadySaved)
        context.rollback()
      } else {
        try context.save()
      }
      #expect(old.number == 1)
      try context.store(Entry("next"))
      #expect(try direct.texts() == ["old", "new", "next"])
    }

    @Test(arguments: [[], [SortDescriptor(\Entry.text)]])
    func aFetchOverABrokenConnectionIsRepeated(order: [SortDescriptor<Entry>]) throws {
      let proxy = try Proxy()
      defer { proxy.stop() }
      let context = try PostgresConfiguration.newSchema().at(proxy.url).context()
      try context.store(Entry("kept"))
      proxy.fail(at: "FROM \"Entry\"", .answerLost)
      #expect(try context.all(Entry.self, sortBy: order).map(\.text) == ["kept"] && proxy.hasSprung)
    }

    @Test func fetchesThatALockHoldsUpTimeOut() async throws {
      var configuration = try PostgresConfiguration.newSchema()
      _ = try configuration.open()
      configuration.busyTimeout = .milliseconds(500)
      let (container, console) = (try configuration.open(), try Console(configuration))
      try console.run("BEGIN")
      try console.run("LOCK quire_changes")
      try await concurrently(20) { _ in
        let error = try failure { try container.manualContext().all(Entry.self) }
        #expect(error.code == .busy)
      }
      try console.run("COMMIT")
      #expect(try container.manualContext().all(Entry.self).isEmpty)
    }

    @Test func aSaveDoesNotReachAStoreThatHasReplacedItsOwn() throws {
      let configuration = try PostgresConfiguration.newSchema()
      let (context, entry) = (try configuration.context(), Entry("old"))
      try context.store(entry)
      try Console(configuration).run(#"DROP SCHEMA "\#(configuration.schemaName!)" CASCADE"#)
      try configuration.context().store(Entry("new"))
      entry.text = "stray"
      #expect(try failure(of: context.save).code == .moved && configuration.texts() == ["new"])
    }

    /// As after a failover to a standby that lagged.
    @Test(arguments: 0...3)
    func savesAreSeenAfterTheStoreGoesBackInTime(laterSaves: Int) throws {
      let configuration = try PostgresConfiguration.newSchema()
      let (context, entry) = (try configuration.context(), Entry("a"))
      try context.store(entry)
      for number in 1...2 {
        entry.number = number
        try context.save()
      }
      let console = try Console(configuration)
      try console.run(#"UPDATE "Entry" SET number = 0"#)
      try console.run("DELETE FROM quire_changes WHERE sequence > 2")
      let other = try configuration.context()
      for _ in 0..<laterSaves { try other.store(Entry("later")) }
      #expect(try context.all(Entry.self)[0].number == 0)
      try other.all(Entry.self)[0].text = "b"
      try other.save()
      #expect(try context.all(Entry.self)[0].text == "b")
    }

    @Test func theNextCallAfterARestartReconnects() async throws {
      try await onThread {
        let cluster = try OwnCluster()
        defer { try? cluster.run("destroy") }
        let configuration = try PostgresConfiguration.newSchema().at(cluster.url)
        let context = try configuration.context()
        try context.store(Entry("a"))

        try cluster.run("crash")
        try cluster.run("start")
        try context.store(Entry("b"))

        try cluster.run("stop")
        try cluster.run("start")
        #expect(try context.fetchCount(FetchDescriptor<Entry>()) == 2)

        try cluster.run("stop")
        #expect(try failure { try context.store(Entry("c")) }.code == .cannotOpen)
        try cluster.run("start")
        try context.save()
        #expect(try configuration.texts() == ["a", "b", "c"])
      }
    }

    @Test func aRefusedConnectionSaysWhyWithoutThePassword() throws {
      var parts = try #require(URLComponents(string: TestCluster.url))
      let password = try #require(parts.password)
      parts.path = "/nowhere"
      let missing = try failure(of: PostgresConfiguration(url: #require(parts.url)).open)
      #expect(missing.problem.contains(#""nowhere" does not exist"#))
      #expect(missing.code == .cannotOpen && !String(reflecting: missing).contains(password))

      parts.password = "swordfish"
      let wrong = try failure(of: PostgresConfiguration(url: #require(parts.url)).open)
      #expect(wrong.problem.contains("password authentication failed"))
      #expect(wrong.location?.contains("127.0.0.1") == true && !"\(wrong)".contains("swordfish"))
    }

    @Test func aHostThatNeverAnswersTimesOut() async throws {
      let port = try LoopbackPort()
      let error = try await onThread {
        var configuration = PostgresConfiguration(
          url: "host=127.0.0.1 port=\(port.number) password=swordfish")
        configuration.connectionTimeout = .seconds(2)
        return try failure(of: configuration.open)
      }
      #expect(error.code == .cannotOpen && error.problem.contains("timeout expired"))
      #expect(!"\(error)".contains("swordfish"))
    }

    @Test(arguments: [
      "sword@fish", "sword/fish", "12/fish", "sword%fish", "sword?@fish", "swordfish",
    ])
    func aConfigurationNeverShowsItsPassword(password: String) throws {
      let port = try LoopbackPort()
      let configuration = PostgresConfiguration(
        url: "postgresql://me:\(password)@127.0.0.1:\(port.number)/books")
      var shown = "\(configuration) \(String(reflecting: configuration))"
      dump(configuration, to: &shown)
      #expect(!shown.contains("fish") && !shown.contains("sword"))
      #expect(shown.contains(password == "swordfish" ? "127.0.0.1" : "malformed"))
    }

    @Test(arguments: ["postgresql://me:swordfish@127.0.0.1/books", "'user=me password=swordfish'"])
    func aConnectionStringIsNotTakenForADatabasesName(name: String) throws {
      let port = try LoopbackPort()
      let configuration = PostgresConfiguration(
        url: "host=127.0.0.1 port=\(port.number) dbname=\(name)")
      #expect(configuration.description == "PostgresConfiguration(malformed)")
    }

    @Test func dumpingAModelDoesNotShowThePassword() throws {
      let (context, entry) = (try PostgresConfiguration.newSchema().context(), Entry("a"))
      try context.store(entry)
      var shown = ""
      dump((entry, context, context.container), to: &shown)
      let showsPassword = shown.contains(try #require(URL(string: TestCluster.url)?.password))
      #expect(!showsPassword)
    }

    @Test func aBadConfigurationIsRefused() throws {
      var configuration = try PostgresConfiguration.newSchema()
      configuration.poolSize = 0
      #expect(try failure(of: configuration.open).remedy.contains("poolSize"))
      (configuration.poolSize, configuration.schemaName) = (1, String(repeating: "s", count: 64))
      #expect(try failure(of: configuration.open).remedy.contains("63 bytes"))
    }
  }
#endif
