#if Postgres
  import Foundation
  import Quire
  import QuirePostgres
  import SwiftData
  import TestSupport
  import Testing

  @Model private final class Shelf {
    @Attribute(.unique) var name: String
    var label = ""
    @Relationship(deleteRule: .cascade, inverse: \Jar.shelf) var jars: [Jar] = []
    @Relationship(deleteRule: .deny, inverse: \Lamp.shelf) var lamps: [Lamp] = []
    init(_ name: String) { self.name = name }
  }

  @Model private final class Jar {
    var name: String
    var shelf: Shelf?
    var tray: Tray?
    @Relationship(inverse: \Spice.jars) var spices: [Spice] = []
    init(_ name: String) { self.name = name }
  }

  @Model private final class Lamp {
    var shelf: Shelf
    init(on shelf: Shelf) { self.shelf = shelf }
  }

  @Model private final class Spice {
    var jars: [Jar] = []
    init() {}
  }

  @Model private final class Tray {
    @Relationship(minimumModelCount: 1, maximumModelCount: 3, inverse: \Jar.tray) var jars: [Jar] =
      []
    init() {}
  }

  extension ModelContext {
    fileprivate func shelf(_ name: String) throws -> Shelf {
      try #require(all(Shelf.self, #Predicate { $0.name == name }).first)
    }

    fileprivate func jar(_ name: String) throws -> Jar {
      try #require(all(Jar.self, #Predicate { $0.name == name }).first)
    }
  }

  /// Shelves "a" and "b". Jars "x" and "y" stand on the first, and on a tray.
  private struct Pantry {
    typealias Change = @Sendable (ModelContext) throws -> Void

    var configuration: PostgresConfiguration

    init() throws {
      configuration = try .newSchema()
      let (shelf, tray, jars) = (Shelf("a"), Tray(), [Jar("x"), Jar("y")])
      (shelf.jars, tray.jars) = (jars, jars)
      try context().store(shelf, Shelf("b"), Spice())
    }

    func open() throws -> ModelContainer {
      try ModelContainer(for: Shelf.self, configurations: configuration)
    }
    func context() throws -> ModelContext { try open().manualContext() }

    /// The second change starts from what was there before the first, and must wait for that one's commit.
    ///
    /// - Returns: The second's error.
    func race(inBlock: Bool, _ first: @escaping Change, _ second: @escaping Change) async throws
      -> (any Error)?
    {
      let (stall, console) = try await (Stall(open(), first), Console(configuration))
      async let outcome: Void = onThread {
        let context = try context()
        if inBlock { return try context.atomically { try second(context) } }
        try second(context)
        try context.save()
      }
      try await console.awaitWaitingWriters(1)
      try await stall.finish()
      do { try await outcome } catch { return error }
      return nil
    }
  }

  @Suite struct ConcurrentWriterTests {
    @Test func aStalledWriterHoldsUpNobodyWhoDoesNotNeedItsRows() async throws {
      let pantry = try Pantry()
      let stall = try await Stall(pantry.open()) { context in
        try context.shelf("a").label = "stalled"
        try context.shelf("a").jars.append(Jar("stalled"))
        context.insert(Shelf("c"))
      }
      let context = try pantry.context()
      try context.shelf("b").label = "edited"
      try context.store(Shelf("d"))
      // Adding to a list needs only that its owner stays.
      try context.atomically { try context.shelf("a").jars.append(Jar("z")) }
      try context.delete(model: Shelf.self, where: #Predicate { $0.name == "d" })
      #expect(try context.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>()).count == 4)
      try await stall.finish()
      #expect(try context.shelf("a").jars.map(\.name) == ["x", "y", "stalled", "z"])
    }

    @Test func thoseWhoWaitForAStalledWriterDoNotKeepThePool() async throws {
      var pantry = try Pantry()
      let stall = try await Stall(pantry.open()) { try $0.shelf("a").label = "stalled" }
      pantry.configuration.poolSize = 1
      let container = try pantry.open()
      async let waiter: Void = onThread {
        let context = container.manualContext()
        try context.shelf("a").label = "later"
        try context.save()
      }
      try await Console(pantry.configuration).awaitWaitingWriters(1)
      try await onThread { try container.manualContext().store(Shelf("unrelated")) }
      try await stall.finish()
      try await waiter
      #expect(try pantry.context().shelf("a").label == "later")
    }

    @Test func theServerEndsAWriterThatStaysSilent() async throws {
      var pantry = try Pantry()
      let patient = try pantry.open()
      pantry.configuration.stallTimeout = .seconds(3)
      let stall = try await Stall(pantry.open()) { try $0.shelf("a").label = "stalled" }
      try await onThread {
        let context = patient.manualContext()
        try context.shelf("a").name = "renamed"
        try context.save()
      }
      let error = await #expect(throws: StoreError.self) { try await stall.finish() }
      #expect(error?.code == .busy && error?.remedy.contains("stallTimeout") == true)
      #expect(try patient.manualContext().shelf("renamed").label == "")
    }

    @Test(arguments: [false, true])
    func aCascadeTakesAChildThatIsBeingAdded(inBlock: Bool) async throws {
      let pantry = try Pantry()
      let error = try await pantry.race(
        inBlock: inBlock, { try $0.shelf("b").jars.append(Jar("new")) },
        { try $0.delete($0.shelf("b")) })
      #expect(try error == nil && pantry.context().all(Jar.self).map(\.name) == ["x", "y"])
    }

    @Test(arguments: [false, true])
    func aCascadeSparesAChildThatIsLeaving(inBlock: Bool) async throws {
      let pantry = try Pantry()
      let error = try await pantry.race(
        inBlock: inBlock, { try $0.jar("x").shelf = $0.shelf("b") },
        { try $0.delete($0.shelf("a")) })
      #expect(try error == nil && pantry.context().all(Jar.self).map(\.name) == ["x"])
    }

    @Test(arguments: [false, true])
    func aDenialSeesAMemberThatIsBeingAdded(inBlock: Bool) async throws {
      let pantry = try Pantry()
      let error = try await pantry.race(
        inBlock: inBlock, { try $0.insert(Lamp(on: $0.shelf("b"))) },
        { try $0.delete($0.shelf("b")) })
      #expect(error as? SwiftDataError == .modelValidationFailure)
      #expect(try pantry.context().all(Lamp.self).map(\.shelf.name) == ["b"])
    }

    @Test func aLinkToARowThatIsBeingDeletedIsRefused() async throws {
      let pantry = try Pantry()
      let error = try await pantry.race(
        inBlock: false, { try $0.delete($0.shelf("b")) }, { try $0.insert(Lamp(on: $0.shelf("b"))) }
      )
      #expect(try error != nil && pantry.context().all(Lamp.self).isEmpty)
    }

    @Test(arguments: [false, true], [false, true])
    func countsStayWithinTheirBounds(inBlock: Bool, adds: Bool) async throws {
      let pantry = try Pantry()
      func change(_ name: String) -> Pantry.Change {
        { try adds ? $0.all(Tray.self)[0].jars.append(Jar("new")) : $0.delete($0.jar(name)) }
      }
      let error = try await pantry.race(inBlock: inBlock, change("x"), change("y"))
      #expect(error as? SwiftDataError == .modelValidationFailure)
      #expect(try pantry.context().all(Tray.self)[0].jars.count == (adds ? 3 : 1))
    }

    @Test(arguments: [false, true])
    func theConflictCheckSeesAnEditThatIsBeingSaved(ofList: Bool) async throws {
      let pantry = try Pantry()
      func edit(_ name: String, checks: Bool) -> Pantry.Change {
        { context in
          context.failsOnConflict = checks
          let shelf = try context.shelf("a")
          if ofList { shelf.jars = shelf.jars + [Jar(name)] } else { shelf.label += name }
        }
      }
      let error = try await pantry.race(
        inBlock: false, edit("p", checks: false), edit("q", checks: true))
      #expect((error as? StoreError)?.code == .conflict)
    }

    @Test func aBatchDeleteSparesARowThatIsCeasingToMatch() async throws {
      let pantry = try Pantry()
      let error = try await pantry.race(
        inBlock: false, { try $0.shelf("b").label = "keep" },
        { try $0.delete(model: Shelf.self, where: #Predicate { $0.name == "b" && $0.label == "" }) }
      )
      #expect(try error == nil && pantry.context().shelf("b").label == "keep")
    }

    @Test func manyBlindWritersOfOneRowAllFinish() async throws {
      let pantry = try Pantry()
      let containers = try [pantry.open(), pantry.open()]
      try await concurrently(24) { number in
        for round in 0..<5 {
          let shelf = Shelf("hot")
          shelf.jars = [Jar("\(number) \(round)")]
          try containers[number % 2].manualContext().store(shelf)
        }
      }
      #expect(try pantry.context().shelf("hot").jars.count == 120)
    }

    @Test func aFollowerSeesASaveThatCommitsAfterALaterOne() async throws {
      let pantry = try Pantry()
      let (console, follower) = (try Console(pantry.configuration), try pantry.context())
      try console.run("CREATE TABLE go ()")
      try console.run(
        """
        CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        WHILE NOT EXISTS (SELECT FROM go) LOOP PERFORM pg_sleep(0.01); END LOOP; RETURN NULL; END $$
        """)
      try console.run(
        #"CREATE CONSTRAINT TRIGGER linger AFTER INSERT ON "Spice" INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION linger()"#
      )
      @Sendable func save(_ model: some PersistentModel, as author: String) throws {
        let context = try pantry.context()
        context.author = author
        try context.store(model)
      }
      async let slow: Void = onThread { try save(Spice(), as: "slow") }
      let lingering = "SELECT count(*)::text FROM pg_locks WHERE relation = 'go'::regclass"
      try #require(await eventually { try console.run(lingering) == ["1"] })
      try save(Shelf("c"), as: "quick")
      let last = try #require(
        follower.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>()).last)
      try console.run("INSERT INTO go DEFAULT VALUES")
      try await slow
      let token = last.token
      let later = try follower.fetchHistory(
        HistoryDescriptor<DefaultHistoryTransaction>(predicate: #Predicate { $0.token > token }))
      #expect(last.author == "quick" && later.map(\.author) == ["slow"])
    }

    @Test func aSaveThatACrashLeftWithoutANumberIsStillSeenOnce() throws {
      let pantry = try Pantry()
      let (writer, reader) = try (pantry.context(), pantry.context())
      let shelf = try reader.shelf("a")
      try writer.shelf("a").label = "saved"
      try writer.save()
      try Console(pantry.configuration).run(
        "UPDATE quire_changes SET sequence = -1 WHERE sequence = (SELECT max(sequence) FROM quire_changes)"
      )
      #expect(try reader.shelf("a") === shelf && shelf.label == "saved")
      #expect(
        try reader.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>()).map(\.id) == [2, 3])
    }

    @Test func aBlockThatKeepsLosingGivesUpAndLeavesNothing() async throws {
      let pantry = try Pantry()
      try await onThread {
        let (context, console) = try (pantry.context(), Console(pantry.configuration))
        try console.run(
          "CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE serialization_failure; END'"
        )
        try console.run(#"CREATE TRIGGER lose BEFORE UPDATE ON "Shelf" EXECUTE FUNCTION lose()"#)
        var runs = 0
        let error = try failure {
          try context.atomically {
            runs += 1
            try context.shelf("a").label = "mine"
          }
        }
        #expect(error.code == .conflict && runs == 100 && !context.hasChanges)
      }
    }

    @Test func quickWritersDoNotStarveASlowBlock() async throws {
      let (container, runs, ends) = (try Pantry().open(), Collector<Bool>(), Collector<Bool>())
      try await concurrently(4) { number in
        let context = container.manualContext()
        while number > 0, ends.values.isEmpty {
          try context.shelf("a").label = UUID().uuidString
          try context.save()
        }
        guard number == 0 else { return }
        defer { ends.append(true) }
        try context.atomically {
          runs.append(true)
          let shelf = try context.shelf("a")
          usleep(50_000)
          shelf.label = "slow"
        }
      }
      #expect(runs.values.count <= 12)
    }

    @Test func aSaveThatABlockCannotSeeReachesItsContextAfterwards() throws {
      let context = try Pantry().context()
      let (container, shelf, hooks) = (context.container, try context.shelf("a"), Collector<Bool>())
      container.log = { [unowned container] entry in
        guard entry.description.hasPrefix("SAVEPOINT"), hooks.values.isEmpty else { return }
        hooks.append(true)
        let other = container.manualContext()
        try? other.transaction { try other.shelf("a").label = "theirs" }
      }
      #expect(try context.atomically { shelf.label } == "")
      #expect(try context.shelf("a").label == "theirs")
    }

    @Test func aRelationshipThatFailsToLoadFailsTheBlock() throws {
      let pantry = try Pantry()
      let (context, console) = try (pantry.context(), Console(pantry.configuration))
      try console.run(#"ALTER TABLE "Jar" RENAME name TO other"#)
      let error = try failure {
        try context.atomically {
          try context.shelf("a").label = "\(context.shelf("a").jars.count) jars"
        }
      }
      #expect(try error.code == .schemaChanged && pantry.context().shelf("a").label == "")
    }

    /// A getter cannot throw, so it must not come up empty in a run that is going to be repeated.
    @Test func aBlockWhoseConnectionBreaksReadsOnAndRunsAgain() throws {
      var (pantry, proxy) = try (Pantry(), Proxy())
      defer { proxy.stop() }
      pantry.configuration = pantry.configuration.at(proxy.url)
      let context = try pantry.context()
      proxy.fail(at: #"FROM "Jar""#, .answerLost)
      var counts: [Int] = []
      try context.atomically {
        let shelf = try context.shelf("a")
        counts.append(shelf.jars.count)
        shelf.label += "once"
      }
      #expect(counts == [2, 2])
      #expect(try pantry.context().shelf("a").label == "once")
    }

    @Test func aSaveTakesTwoRoundTripsAndAFetchOne() throws {
      var (pantry, proxy) = try (Pantry(), Proxy())
      defer { proxy.stop() }
      let other = try pantry.context()
      pantry.configuration = pantry.configuration.at(proxy.url)
      let context = try pantry.context()
      func trips(_ work: () throws -> Void) throws -> Int {
        try other.store(Spice())
        let before = proxy.roundTrips
        try work()
        return proxy.roundTrips - before
      }
      let (shelf, spice) = (Shelf("c"), Spice())
      #expect(try trips { try context.store(shelf) } == 2)
      #expect(try trips { try context.store(spice) } == 2)
      #expect(try trips { try context.transaction { shelf.label = "edited" } } == 2)
      #expect(try trips { try context.store(Lamp(on: shelf)) } == 2)
      #expect(try trips { _ = try context.all(Spice.self) } == 1)
      #expect(try trips { _ = try context.fetchCount(FetchDescriptor<Jar>()) } == 1)
      let sorted = FetchDescriptor<Shelf>(sortBy: [SortDescriptor(\.label)])
      _ = try context.fetch(sorted)
      #expect(try trips { _ = try context.fetch(sorted) } == 3)
      let found = FetchDescriptor<Shelf>(predicate: #Predicate { $0.label.contains("dit") })
      #expect(try trips { _ = try context.fetch(found) } == 3)
      let fresh = context.container.manualContext()
      let block = try trips { try fresh.atomically { try fresh.shelf("b").label = "again" } }
      #expect(block == 4)
    }
  }
#endif
