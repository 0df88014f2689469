import SwiftData
import SwiftDataWritable
import TestSupport
import Testing

/// Every operation of every companion, under each policy, with a save that works and one that fails.
struct PolicyTests {
  /// A mutation of books "abc", the first of which has tags "xy".
  struct Operation: Sendable, CustomTestStringConvertible {
    let testDescription: String
    /// The books, and the tags of "a", afterwards.
    let result: String
    /// The books that the transaction receives.
    let affected: String
    let run: @Sendable (Companions) throws -> Void

    init(
      _ name: String, gives result: String, affects affected: String,
      _ run: @escaping @Sendable (Companions) throws -> Void
    ) {
      (testDescription, self.result, self.affected, self.run) = (name, result, affected, run)
    }
  }

  static let operations: [Operation] = [
    Operation("append", gives: "abcn xy", affects: "n") { try $0.query.append(Book("n", rank: 9)) },
    Operation("insert", gives: "abcn xy", affects: "n") { try $0.query.insert(Book("n", rank: 9)) },
    Operation("append many", gives: "abcmn xy", affects: "mn") {
      try $0.query.append(contentsOf: [Book("m", rank: 8), Book("n", rank: 9)])
    },
    Operation("delete", gives: "ac xy", affects: "b") { try $0.query.delete($0.query.value[1]) },
    Operation("delete all", gives: " ", affects: "abc") { try $0.query.deleteAll() },
    Operation("remove", gives: "a xy", affects: "bc") { try $0.query.remove(atOffsets: [1, 2]) },
    Operation("write to a query", gives: "abn xy", affects: "abc") {
      try $0.query.write { books, _ in books[2].title = "n" }
    },
    Operation("write to a row", gives: "anc xy", affects: "b") {
      try $0.secondRow.write { book, _ in book.title = "n" }
    },
    Operation("move", gives: "bca xy", affects: "abc") {
      try $0.ranked.move(fromOffsets: [0], toOffset: 3)
    },
    Operation("place", gives: "anbc xy", affects: "n") { try $0.ranked.insert(Book("n"), at: 1) },
    Operation("write to a model", gives: "abcn xy", affects: "a") {
      try $0.book.write { context in context.insert(Book("n", rank: 9)) }
    },
    Operation("link", gives: "abc xyz", affects: "a") { try $0.tags.append(Tag("z", position: 9)) },
    Operation("unlink", gives: "abc y", affects: "a") {
      try $0.tags.remove($0.orderedTags.value[0])
    },
    Operation("unlink at", gives: "abc x", affects: "a") {
      try $0.tags.remove(atOffsets: [$0.tags.value[0].name == "y" ? 0 : 1])
    },
    Operation("unlink all", gives: "abc ", affects: "a") { try $0.tags.removeAll() },
    Operation("write to members", gives: "abc zy", affects: "a") {
      try $0.tags.write { tags, _ in tags.first { $0.name == "x" }?.name = "z" }
    },
    Operation("write to a member", gives: "abc zy", affects: "a") {
      try $0.firstTag.write { tag, _ in tag.name = "z" }
    },
    Operation("move members", gives: "abc yx", affects: "a") {
      try $0.orderedTags.move(fromOffsets: [1], toOffset: 0)
    },
    Operation("place a member", gives: "abc xzy", affects: "a") {
      try $0.orderedTags.insert(Tag("z"), at: 1)
    },
  ]

