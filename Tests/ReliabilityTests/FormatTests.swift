import Foundation
import Quire
import StoreWorker
import TestSupport
import Testing

extension Reliability {
  /// If one of these fails, the change would strand the stores that people have.
  @Suite struct Format {
    @Test(arguments: Backend.all, 1...2)
    func everyValueIsRead(on backend: Backend, format: Int) throws {
      let store = try backend.sample(format: format)
      let expected = (0..<3).map { FormatSample.Values(row: $0, withNul: backend.isSQLite) }
      for allowsSave in [false, true] {
        let rows = try store.open(allowsSave: allowsSave).manualContext().all(
          FormatSample.Values.self)
        #expect(rows.map(\.spelledOut) == expected.map(\.spelledOut))
      }
    }

    @Test(arguments: Backend.all, 1...2)
    func everyRelationshipIsRead(on backend: Backend, format: Int) throws {
      let context = try backend.sample(format: format).open(allowsSave: true).manualContext()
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

    @Test(arguments: Backend.all, 1...2)
    func anIdentifierThatWasKeptStillResolves(on backend: Backend, format: Int) throws {
      let store = try backend.sample(format: format)
      let name = try store.identifier()
      let json = #"{"store": "\#(name)", "entity": "Author", "key": 2}"#
      let identifier = try JSONDecoder().decode(PersistentIdentifier.self, from: Data(json.utf8))
      let context = try store.open(allowsSave: true).manualContext()
      #expect((context.model(for: identifier) as? FormatSample.Author)?.name == "Ben")
    }

    @Test(arguments: Backend.all, 1...2)
    func itsIndexesFindOtherSpellings(on backend: Backend, format: Int) throws {
      let context = try backend.sample(format: format).open(allowsSave: true).manualContext()
      let found = try context.all(
        FormatSample.Values.self, #Predicate { $0.name == "th\u{E9}" || $0.name == "cafe\u{301}" })
      #expect(found.map(\.constant) == [2, 3])
    }

    @Test(arguments: Backend.all)
    func itIsUpgradedOnceAndOnlyByAWriter(on backend: Backend) throws {
      let store = try backend.sample(format: 1)
      let (before, contents) = (try store.snapshot(), try store.contents())
      _ = try store.open(allowsSave: false)
      _ = try store.openWithoutMigrating()
      #expect(try store.snapshot() == before && store.format() == "1")
      _ = try store.open(allowsSave: true)
      // Only the history changes, and on a server the counters, which become sequences.
      let changed =
        ["quire_changes"] + (backend.isSQLite ? [] : ["quire_counter", "quire_store REPLICA"])
      func others(_ parts: [String]) -> [String] {
        parts.filter { part in !changed.contains(where: part.contains) }
      }
      #expect(try others(store.contents()) == others(contents) && store.format() == "2")
      let upgraded = try store.snapshot()
      _ = try store.open(allowsSave: true)
      #expect(try store.snapshot() == upgraded)
    }

    @Test(arguments: Backend.all)
    func itsHistoryStartsAtTheUpgrade(on backend: Backend) throws {
      let (store, descriptor) = (
        try backend.sample(format: 1), HistoryDescriptor<DefaultHistoryTransaction>()
      )
      let reader = try store.open(allowsSave: false).manualContext()
      let authors = try reader.all(FormatSample.Author.self)
      #expect(throws: StoreError.self) { try reader.fetchHistory(descriptor) }
      // One that may not migrate goes on saving in format 1.
      for container in [store.openWithoutMigrating, { try store.open(allowsSave: true) }] {
        guard let context = try container()?.manualContext() else { continue }
        try context.all(FormatSample.Author.self)[0].name += "!"
        try context.save()
        #expect(
          try reader.all(FormatSample.Author.self)[0].name
            == context.all(FormatSample.Author.self)[0].name)
      }
      #expect(
        try reader.fetchHistory(descriptor).flatMap(\.changes).map(\.changedPersistentIdentifier)
          == [authors[0].id])
    }

    @Test(arguments: Backend.all)
    func aKeptHistoryIsReadAndGoesOn(on backend: Backend) throws {
      func changes(in context: ModelContext) throws -> [[String]] {
        try context.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>())
          .map { $0.changes.map(\.changedPersistentIdentifier.entityName).sorted() }
      }
      let fresh = try backend.emptyStore().open(allowsSave: true).manualContext()
      try FormatSample.write(to: fresh, withNul: backend.isSQLite)
      let store = try backend.sample(format: 2)
      let kept = try store.open(allowsSave: true).manualContext()
      kept.delete(try kept.all(FormatSample.Portrait.self)[1])
      try kept.save()
      #expect(try changes(in: kept) == changes(in: fresh) + [["Author", "Portrait"]])
    }

    /// An upgraded store must be as a new one is.
    @Test(arguments: Backend.all)
    func aNewStoreIsWrittenTheSameWay(on backend: Backend) throws {
      let fresh = try backend.emptyStore()
      let context = try fresh.open(allowsSave: true).manualContext()
      try FormatSample.write(to: context, withNul: backend.isSQLite)
      let upgraded = try backend.sample(format: 1)
      _ = try upgraded.open(allowsSave: true)
      // Only the room between list positions is new. SQLite's contents have their digits in hexadecimal.
      func spellings(_ number: Int) -> [String] {
        ["\(number)", "integer" + "\(number)".utf8.map { String($0, radix: 16) }.joined()]
      }
      let dense = try fresh.contents().map { part in
        if part.hasPrefix("CREATE SEQUENCE") { return part }
        return (1...13).reversed().flatMap { zip(spellings($0 << 20), spellings($0)) }.reduce(part)
        {
          $0.replacing($1.0, with: $1.1)
        }
      }
      let differences = try Array(dense.difference(from: upgraded.contents()))
      #expect(differences == [])
    }
  }
}
