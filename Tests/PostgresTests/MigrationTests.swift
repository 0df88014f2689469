#if Postgres
  import Foundation
  import Quire
  import QuirePostgres
  import StoreWorker
  import SwiftData
  import TestSupport
  import Testing

  private enum First: VersionedSchema {
    static let versionIdentifier = Schema.Version(1, 0, 0)
    static var models: [any PersistentModel.Type] { [Song.self] }

    @Model final class Song {
      var name: String
      init(_ name: String) { self.name = name }
    }
  }

  private enum Second: VersionedSchema {
    static let versionIdentifier = Schema.Version(2, 0, 0)
    static var models: [any PersistentModel.Type] { [Song.self] }

    @Model final class Song {
      @Attribute(originalName: "name") var title: String
      var plays = 0
      init(_ title: String) { self.title = title }
    }
  }

  private enum Plan: SchemaMigrationPlan {
    static var schemas: [any VersionedSchema.Type] { [First.self, Second.self] }
    static var stages: [MigrationStage] {
      [
        .custom(fromVersion: First.self, toVersion: Second.self, willMigrate: nil) { context in
          for song in try context.all(Second.Song.self) { song.plays += 1 }
        }
      ]
    }
  }

  extension PostgresConfiguration {
    fileprivate func first() throws -> ModelContext {
      try ModelContainer(for: Schema(versionedSchema: First.self), configurations: self)
        .manualContext()
    }

    fileprivate func second() throws -> ModelContext {
      try ModelContainer(for: Second.Song.self, migrationPlan: Plan.self, configurations: self)
        .manualContext()
    }

    fileprivate func pending() throws -> String {
      try ModelContainer.pendingMigration(
        for: Schema(versionedSchema: Second.self), migrationPlan: Plan.self, configurations: self)
    }

    fileprivate func songs() throws -> [String] {
      try second().all(Second.Song.self).map { "\($0.title) \($0.plays)" }
    }
  }

  @Suite struct MigrationTests {
    @Test func ofServersThatStartTogetherOneMigrates() async throws {
      let configuration = try PostgresConfiguration.newSchema()
      try configuration.first().store(First.Song("a"))
      let console = try Console(configuration)
      // This holds them all at the door.
      try console.run("BEGIN")
      try console.run("LOCK quire_store")
      async let servers: Void = onThreads(8) { _ in _ = try configuration.second() }
      try await console.awaitBlocked(8)
      try console.run("COMMIT")
      try await servers
      #expect(try configuration.songs() == ["a 1"])
    }

    @Test func anOlderServerRunningOrRestartingLosesNothing() throws {
      let configuration = try PostgresConfiguration.newSchema()
      let (older, idle) = (try configuration.first(), try configuration.first())
      try older.store(First.Song("a"))
      try configuration.second().store(Second.Song("b"))

      #expect(try idle.all(First.Song.self).map(\.name) == ["a", "b"])
      try older.store(First.Song("c"))
      let restarted = try configuration.first()
      try restarted.all(First.Song.self)[0].name = "A"
      try restarted.save()
      #expect(try configuration.songs() == ["A 1", "b 0", "c 0"])
    }

    @Test func aCopyIsKeptBeforeAStageAndReplacesNothing() throws {
      let configuration = try PostgresConfiguration.newSchema()
      var (taken, copy) = (configuration, configuration)
      taken.schemaName? += "_before_2_0_0"
      copy.schemaName? += "_before_2_0_0_2"
      try taken.context().store(Entry("spared"))
      let old = try ModelContainer(for: Roster.oldSchema, configurations: configuration)
      try Roster.seed(old, players: 3)
      for store in [configuration, copy] {
        var reading = store
        reading.allowsSave = false
        try Roster.auditOld(
          ModelContainer(for: Roster.oldSchema, configurations: reading), players: 3)
        try Roster.auditNew(
          ModelContainer(for: Roster.newSchema, migrationPlan: Roster.self, configurations: store),
          players: 3)
      }
      #expect(try taken.texts() == ["spared"])
    }

    @Test func aRoleThatCannotKeepACopyMustSayThatItNeedsNone() throws {
      let owner = try PostgresConfiguration.newSchema()
      let (console, role) = (try Console(owner), "r\(UInt64.random(in: 0 ... .max))")
      try console.run("CREATE ROLE \(role)")
      try console.run(#"CREATE SCHEMA "\#(owner.schemaName!)" AUTHORIZATION \#(role)"#)
      var limited = owner.at(try TestCluster.url + "?options=-c%20role%3D\(role)")
      try limited.first().store(First.Song("a"))
      let refusal = try failure(of: limited.second)
      #expect(refusal.code == .migrationRefused && refusal.remedy.contains("keepsCopyBeforeStages"))
      limited.keepsCopyBeforeStages = false
      #expect(try limited.songs() == ["a 1"])
    }

    @Test func aMigrationCanBeCheckedForAndPrintedWithoutRunning() throws {
      let configuration = try PostgresConfiguration.newSchema()
      var checking = configuration
      checking.migrates = false
      #expect(try failure(of: checking.first).code == .migrationRefused)
      #expect(try checking.pending().contains(#"CREATE TABLE "Song""#))
      #expect(try Console(configuration).run("SELECT current_schema()::text") == ["NULL"])

      _ = try configuration.first()
      try checking.first().store(First.Song("a"), First.Song("b"))
      let lines = try checking.pending().split(separator: "\n")
      #expect(lines.contains(#"ALTER TABLE "Song" RENAME COLUMN "name" TO "title";"#))
      #expect(lines.contains(#"UPDATE "Song" SET "plays" = $2 WHERE quire_id = $1; -- 2 times"#))
      #expect(try failure(of: checking.second).code == .migrationRefused)

      #expect(try configuration.songs() == ["a 1", "b 1"])
      #expect(try checking.pending() == "" && checking.songs().count == 2)
    }
  }
#endif
