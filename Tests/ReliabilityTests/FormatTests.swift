import Foundation
import Quire
import StoreWorker
import TestSupport
import Testing

extension Reliability {
  /// If one of these fails, the change would strand the stores that people have.
  @Suite struct Format {
    let store: TestStore

    init() throws {
      store = try TestStore()
      let fixture = URL(filePath: #filePath).deletingLastPathComponent()
        .appending(path: "Fixtures/format-1.store")
      try Data(contentsOf: fixture).write(to: store.url)
    }

    @Test(arguments: [false, true])
    func everyValueIsRead(allowsSave: Bool) throws {
      let context = try store.open(FormatSample.schema, allowsSave: allowsSave).manualContext()
      let rows = try context.all(FormatSample.Values.self)
      #expect(rows.map(\.spelledOut) == (0..<3).map { FormatSample.Values(row: $0).spelledOut })
    }

    @Test func everyRelationshipIsRead() throws {
      let context = try store.open(FormatSample.schema).manualContext()
      let authors = try context.all(FormatSample.Author.self)
      #expect(authors.map(\.name) == ["Ada", "Ben", "Cy"])
      #expect(authors.map { $0.works.map(\.name) } == [["Second", "First"], [], []])
      #expect(authors.map(\.portrait?.name) == ["Ink", nil, nil])
      #expect(authors.map(\.teacher?.name) == [nil, "Ada", "Ada"])
      #expect(authors.map { $0.pupils?.map(\.name) } == [["Cy", "Ben"], [], []])
      #expect(authors.map(\.favourite?.name) == [nil, "Oil", nil])
      #expect(authors.map { $0.shelf.map(\.name) } == [[], ["Sky", "Sea"], []])
      let works = try context.all(FormatSample.Work.self)
      #expect(works.map(\.author.name) == ["Ada", "Ada"])
      #expect(works.map { $0.topics.map(\.name) } == [["Sky", "Sea"], ["Sky"]])
      let topics = try context.all(FormatSample.Topic.self)
      #expect(topics.map { $0.works.map(\.name) } == [["First"], ["Second", "First"]])
      #expect(try context.all(FormatSample.Portrait.self).map(\.sitter?.name) == [nil, "Ada"])
    }

    @Test func anIdentifierThatWasKeptStillResolves() throws {
      let name = try sql("SELECT identifier FROM quire_store", on: store.url)[0]
      let json = #"{"store": "\#(name)", "entity": "Author", "key": 2}"#
      let identifier = try JSONDecoder().decode(PersistentIdentifier.self, from: Data(json.utf8))
      let context = try store.open(FormatSample.schema).manualContext()
      #expect((context.model(for: identifier) as? FormatSample.Author)?.name == "Ben")
    }

    @Test func itsIndexesFindOtherSpellings() throws {
      let context = try store.open(FormatSample.schema).manualContext()
      let found = try context.all(
        FormatSample.Values.self, #Predicate { $0.name == "th\u{E9}" || $0.name == "cafe\u{301}" })
      #expect(found.map(\.constant) == [2, 3])
    }

    @Test func openingItMigratesNothing() throws {
      let before = try Data(contentsOf: store.url)
      _ = try store.open(FormatSample.schema)
      #expect(try Data(contentsOf: store.url) == before)
    }

    /// Older builds of a program go on reading what newer ones write.
    @Test func aNewStoreIsWrittenTheSameWay() throws {
      let fresh = try TestStore()
      try FormatSample.write(to: fresh.open(FormatSample.schema).manualContext())
      #expect(try contents(of: fresh) == contents(of: store))
    }

    /// Everything but the store's identifier and its change feed.
    private func contents(of store: TestStore) throws -> [String] {
      let tables = try sql(
        """
        SELECT name FROM sqlite_master WHERE type = 'table' \
        AND name NOT IN ('quire_store', 'quire_changes') ORDER BY name
        """, on: store.url)
      let queries = try tables.map { table in
        let columns = try sql("SELECT name FROM pragma_table_info('\(table)')", on: store.url)
        let row = columns.map { "typeof(\"\($0)\") || hex(\"\($0)\")" }.joined(separator: " || ")
        return "SELECT \(row) FROM \"\(table)\" ORDER BY 1"
      }
      let header = [
        "SELECT sql FROM sqlite_master ORDER BY name", "SELECT catalog FROM quire_store",
      ]
      return try (header + queries).flatMap { try sql($0, on: store.url) }
    }
  }
}
