import SwiftData
import SwiftDataWritable
import TestSupport
import Testing

struct ChainTests {
  @Test(arguments: Backend.bothModes)
  func everyLinkHandsTheRootToTheTransaction(on backend: Backend) throws {
    let library = try Library(backend)
    var roots: [String] = []
    let books = WritableModelCollection(
      value: try library.books(), context: library.context, autosave: true,
      transaction: WritableTransaction { context, books, mutation in
        roots.append(books.titles)
        try mutation()
        try context.save()
      })
    books[1].tags.append(Tag("x"))
    #expect(books[1].tags[0].folder == nil)
    books[1].tags[0].notes.append(Note("draft"))
    try books[1].tags[0].notes[0].write { note, _ in note.text = "final" }
    try books[1].tags[0].write { tag, _ in tag.folder = Folder("old") }
    try books[1].tags[0].folder?.write { folder, _ in folder.name = "new" }

    #expect(roots == ["b", "b", "b", "b", "b"])
    let context = ModelContext(library.container)
    let tag = try #require(try library.books(in: context)[1].tags.first)
    #expect(tag.notes.map(\.text) == ["final"])
    #expect(tag.folder?.name == "new")
  }

  @Test(arguments: Backend.bothModes)
  func anOptionalArrayProjectsLikeAPlainOne(on backend: Backend) throws {
    let book = try Library(backend).firstBook()
    #expect(book.notes.value.isEmpty)
    book.notes.append(contentsOf: [Note("one"), Note("two")])
    let second = book.notes.value[1]
    book.notes.remove(IndexSet(integer: 0))
    #expect(book.value.notes == [second])
    // Leaving a relationship does not delete a model.
    #expect(try book.context.fetchCount(FetchDescriptor<Note>()) == 2)
  }

  @Test(arguments: Backend.bothModes)
  func offsetsMeanTheSnapshotAndWriteSeesTheMembers(on backend: Backend) throws {
    let book = try Library(backend).firstBook()
    book.tags.append(contentsOf: ["x", "y", "z"].map { Tag($0) })
    let (tags, before) = (book.tags, book.value.tags)
    tags.remove(atOffsets: [0])
    tags.remove(atOffsets: [1])
    #expect(tags.value == before)
    #expect(try tags.write { members, _ in members } == [before[2]])
  }

  @Test(arguments: Backend.bothModes)
  func offsetsOutOfRangeAreSkippedAndReported(on backend: Backend) throws {
    let library = try Library(backend, ranks: [0, 1, 2, 3])
    try library.ranked().remove(atOffsets: [0, 7])
    try library.ranked().move(fromOffsets: [0, 5], toOffset: 3)
    try library.ranked().move(fromOffsets: [0], toOffset: 4)
    try library.ranked().insert(Book("n"), at: -1)
    #expect(try library.saved() == "ncdb")
    #expect(
      library.shortfalls == [
        .offsetsOutOfRange([7], count: 4), .offsetsOutOfRange([5], count: 3),
        .offsetsOutOfRange([4], count: 3), .offsetsOutOfRange([-1], count: 3),
      ])
  }

  @Test(arguments: Backend.bothModes)
  func aThrowingCompanionThrowsForAnOffsetOnceTheRestIsSaved(on backend: Backend) throws {
    let library = try Library(backend)
    let books = ThrowsWritableModelCollection(
      value: try library.books().dropFirst(), context: library.context, autosave: true)
    #expect(throws: WritableModelError.offsetsOutOfRange([2], count: 2)) {
      try books.remove(atOffsets: [0, 2])
    }
    #expect(try library.saved() == "ac")
  }

  @Test(arguments: Backend.bothModes)
  func anExplicitContextWins(on backend: Backend) throws {
    let library = try Library(backend)
    let other = ModelContext(library.container)
    let book = WritableModel(value: try library.books()[0], context: other)
    #expect(try book.tags.write { $0 } === other)
  }

  @Test(arguments: Backend.bothModes)
  func aRelationshipsCompanionCanBeMadeDirectly(on backend: Backend) throws {
    let library = try Library(backend)
    let book = try library.books()[0]
    WritableRelationshipCollection(owner: book, keyPath: \.tags, context: library.context)
      .append(contentsOf: [Tag("x"), Tag("y")])
    try ThrowsWritableRelationshipCollection(
      owner: book, keyPath: \.tags, context: library.context, autosave: true
    ).remove(atOffsets: [0])
    #expect(book.tags.map(\.name) == ["y"])
    #expect(!library.context.hasChanges)
  }

  @ModelActor
  actor Importer {
    func add(_ title: String) throws {
      try ThrowsWritableModelCollection(value: [Book](), context: modelContext, autosave: true)
        .append(Book(title, rank: 9))
    }
  }

  @Test(arguments: Backend.bothModes)
  func aModelActorWritesThroughItsOwnContext(on backend: Backend) async throws {
    let library = try Library(backend)
    try await Importer(modelContainer: library.container).add("n")
    #expect(try library.saved() == "abcn")
  }
}
