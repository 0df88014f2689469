#if Postgres
  import Foundation
  import Quire
  import QuirePostgres
  import StoreWorker
  import TestSupport
  import Testing

  @Suite struct CrashTests {
    let runs = Worker.isFullSize ? 25 : 3

    @Test func aKilledWriterLosesNoSaveThatReturned() async throws {
      try await onThread {
        var random = SeededGenerator(seed: 1)
        let configuration = try PostgresConfiguration.newSchema()
        let bystander = try ModelContainer(for: Ledger.schema, configurations: configuration)
        for run in 0..<runs {
          let worker = try Worker(on: #require(configuration.schemaName))
          try worker.run("open")
          worker.send("save-forever")
          var last = try worker.nextLine()
          usleep(.random(in: 0...100_000, using: &random))
          worker.kill()
          while let line = try worker.nextLine() { last = line }
          let saved = try #require(last.flatMap { Int($0) }, "\(last ?? "")")
          try Console(configuration).awaitTurn()
          #expect([saved, saved + 1].contains(try Ledger.audit(bystander)), "run \(run)")
        }
      }
    }

    @Test func aKilledMigrationLeavesTheOldVersionOrTheNew() async throws {
      try await onThread {
        var random = SeededGenerator(seed: 2)
        var duration: TimeInterval = 0
        // The first run is not killed early, and measures the migration for the others.
        for run in 0...runs {
          let configuration = try PostgresConfiguration.newSchema()
          let old = try ModelContainer(for: Roster.oldSchema, configurations: configuration)
          try Roster.seed(old, players: 100)
          let worker = try Worker(on: #require(configuration.schemaName))
          try worker.run("wait")
          let start = Date()
          worker.send("migrate")
          Thread.sleep(forTimeInterval: .random(in: 0...duration, using: &random))
          if run == 0 {
            try worker.awaitSuccess()
            duration = -start.timeIntervalSinceNow
          }
          worker.kill()
          let console = try Console(configuration)
          try console.awaitTurn()
          if (try? console.run(#"SELECT shirt FROM "Player""#)) == nil {
            #expect(try run > 0 && worker.nextLine() == nil)
            try Roster.auditOld(old, players: 100)
          }
          try Roster.auditNew(
            ModelContainer(
              for: Roster.newSchema, migrationPlan: Roster.self, configurations: configuration),
            players: 100)
        }
      }
    }
  }
#endif
