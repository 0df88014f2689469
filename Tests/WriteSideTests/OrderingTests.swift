import SwiftData
import SwiftDataWritable
import TestSupport
import Testing

struct OrderingTests {
  /// Keys before, the move, and keys after in the books' first order.
  static let moves: [(keys: [Int], from: Int, to: Int, result: [Int])] = [
    ([10, 20, 30, 40], 0, 3, [30, 10, 20, 40]),
    ([0, 0, 10, 20], 3, 2, [0, 0, 20, 10]),
    ([0, 0, 0, 0], 3, 0, [0, 0, 0, -1]),
    ([0, 0, 0, 0], 0, 4, [1, 0, 0, 0]),
    ([0, 0, 0, 0, 0], 0, 2, [0, -1, 0, 0, 0]),
    ([0, 10, 10, 20], 0, 2, [0, -1, 10, 20]),
    ([0, 10, 10, 20], 1, 3, [0, 15, 10, 20]),
    ([.max, .max, .max], 0, 3, [.max, .max - 2, .max - 1]),
    ([.min, .min, .max], 1, 0, [-1, .min, .max]),
    ([0, 0, 0], 1, 2, [0, 0, 0]),
  ]

  @Test(arguments: Backend.bothModes)
  func aMoveWritesAsFewKeysAsItCan(on backend: Backend) throws {
    let library = try Library(backend)
    for move in Self.moves {
      try library.restock(ranks: move.keys)
      let books = try library.ranked(autosave: false)
      books.move(IndexSet(integer: move.from), move.to)
      #expect(books.value.map(\.rank) == move.result, "\(move)")
      #expect(books.value.map(\.hasChanges) == zip(move.keys, move.result).map(!=), "\(move)")
    }
  }

  @Test(arguments: Backend.bothModes)
  func newFloatingPointAndDateKeysAreRound(on backend: Backend) throws {
    let library = try Library(backend)
    let start = try library.books()[0].date
    try library.companion(by: \.date, sort: SortDescriptor(\.date)).move([0], 3)
    try library.companion(by: \.weight, sort: SortDescriptor(\.weight)).move([0], 3)
    try library.companion(by: \.weight, sort: SortDescriptor(\.weight))
      .insert(Book("n", rank: 9), at: 2)
    #expect(try library.books().map(\.weight) == [1, 0, 0, 0.5])
    #expect(try library.books().map { $0.date.timeIntervalSince(start) } == [1, 0, 0, 0])
  }

  @Test(arguments: Backend.bothModes)
  func aNewModelKeepsAKeyThatFits(on backend: Backend) throws {
    let library = try Library(backend)
    try library.ranked().insert(Book("n", rank: 50), at: 3)
    #expect(try library.books().map(\.rank) == [0, 1, 2, 50])
  }

  @Test(arguments: Backend.bothModes)
  func aSecondMoveStillMeansTheSnapshot(on backend: Backend) throws {
    let library = try Library(backend)
    let books = try library.ranked()
    books.move([0], 3)
    books.move([2], 0)
    #expect(try library.saved() == "cab")
  }

  @Test(arguments: Backend.bothModes, [[0, 0, 0, 0], [0, 1, 2, 3]])
  func theLastMoveOfASnapshotDecidesItsWholeOrder(on backend: Backend, ranks: [Int]) throws {
    let library = try Library(backend, ranks: ranks)
    let books = try library.ranked()
    books.move([0], 4)
    books.move([1], 0)
    #expect(try library.saved() == "bacd")
  }

  @Test(arguments: Backend.bothModes)
  func anInsertKeepsAnEarlierMoveOfTheSameSnapshot(on backend: Backend) throws {
    let library = try Library(backend)
    let books = try library.ranked()
    books.move([0], 3)
    books.insert(Book("n"), at: 2)
    #expect(try library.saved() == "bnca")
  }

  @Test(arguments: Backend.bothModes)
  func insertsIntoOneSnapshotMakeRoomForEachOther(on backend: Backend) throws {
    let library = try Library(backend)
    let books = try library.ranked()
    for (title, offset) in [("x", 1), ("y", 2), ("z", 1), ("v", 3), ("w", 3)] {
      books.insert(Book(title), at: offset)
    }
    #expect(try library.saved() == "axzbycvw")
    #expect(try Set(library.books().map(\.rank)).count == 8)
  }

  /// Apple's framework may trap if it does.
  @Test(arguments: Backend.bothModes, [false, true])
  func aMoveDoesNotTouchADeletedModel(on backend: Backend, autosave: Bool) throws {
    let library = try Library(backend)
    let books = try library.ranked(autosave: autosave)
    books.remove([1])
    books.move([0], 3)
    #expect(try library.books().map { "\($0.title)\($0.rank)" } == ["c0", "a2"])
  }

  @Test(arguments: Backend.bothModes, [SortOrder.forward, .reverse])
  func notANumberSortsAsTheGreatestKeyAndIsReplaced(on backend: Backend, order: SortOrder) throws {
    let library = try Library(backend)
    let shelf = Shelf()
    library.context.insert(shelf)
    shelf.books = try library.books()
    for (book, weight) in zip(shelf.books, [3, .nan, 1]) { book.weight = weight }
    let books = WritableModel(value: shelf, context: library.context, autosave: true).books
      .ordered(by: \.weight, order: order)
    #expect(books.value.titles == (order == .forward ? "cab" : "bac"))

    books.move([2], 0)
    let saved = try library.saved(by: SortDescriptor(\.weight, order: order))
    #expect(saved == (order == .forward ? "bca" : "cba"))
    #expect(shelf.books.allSatisfy { $0.weight.isFinite })
  }

