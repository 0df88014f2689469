#if Postgres
  import Foundation
  import Quire
  import QuirePostgres
  import SwiftData
  import TestSupport
  import Testing

  /// Searches and localized sorts stay in SQL, and give what Swift gives.
  @Suite struct TextTests {
    private static let ascii = (0x20...0x7E).map { String(Unicode.Scalar($0)) }
    private static let close = [
      "a", "A", "b", "e", "E", "k", "ss", " ", "-", "1", "2", "9", "10", "0",
    ]
    private static let awkward = [
      "\u{E9}", "e\u{301}", "\u{301}", "É", "ß", "\u{212A}", "ı", "İ", "ﬁ", "Ａ", "한",
      "\u{1112}\u{1161}", "\r", "\n",
      "\t", "\u{1}", "\u{AD}", "👩", "\u{200D}", "🇫", "٣", "я", "中", "\\", "%", "_",
    ]

    /// Among some of those, such as "ß", Foundation's comparisons run in circles.
    private static let orderly = ["\u{E9}", "e\u{301}", "É", "я", "中", "한", "👩", "\n"]

    private func store(_ texts: [String]) throws -> (ModelContext, Collector<LogEntry>) {
      let container = try PostgresConfiguration.newSchema().open()
      let context = container.manualContext()
      for (number, text) in texts.enumerated() { context.insert(Entry(text, number)) }
      try context.save()
      return (container.manualContext(), container.recordLog())
    }

    private func texts(_ count: Int, from parts: [String], _ random: inout SeededGenerator)
      -> [String]
    {
      (0..<count).map { _ in (0..<random.pick(0...5)).map { _ in random.pick(parts) }.joined() }
    }

    @Test func searchesAgreeWithSwift() throws {
      var random = SeededGenerator(seed: 1)
      let parts = Self.close + Self.awkward
      let (context, log) = try store(
        texts(400, from: parts, &random) + texts(200, from: Self.ascii + ["\u{1}", "\t"], &random))
      let all = try context.all(Entry.self)
      for part in parts + [""] + (0..<30).map({ _ in random.pick(parts) + random.pick(parts) })
        + Self.ascii
      {
        let predicates: [Predicate<Entry>] = [
          #Predicate { $0.text.contains(part) }, #Predicate { !$0.text.starts(with: part) },
          #Predicate { $0.number > 9 && $0.text.localizedStandardContains(part) },
        ]
        for predicate in predicates {
          #expect(
            try context.all(Entry.self, predicate).map(\.number)
              == all.filter(predicate).map(\.number),
            "\(predicate)")
        }
      }
      #expect(!log.values.contains { $0.kind == .memoryFallback })
    }

    @Test(arguments: [String.StandardComparator.localizedStandard, .localized], 0..<3)
    func sortsAgreeWithSwift(comparator: String.StandardComparator, alphabet: Int) throws {
      var random = SeededGenerator(seed: alphabet)
      let parts = [Self.ascii, Self.close, Self.close + Self.orderly][alphabet]
      let stored = texts(1000, from: parts, &random)
      let (context, log) = try store(stored)
      let memory = try TestStore().context(Entry.self)
      for (number, text) in stored.enumerated() { memory.insert(Entry(text, number)) }
      for order in [SortOrder.forward, .reverse] {
        var descriptor = FetchDescriptor<Entry>(
          sortBy: [SortDescriptor(\.text, comparator: comparator, order: order)])
        let expected = try memory.fetch(descriptor).map(\.number)
        let found = try context.fetch(descriptor).map(\.number)
        let slip = zip(found, expected).first { $0 != $1 }.map { [stored[$0], stored[$1]] }
        #expect(slip == nil && found.count == expected.count)
        (descriptor.fetchOffset, descriptor.fetchLimit) = (200, 20)
        #expect(try context.fetch(descriptor).map(\.number) == Array(expected[200..<220]))
      }
      #expect(!log.values.contains { $0.kind == .memoryFallback })
    }
  }
#endif