  @Test(arguments: Backend.bothModes, operations)
  func eachPolicyIsFollowed(on backend: Backend, operation: Operation) throws {
    let library = try Library(backend)
    for bits in 0..<16 {
      let (autosave, throwing) = (bits & 1 != 0, bits & 2 != 0)
      let (hasTransaction, saveFails) = (bits & 4 != 0, bits & 8 != 0)
      let policy: Comment =
        "autosave \(autosave), throws \(throwing), transaction \(hasTransaction), fails \(saveFails)"
      try stock(library)
      let repair = saveFails ? try library.context.breakSaves() : {}

      var received: [String] = []
      let transaction = WritableTransaction<[Book]> { context, books, mutation in
        received.append(books.titles)
        try mutation()
        try mutation()
        try context.save()
      }
      let companions = try makeCompanions(
        of: library, autosave: autosave, throwing: throwing,
        transaction: hasTransaction ? transaction : nil)
      let threw = (try? operation.run(companions)) == nil

      let failed = autosave && saveFails
      #expect(threw == (failed && throwing), policy)
      #expect(library.reported.count == (failed && !throwing ? 1 : 0), policy)
      #expect(received == (autosave && hasTransaction ? [operation.affected] : []), policy)
      #expect(try saved(library) == (autosave && !saveFails ? operation.result : "abc xy"), policy)

      // Whatever was not saved is still pending.
      if saveFails { #expect(throws: (any Error).self, policy) { try companions.query.save() } }
      repair()
      try companions.book.save()
      #expect(try saved(library) == operation.result, policy)
    }
  }

  @Test(arguments: Backend.bothModes, operations)
  func aRejectionChangesNothingAndIsSeen(on backend: Backend, operation: Operation) throws {
    let library = try Library(backend)
    for throwing in [false, true] {
      try stock(library)
      let companions = try makeCompanions(
        of: library, autosave: true, throwing: throwing,
        transaction: WritableTransaction { _, _, _ in throw Rejected() })
      let threw = (try? operation.run(companions)) == nil
      #expect(threw == (throwing || operation.testDescription.hasPrefix("write")))
      #expect(library.reported.map { $0 is Rejected } == (threw ? [] : [true]))
      #expect(!library.context.hasChanges)
    }
  }

  @Test(arguments: Backend.bothModes)
  func anOrdinaryWriteReturnsItsResultThoughTheSaveFails(on backend: Backend) throws {
    let library = try Library(backend)
    _ = try library.context.breakSaves()
    #expect(try library.firstBook().write { book, _ in book.title } == "a")
    #expect(library.reported.count == 1)
  }

  @Test(arguments: Backend.bothModes)
  func anErrorFromTheBodyIsThrownEvenIfTheTransactionSwallowsIt(on backend: Backend) throws {
    let library = try Library(backend)
    let careless = WritableTransaction<Book> { _, _, mutation in try? mutation() }
    for transaction in [nil, careless] {
      let book = WritableModel(
        value: try library.books()[0], context: library.context, autosave: true,
        transaction: transaction)
      #expect(throws: Rejected.self) {
        try book.write { book, _ in
          book.title = "n"
          throw Rejected()
        }
      }
      #expect(try library.saved() == "abc")
    }
  }

  @Test func aTransactionThatSkipsItsMutationTraps() async {
    await #expect(processExitsWith: .failure) {
      let container = try! ModelContainer(
        for: Folder.self, configurations: ModelConfiguration(isStoredInMemoryOnly: true))
      let folder = WritableModel(
        value: Folder("f"), context: ModelContext(container), autosave: true,
        transaction: WritableTransaction { _, _, _ in })
      _ = try? folder.write { _ in }
    }
  }

  private func stock(_ library: Library) throws {
    try library.restock(ranks: [0, 1, 2])
    try library.books()[0].tags = [Tag("x", position: 0), Tag("y", position: 1)]
    try library.context.save()
  }

  private func saved(_ library: Library) throws -> String {
    let context = ModelContext(library.container)
    let books = try library.books(in: context)
    let tags = books.flatMap(\.tags).sorted { $0.position < $1.position }
    return withExtendedLifetime(context) { books.titles + " " + tags.map(\.name).joined() }
  }

  private func makeCompanions(
    of library: Library, autosave: Bool, throwing: Bool, transaction: WritableTransaction<[Book]>?
  ) throws -> Companions {
    let (books, context) = (try library.books(), library.context)
    let single = transaction.map { transaction in
      WritableTransaction<Book> { try transaction(context: $0, value: [$1], $2) }
    }
    if throwing {
      let query = ThrowsWritableModelCollection(
        value: books, context: context, autosave: autosave, transaction: transaction,
        onError: library.report)
      let book = ThrowsWritableModel(
        value: books[0], context: context, autosave: autosave, transaction: single,
        onError: library.report)
      return Companions(
        query: query,
        ranked: KeyPathThrowsWritableModelCollection(
          value: books, context: context, autosave: autosave, transaction: transaction,
          mutableBy: \.rank, onError: library.report),
        book: book, secondRow: query[1], tags: book.tags,
        firstTag: book.tags.ordered(by: \.position)[0],
        orderedTags: book.tags.ordered(by: \.position))
    }
    let query = WritableModelCollection(
      value: books, context: context, autosave: autosave, transaction: transaction,
      onError: library.report)
    let book = WritableModel(
      value: books[0], context: context, autosave: autosave, transaction: single,
      onError: library.report)
    return Companions(
      query: query,
      ranked: KeyPathWritableModelCollection(
        value: books, context: context, autosave: autosave, transaction: transaction,
        mutableBy: \.rank, onError: library.report),
      book: book, secondRow: query[1], tags: book.tags,
      firstTag: book.tags.ordered(by: \.position)[0],
      orderedTags: book.tags.ordered(by: \.position))
  }
}

/// One companion of each kind, all with the same policy.
struct Companions {
  let query: any QueryCompanion<[Book]>
  let ranked: any ReorderableCompanion<[Book]>
  let book: any WritableCompanion<Book>
  let secondRow: any WritableCompanion<Book>
  let tags: any RelationshipCompanion<[Tag]>
  let firstTag: any WritableCompanion<Tag>
  let orderedTags: any ReorderableCompanion<[Tag]>
}
