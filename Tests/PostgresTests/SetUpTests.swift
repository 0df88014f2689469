#if Postgres
  import Foundation
  import Quire
  import QuirePostgres
  import SwiftData
  import TestSupport
  import Testing

  @testable import QuireSQLite

  private enum Cased {
    @Model final class Item { init() {} }
    @Model final class ITEM { init() {} }
  }

  /// A database of its own, for settings that reach beyond a schema.
  private struct Database {
    let name = "test_" + UUID().uuidString.prefix(8).lowercased()
    let console: Console
    private var parts: URLComponents

    init() throws {
      try Console(.newSchema()).run("CREATE DATABASE \(name)")
      parts = try #require(URLComponents(string: TestCluster.url))
      parts.path = "/" + name
      console = try Console(PostgresConfiguration(url: #require(parts.url)))
    }

    func configuration(searchPath: String? = nil, role: String? = nil) throws
      -> PostgresConfiguration
    {
      let options = [searchPath.map { "-csearch_path=\($0)" }, role.map { "-crole=\($0)" }]
      var parts = parts
      parts.queryItems = [
        URLQueryItem(name: "options", value: options.compactMap(\.self).joined(separator: " "))
      ]
      return PostgresConfiguration(url: try #require(parts.url))
    }
  }

  @Suite struct SetUpTests {
    @Test func aDatabaseThatPublishesAllItsTablesTakesAStore() throws {
      let database = try Database()
      try database.console.run("CREATE PUBLICATION everything FOR ALL TABLES")
      let context = try database.configuration().context()
      try context.store(Entry("a"))
      try context.delete(model: Entry.self)
      try context.deleteHistory(HistoryDescriptor<DefaultHistoryTransaction>())
      _ = try ModelContainer(for: Cased.Item.self, configurations: database.configuration())
    }

    @Test func aMissingSchemaInTheSearchPathIsNeverSkipped() throws {
      let database = try Database()
      try database.configuration(searchPath: "North,public").context().store(Entry("north"))
      try database.configuration(searchPath: #""$user","So,uth""#).context().store(Entry("south"))
      #expect(try database.console.run(#"SELECT text FROM north."Entry""#) == ["north"])
      #expect(try database.console.run(#"SELECT text FROM "So,uth"."Entry""#) == ["south"])
      #expect(try database.configuration().texts().isEmpty)

      // Its rows may be those in public, where an earlier release put them.
      let error = try failure(of: database.configuration(searchPath: "east").open)
      #expect(error.problem.contains("east") && error.remedy.contains("schemaName to public"))
    }

    @Test func savingWorksAgainAfterAReadOnlySpell() throws {
      let database = try Database()
      _ = try database.configuration().open()
      try database.console.run(
        "ALTER DATABASE \(database.name) SET default_transaction_read_only = on")
      let context = try database.configuration().context()
      #expect(try failure { try context.store(Entry("a")) }.problem.contains("read-only"))
      #expect(try context.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>()).isEmpty)
      try database.console.run(
        "ALTER DATABASE \(database.name) RESET default_transaction_read_only")
      try context.save()
    }

    @Test func aMissingRightIsNamedAndTheTablesAreEnough() throws {
      let database = try Database()
      let (role, console) = (database.name, database.console)
      _ = try database.configuration(searchPath: "shop").open()
      try console.run("CREATE ROLE \(role)")
      var limited = try database.configuration(role: role)
      limited.schemaName = "shop"
      #expect(
        try failure(of: limited.open).problem.contains("lacks the right USAGE on the schema shop"))

      try console.run("GRANT USAGE ON SCHEMA shop TO \(role)")
      try console.run("GRANT SELECT ON ALL TABLES IN SCHEMA shop TO \(role)")
      let context = try limited.context()
      #expect(
        try failure { try context.store(Entry("a")) }.problem.contains(
          "lacks a right (permission denied"))
      try console.run("GRANT INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA shop TO \(role)")
      try context.save()
    }

    @Test func tableNamesAvoidTypesAndSurviveACopyToSQLite() throws {
      let configuration = try PostgresConfiguration.newSchema()
      _ = try configuration.open()
      try Console(configuration).run(#"CREATE TYPE "Item" AS ENUM ()"#)
      let schema = Schema([Cased.Item.self, Cased.ITEM.self])
      let other = try PostgresConfiguration.newSchema()
      for container in try [configuration, other].map({
        try ModelContainer(for: schema, configurations: $0)
      }) {
        try container.manualContext().store(Cased.Item(), Cased.ITEM(), Cased.ITEM())
        let copy = try TestStore()
        try container.backUp(to: copy.url)
        let context = try copy.open(schema).manualContext()
        #expect(
          try context.all(Cased.Item.self).count == 1 && context.all(Cased.ITEM.self).count == 2)
      }
    }

    @Test func aQuoteThatAnAccentFollowsIsStillQuoted() throws {
      var configuration = try PostgresConfiguration.newSchema()
      configuration.schemaName?.append("\"\u{301}; --")
      try configuration.context().store(Entry("a"))
      #expect(
        try Console(configuration).run("SELECT current_schema()::text") == [
          configuration.schemaName
        ])
    }

    @Test func keysGoOnAfterRowsThatAnotherProgramAdded() throws {
      let configuration = try PostgresConfiguration.newSchema()
      let context = try configuration.context()
      try Console(configuration).run(
        #"INSERT INTO "Entry" (quire_id, text) SELECT n, 'foreign' FROM generate_series(1, 50) n"#)
      try context.store(Entry("own"))
      #expect(try configuration.texts().firstIndex(of: "own") == 50)
    }

    @Test(arguments: [
      "sslmode= password=swordfish", "user= password=swordfish", "options= password=swordfish",
      "user=me;Password=swordfish", "password=sword fish=1", "password=sword fish",
      "connect_timeout= sslpassword=swordfish", "user=postgresql://me:swordfish@x",
      "options='-c jit=off password=swordfish'", "user=me;pass=swordfish",
    ])
    func noSlipInAConnectionStringShowsThePassword(pairs: String) throws {
      let port = try LoopbackPort()
      let error = try failure(
        of: PostgresConfiguration(url: "host=127.0.0.1 port=\(port.number) \(pairs)").open)
      #expect(error.problem.contains("connection string") && !"\(error)".contains("fish"))
    }

    @Test func aPasswordInTheUsersNameIsNotShown() throws {
      let url = try TestCluster.url + "?user=me%3Aswordfish"
      #expect(try !"\(failure(of: PostgresConfiguration(url: url).open))".contains("fish"))
    }

    @Test(arguments: [
      ("?sslmode=disable&pool_size=3", "parameter pool_size"), ("?schema=shop", "parameter schema"),
      ("?password=sword&fish=1", "after the password"),
    ])
    func anUnknownParameterIsNamed(query: String, words: String) throws {
      let error = try failure(of: PostgresConfiguration(url: TestCluster.url + query).open)
      #expect(error.problem.contains(words) && !"\(error)".contains("fish"), "\(error)")
    }

    @Test func anOldSQLiteIsNamed() throws {
      try SQLiteConnection.check(version: 3_035_000)
      let error = try failure { try SQLiteConnection.check(version: 3_034_001) }
      #expect(error.problem.contains("SQLite is 3.34.1"))
    }
  }
#endif
