#if Postgres
  import Foundation
  import Quire
  import QuirePostgres
  import SwiftData
  import TestSupport
  import Testing

  @ModelActor private actor Clerk {
    func file(_ number: Int) throws {
      try modelContext.store(Entry("filed", number))
      #expect(try modelContext.all(Entry.self, #Predicate { $0.number == number }).count == 1)
    }
  }

  @Suite struct ManyServersTests {
    @Test func concurrentUpsertsLeaveOneRowForEachKey() async throws {
      let configuration = try PostgresConfiguration.newSchema()
      try await concurrently(6) { server in
        let container = try configuration.open()
        for key in 0..<20 {
          try container.manualContext().store(Account("\(key)", balance: server))
        }
      }
      #expect(try configuration.context().all(Account.self).map(\.name) == (0..<20).map { "\($0)" })
    }

    @Test func theConflictCheckLosesNoIncrement() async throws {
      let configuration = try PostgresConfiguration.newSchema()
      try configuration.context().store(Account("shared"))
      try await concurrently(5) { _ in
        let context = try configuration.context()
        context.failsOnConflict = true
        var done = 0
        while done < 10 {
          try context.all(Account.self)[0].balance += 1
          do {
            try context.save()
            done += 1
          } catch let error as StoreError where error.code == .conflict {
            context.rollback()
          }
        }
      }
      #expect(try configuration.context().all(Account.self)[0].balance == 50)
    }

    @Test func twoHundredActorsFinishOnASmallPool() async throws {
      let proxy = try Proxy()
      defer { proxy.stop() }
      var configuration = try PostgresConfiguration.newSchema().at(proxy.url)
      configuration.poolSize = 3
      let (container, console) = (
        try configuration.open(), try Console(configuration.at(TestCluster.url))
      )
      try console.run("BEGIN")
      try console.run(#"LOCK "Entry""#)
      let arrivals = Collector<Int>()
      try await withThrowingTaskGroup { group in
        for number in 0..<200 {
          group.addTask {
            arrivals.append(number)
            try await Clerk(modelContainer: container).file(number)
          }
        }
        // Were the waiting actors on Swift's threads, nothing here would get to run.
        #expect(await eventually { arrivals.values.count == 200 })
        try await console.awaitWaitingWriters(1)
        try console.run("COMMIT")
        try await group.waitForAll()
      }
      #expect(try container.manualContext().all(Entry.self).count == 200)
      #expect(proxy.mostConnections <= 3)
    }

    @Test func theLoserOfADeadlockTriesAgain() async throws {
      let configuration = try PostgresConfiguration.newSchema()
      try configuration.context().store(Entry("a"), Entry("b"), Entry("c"))
      let rival = try Console(configuration)
      try rival.run("SET deadlock_timeout = '1h'")
      try rival.run("BEGIN")
      try rival.run(#"UPDATE "Entry" SET number = 9 WHERE text = 'c'"#)
      async let saves = onThread {
        let context = try configuration.context()
        let log = context.container.recordLog()
        for entry in try context.all(Entry.self) { entry.text += "!" }
        try context.save()
        return log.values.count { $0.description == "BEGIN" }
      }
      // The save holds a and waits for c, and the rival then waits for a.
      try await rival.awaitWaitingWriters(1)
      try await onThread {
        try rival.run(#"UPDATE "Entry" SET number = 9"#)
        try rival.run("COMMIT")
      }
      #expect(try await saves >= 2)
      let entries = try configuration.context().all(Entry.self)
      #expect(entries.map { "\($0.text)\($0.number)" } == ["a!9", "b!9", "c!9"])
    }

    @Test(arguments: [2, 100])
    func serializationFailuresAreRetriedButNotForever(failures: Int) async throws {
      let configuration = try PostgresConfiguration.newSchema()
      try await onThread {
        let (context, console) = (try configuration.context(), try Console(configuration))
        try console.run("CREATE SEQUENCE attempts")
        try console.run(
          """
          CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
          IF nextval('attempts') <= \(failures) THEN RAISE serialization_failure; END IF;
          RETURN NEW; END $$
          """)
        try console.run(
          #"CREATE TRIGGER fail BEFORE INSERT ON "Entry" FOR EACH ROW EXECUTE FUNCTION fail()"#)
        context.insert(Entry("a"))
        if failures == 2 {
          try context.save()
        } else {
          #expect(try failure(of: context.save).code == .busy && context.hasChanges)
        }
        #expect(try configuration.texts() == (failures == 2 ? ["a"] : []))
      }
    }

    @Test func aFetchThatLosesADeadlockIsRepeated() throws {
      let configuration = try PostgresConfiguration.newSchema()
      let (context, console) = (try configuration.context(), try Console(configuration))
      try context.store(Entry("a"))
      try console.run("CREATE SEQUENCE attempts")
      try console.run(
        """
        CREATE FUNCTION wins() RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
        IF nextval('attempts') = 1 THEN RAISE deadlock_detected; END IF; RETURN true; END $$
        """)
      try console.run(#"ALTER TABLE "Entry" RENAME TO entries"#)
      try console.run(#"CREATE VIEW "Entry" AS SELECT * FROM entries WHERE wins()"#)
      #expect(try context.all(Entry.self).map(\.text) == ["a"])
    }

    @Test func theServerIsToldToGiveUpOnAMachineThatVanishes() throws {
      let console = try Console(.newSchema())
      #expect(try console.run("SHOW tcp_keepalives_idle") == ["10"])
      #expect(try console.run("SHOW tcp_user_timeout") == ["30000"])
    }

    @Test func aSaveGivesUpOnALockAndKeepsItsChanges() throws {
      var configuration = try PostgresConfiguration.newSchema()
      _ = try configuration.open()
      let console = try Console(configuration)
      configuration.busyTimeout = .milliseconds(50)
      let context = try configuration.context()
      try console.run("BEGIN")
      try console.run(#"LOCK "Entry""#)
      #expect(try failure { try context.store(Entry("late")) }.code == .busy)
      try console.run("COMMIT")
      #expect(try context.hasChanges && context.all(Entry.self).count == 1)
    }

    @MainActor @Test func observersFollowOtherServersAcrossALostConnection() async throws {
      let (direct, proxy) = (try PostgresConfiguration.newSchema(), try Proxy())
      defer { proxy.stop() }
      let (container, other) = (try direct.at(proxy.url).open(), try direct.context())
      container.onLoadFailure = { _ in }
      let observer = try ResultsObserver<Entry, Never>(modelContext: container.mainContext)
      func expect(_ texts: [String], after change: () throws -> Void) async throws {
        let wakings = observe { observer.results.map(\.text) }
        try change()
        #expect(await eventually { !wakings.values.isEmpty })
        #expect(await eventually { observer.results.map(\.text) == texts })
      }
      let first = Entry("a")
      try await expect(["a"]) { try other.store(first) }
      try await expect(["a", "b"]) { try other.store(Entry("b")) }
      try await expect(["A", "b", "c"]) {
        proxy.goDown()
        first.text = "A"
        try other.save()
        try other.store(Entry("c"))
        proxy.comeUp()
      }
      try await expect(["b", "c"]) {
        other.delete(first)
        try other.save()
      }
    }

    @Test func roundTripsDoNotGrowWithRows() throws {
      let proxy = try Proxy()
      defer { proxy.stop() }
      let container = try PostgresConfiguration.newSchema().at(proxy.url).open()
      let trips = try [2, 2000].map { count in
        let (before, context) = (proxy.roundTrips, container.manualContext())
        for number in 0..<count { context.insert(Account("\(number)")) }
        try context.save()
        let other = container.manualContext()
        let accounts = try other.all(Account.self)
        for account in accounts { account.balance += 1 }
        try other.save()
        for account in accounts { other.delete(account) }
        try other.save()
        return proxy.roundTrips - before
      }
      #expect(trips[0] > 0 && trips[1] <= trips[0] + 2, "\(trips)")
    }
  }
#endif
