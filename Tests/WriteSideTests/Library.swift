import Quire
import SwiftData
import SwiftDataWritable
import TestSupport
import Testing

/// Not bound to classes, so a key path through it is not a reference-writable one.
protocol Ranked {
  var rank: Int { get set }
}

@Model
final class Shelf {
  var books: [Book] = []

  init() {}
}

@Model
final class Book: Ranked {
  var title: String
  var rank: Int
  var weight: Double = 0
  var date: Date = Date(timeIntervalSinceReferenceDate: 800_000_000)
  var byte: UInt8 = 0
  var code: String = ""
  var isRead: Bool = false
  var year: Int?
  var tags: [Tag] = []
  var notes: [Note]?

  init(_ title: String, rank: Int = 0) {
    self.title = title
    self.rank = rank
  }
}

@Model
final class Tag {
  var name: String
  var position: Int
  var folder: Folder?
  var notes: [Note] = []

  init(_ name: String, position: Int = 0) {
    self.name = name
    self.position = position
  }
}

@Model
final class Note {
  var text: String

  init(_ text: String) { self.text = text }
}

@Model
final class Folder {
  var name: String

  init(_ name: String) { self.name = name }
}

/// Cannot be deleted while it holds a folder, which makes a save really fail.
@Model
final class Vault {
  @Relationship(deleteRule: .deny) var folders: [Folder] = []

  init() {}
}

struct Rejected: Error {}

/// A store with books titled "a", "b" and so on, and the errors that its companions report.
final class Library {
  let store: TestStore
  let container: ModelContainer
  let context: ModelContext
  var reported: [any Error] = []

  init(_ backend: Backend, ranks: [Int] = [0, 1, 2]) throws {
    store = try TestStore(backend)
    container = try store.open(Book.self, Shelf.self, Vault.self)
    context = container.manualContext()
    try restock(ranks: ranks)
  }

  func restock(ranks: [Int]) throws {
    context.rollback()
    try context.delete(model: Book.self)
    for _ in ranks { context.insert(Book("")) }
    try context.save()
    // Ties may come back in any order, so the titles follow the one that this store has chosen.
    for (book, (letter, rank)) in zip(try books(), zip("abcdefghijklmnopqrstuvwxyz", ranks)) {
      (book.title, book.rank) = (String(letter), rank)
    }
    try context.save()
    reported = []
  }

  var shortfalls: [WritableModelError?] { reported.map { $0 as? WritableModelError } }

  func report(_ error: any Error) { reported.append(error) }

  func books(
    by sort: SortDescriptor<Book> = SortDescriptor(\.rank), in context: ModelContext? = nil
  ) throws -> [Book] {
    try (context ?? self.context).all(sortBy: [sort])
  }

  /// The titles that another context finds.
  func saved(by sort: SortDescriptor<Book> = SortDescriptor(\.rank)) throws -> String {
    try books(by: sort, in: ModelContext(container)).titles
  }

  func companion(
    by key: ReferenceWritableKeyPath<Book, some Comparable>, sort: SortDescriptor<Book>,
    order: SortOrder? = nil, autosave: Bool = true, keys: KeySpacing = .compact
  ) throws -> KeyPathWritableModelCollection<[Book]> {
    KeyPathWritableModelCollection(
      value: try books(by: sort), context: context, autosave: autosave, mutableBy: key,
      order: order, keys: keys, onError: report)
  }

  func ranked(autosave: Bool = true, keys: KeySpacing = .compact) throws
    -> KeyPathWritableModelCollection<[Book]>
  {
    try companion(by: \.rank, sort: SortDescriptor(\.rank), autosave: autosave, keys: keys)
  }

  func firstBook() throws -> WritableModel<Book> {
    WritableModel(value: try books()[0], context: context, autosave: true, onError: report)
  }
}

extension ModelContext {
  /// Makes every save fail until the result is called.
  func breakSaves() throws -> () -> Void {
    let vault = Vault()
    insert(vault)
    vault.folders = [Folder("held")]
    try save()
    delete(vault)
    return { self.delete(vault.folders[0]) }
  }
}

extension [Book] {
  var titles: String { map(\.title).joined() }
}

extension Backend {
  /// Each store as it is, and without what Apple's framework does not promise.
  static let bothModes =
    Backend.all
    + Backend.all.map { backend in
      backend.variant("imitating Apple") { container in
        container.imitatesApple = true
        container.onLoadFailure = { Issue.record($0) }
      }
    }
}
