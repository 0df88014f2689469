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

    @Test func aFetchOverABrokenConnectionIsRepeated() throws {
      let proxy = try Proxy()
      defer { proxy.stop() }
      let context = try PostgresConfiguration.newSchema().at(proxy.url).context()
      try context.store(Entry("kept"))
      proxy.fail(at: "FROM \"Entry\"", .answerLost)
      #expect(try context.all(Entry.self).map(\.text) == ["kept"] && proxy.hasSprung)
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

    @Test func aBadConfigurationIsRefused() throws {
      var configuration = try PostgresConfiguration.newSchema()
      configuration.poolSize = 0
      #expect(try failure(of: configuration.open).remedy.contains("poolSize"))
      (configuration.poolSize, configuration.schemaName) = (1, String(repeating: "s", count: 64))
      #expect(try failure(of: configuration.open).remedy.contains("63 bytes"))
    }
  }
#endif
