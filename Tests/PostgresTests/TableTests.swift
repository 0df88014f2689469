#if Postgres
  import Foundation
  import Quire
  import QuirePostgres
  import SwiftData
  import TestSupport
  import Testing

  @Model private final class Shelf {
    @Attribute(.unique) var label: String
    @Relationship(inverse: \Volume.shelf) var volumes: [Volume] = []
    var favourites: [Entry] = []
    init(_ label: String) { self.label = label }
  }

  @Model private final class Volume {
    var id = UUID()
    var isRead = true
    var serial = UInt64.max
    var weight = -0.0
    var price = Decimal(string: "-0.00120")!
    var date = Date()
    var cover = Data([0, 1])
    var tags = ["a"]
    var shelf: Shelf?
    init() {}

    var summary: String {
      "\(id) \(isRead) \(serial) \(weight) \(price) \(date.timeIntervalSince1970) \(Array(cover)) \(tags)"
    }
  }

  @Suite struct TableTests {
    private func shelves(in configuration: PostgresConfiguration) throws -> ModelContext {
      try ModelContainer(for: Shelf.self, configurations: configuration).manualContext()
    }

    @Test func tablesHaveNativeTypesForeignKeysAndIndexes() throws {
      let configuration = try PostgresConfiguration.newSchema()
      try shelves(in: configuration).store(Volume())
      let console = try Console(configuration)
      #expect(
        try console.run(
          """
          SELECT attname || ' ' || format_type(atttypid, atttypmod) FROM pg_attribute \
          WHERE attrelid = '"Volume"'::regclass AND attnum > 0 ORDER BY attnum
          """) == [
            "quire_id bigint", "id uuid", "isRead boolean", "serial numeric(20,0)",
            "weight double precision", "price numeric", "date double precision", "cover bytea",
            "tags text", "shelf bigint", "shelf_position bigint",
          ])
      #expect(
        try console.run(
          #"SELECT concat_ws(' ', serial, weight, price, tags::jsonb->>0) FROM "Volume""#)
          == ["18446744073709551615 -0 -0.0012 a"])
      #expect(
        try failure { try console.run(#"UPDATE "Volume" SET shelf = 7"#) }.problem.contains(
          "foreign key"))

      let context = try shelves(in: configuration)
      let log = context.container.recordLog()
      _ = try context.all(Shelf.self, #Predicate { $0.label == "a" })
      let lookup = try #require(log.values.last).description.replacing("$1", with: "'a'")
      let plan = try console.run("EXPLAIN " + lookup).joined()
      #expect(plan.contains("Shelf_label_key"))
    }

    @Test func decimalsOfAnyScaleComeBack() throws {
      var random = SeededGenerator(seed: 1)
      let prices: [Decimal] =
        [.nan, 0, 10_000, .greatestFiniteMagnitude]
        + (0..<300).map { _ in
          let digits = (0...random.pick(0..<37)).map { _ in "\(random.pick(0...9))" }.joined()
          return Decimal(string: "\(random.pick(["", "-"]))\(digits)e\(random.pick(-100...80))")!
        }
      let configuration = try PostgresConfiguration.newSchema()
      let context = try shelves(in: configuration)
      for price in prices {
        let volume = Volume()
        volume.price = price
        context.insert(volume)
      }
      try context.save()
      let stored = try shelves(in: configuration).all(
        Volume.self, sortBy: [SortDescriptor(\.price)])
      #expect(stored.map(\.price) == prices.sorted())
    }

    @Test func whatPostgresCannotHoldIsAClearErrorAndWritesNothing() throws {
      let configuration = try PostgresConfiguration.newSchema()
      let (context, account) = (try configuration.context(), Account("a\0b"))
      #expect(
        try failure { try context.store(Entry("x", .max), account) }.code == .unsupportedValue)
      account.name = (0..<200).map { _ in UUID().uuidString }.joined()
      #expect(try failure(of: context.save).code == .limitExceeded && configuration.texts() == [])
      account.name = "a"
      try context.save()

      #expect(try context.all(Account.self, #Predicate { $0.name < "a\0" }) == [account])
      #expect(try context.all(Account.self, #Predicate { $0.name.contains("a\0") }) == [])
      let overflow = try failure { try context.all(Entry.self, #Predicate { $0.number + 1 > 0 }) }
      #expect(overflow.code == .limitExceeded)
    }

    @Test func aStoreIsCopiedFromSQLiteAndBackAgain() throws {
      let (file, configuration) = (try TestStore(), try PostgresConfiguration.newSchema())
      let (source, shelf) = (try file.context(Shelf.self), Shelf("e\u{301}"))
      let (volumes, entries) = (
        (0..<3).map { _ in Volume() }, [Entry("a"), Entry("b"), Entry("c")]
      )
      try source.store(
        shelf, volumes[0], volumes[1], volumes[2], entries[0], entries[1], entries[2])
      (shelf.volumes, shelf.favourites) = (volumes.reversed(), [entries[1], entries[0]])
      let retired = entries[2].id
      source.delete(entries[2])
      try source.save()

      try configuration.importStore(at: file.url)
      #expect(try failure { try configuration.importStore(at: file.url) }.code == .unsupported)
      var checking = configuration
      checking.migrates = false
      let (server, backup) = (try shelves(in: checking), try TestStore())
      try server.container.backUp(to: backup.url)

      for context in [server, try backup.context(Shelf.self)] {
        let copy = try #require(context.model(for: shelf.id) as? Shelf)
        #expect(copy.volumes.map(\.summary) == shelf.volumes.map(\.summary))
        #expect(copy.volumes[0].shelf === copy && copy.favourites.map(\.text) == ["b", "a"])
        let fresh = Entry("d")
        try context.store(fresh, Shelf("\u{E9}"))
        #expect(try fresh.id != retired && context.all(Shelf.self).count == 1)
      }
    }

    @Test func aCopyThatFailsLeavesNothing() throws {
      let (file, configuration) = (try TestStore(), try PostgresConfiguration.newSchema())
      #expect(try failure { try configuration.importStore(at: file.url) }.location == file.url.path)
      try file.context(Entry.self).store(Entry("fine"), Entry("a\0"))
      let error = try failure { try configuration.importStore(at: file.url) }
      #expect(error.code == .unsupportedValue && error.problem.contains("Row 2 of Entry"))
      #expect(try configuration.texts() == [])
    }
  }
#endif