  @Test(arguments: Backend.bothModes)
  func aKeyThatIsReachedThroughAProtocolIsWritten(on backend: Backend) throws {
    func rotate<Model: PersistentModel & Ranked>(_ models: [Model], in context: ModelContext) throws
    {
      try KeyPathThrowsWritableModelCollection(
        value: models, context: context, autosave: true, mutableBy: \.rank
      ).move(fromOffsets: [0], toOffset: 3)
    }
    let library = try Library(backend)
    try rotate(library.books(), in: library.context)
    #expect(try library.saved() == "bca")
  }

  @Test(arguments: Backend.bothModes)
  func otherKeyTypesMoveIfDistinctAndOtherwiseSayWhyNot(on backend: Backend) throws {
    let library = try Library(backend)
    let byCode = SortDescriptor(\Book.code)
    try library.companion(by: \.code, sort: byCode).move([0], 3)
    #expect(library.shortfalls == [.cannotMakeKeys(type: "String")])
    #expect(try library.saved(by: byCode) == "abc")

    for book in try library.books() { book.code = book.title }
    try library.companion(by: \.code, sort: byCode).move([0], 3)
    #expect(try library.saved(by: byCode) == "bca")
  }

  @Test(arguments: Backend.bothModes)
  func aKeyTypeThatIsTooSmallIsReported(on backend: Backend) throws {
    let library = try Library(backend, ranks: [])
    for byte in UInt8.min...UInt8.max {
      let book = Book("b")
      book.byte = byte
      library.context.insert(book)
    }
    let books = try library.companion(by: \.byte, sort: SortDescriptor(\.byte))
    books.insert(Book("n"), at: 9)
    #expect(library.shortfalls == [.noRoomForKeys(count: 257)])
    #expect(books.value.map(\.byte) == Array(0...255))
    #expect(try library.saved().count == 257)
  }

  @Test(arguments: Backend.bothModes, [SortOrder.forward, .reverse])
  func anOrderedRelationshipLeavesNoTies(on backend: Backend, order: SortOrder) throws {
    let library = try Library(backend)
    let book = try library.firstBook()
    book.tags.append(contentsOf: [Tag("w"), Tag("x")])
    let tags = book.tags.ordered(by: \.position, order: order)
    let tied = tags.value.map(\.name)
    tags.append(Tag("y"))
    tags.append(Tag("z"))
    book.tags.ordered(by: \.position, order: order).move([0], 4)
    book.tags.ordered(by: \.position, order: order).remove(atOffsets: [1])

    // Apple's framework may hand the array back in any order.
    book.value.tags.reverse()
    #expect(
      book.tags.ordered(by: \.position, order: order).value.map(\.name) == [tied[1], "z", tied[0]])
    #expect(Set(book.value.tags.map(\.position)).count == 3)
    #expect(library.reported.isEmpty)
  }

  @Test(arguments: Backend.bothModes)
  func tiedMembersKeepTheSnapshotsOrderThoughTheArrayIsShuffled(on backend: Backend) throws {
    let book = try Library(backend).firstBook()
    book.tags.append(contentsOf: ["x", "y", "z"].map { Tag($0) })
    let tags = book.tags.ordered(by: \.position)
    var expected = tags.value.map(\.name)
    book.value.tags.reverse()
    tags.insert(Tag("n"), at: 2)
    expected.insert("n", at: 2)
    #expect(book.tags.ordered(by: \.position).value.map(\.name) == expected)
  }

  @Test(arguments: Backend.bothModes, 0..<12)
  func anyRunOfMovesAndInsertsReopensInAnArraysOrder(on backend: Backend, seed: Int) throws {
    let order: SortOrder = seed % 2 == 0 ? .forward : .reverse
    var random = SeededGenerator(seed: seed)
    let huge = Double.greatestFiniteMagnitude
    let numbers = [0, -0.0, 1, 1.0.nextUp, 1e300, huge, -huge, .infinity, .leastNonzeroMagnitude]
    let library = try Library(backend)
    try run(library, \.rank, keys: [0, 1, 2, 7, .max, .max - 1, .min], order, &random)
    try run(library, \.byte, keys: [0, 1, 128, 254, 255], order, &random)
    try run(library, \.weight, keys: numbers, order, &random)
    try run(
      library, \.date, keys: [.distantPast, .distantFuture, Date(timeIntervalSince1970: 0)], order,
      &random)
  }

  private func run<Key: Comparable>(
    _ library: Library, _ key: any ReferenceWritableKeyPath<Book, Key> & Sendable, keys: [Key],
    _ order: SortOrder, _ random: inout SeededGenerator
  ) throws {
    let sort = SortDescriptor(key, order: order)
    let keys = keys.shuffled(using: &random).prefix(.random(in: 1...4, using: &random))
    try library.restock(ranks: Array(repeating: 0, count: .random(in: 0...9, using: &random)))
    for book in try library.books() { book[keyPath: key] = random.pick(keys) }
    var expected = try library.books(by: sort).map(\.title)

    for step in 0..<15 {
      let books = try library.companion(by: key, sort: sort, order: order, autosave: step % 3 == 2)
      let offset = Int.random(in: 0...expected.count, using: &random)
      if Int.random(in: 0..<3, using: &random) == 0 {
        books.insert(Book("\(step)"), at: offset)
        expected.insert("\(step)", at: offset)
      } else {
        let source = IndexSet(expected.indices.shuffled(using: &random).prefix(1 + step % 2))
        books.move(fromOffsets: source, toOffset: offset)
        expected.move(fromOffsets: source, toOffset: offset)
      }
    }
    let reopened = try library.store.context(Book.self, Shelf.self, Vault.self)
    #expect(try library.books(by: sort, in: reopened).map(\.title) == expected, "\(keys)")
    #expect(library.reported.isEmpty)
  }
}
