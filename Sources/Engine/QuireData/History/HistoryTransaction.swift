import QuireStore

/// One save, or one batch delete.
public protocol HistoryTransaction: Hashable, Identifiable, Sendable {
  /// The type of its token.
  associatedtype TokenType: Comparable, Hashable, Identifiable, Sendable
  /// The type of its identifier.
  associatedtype TransactionIdentifier: Comparable, Hashable, Sendable

  /// When it was saved.
  var timestamp: Date { get }
  /// What it did to each row.
  var changes: [HistoryChange] { get }
  /// Its place in the history.
  var token: TokenType { get }
  /// It rises with each transaction of the store.
  var transactionIdentifier: TransactionIdentifier { get }
  /// The identifier of its store.
  var storeIdentifier: String { get }
  /// The `author` that the saving context had.
  var author: String? { get }
}

/// A transaction of a SQLite or PostgreSQL store.
public struct DefaultHistoryTransaction: HistoryTransaction {
  /// Holds the changes as runs of keys until they are first read, which may be never.
  private final class Changes: @unchecked Sendable {
    let compact: [(table: Table, changes: RowChanges)]
    private let lock: NSLock = NSLock()
    private var expanded: [HistoryChange]?

    init(_ compact: [(table: Table, changes: RowChanges)]) { self.compact = compact }

    func all(in transaction: Int64) -> [HistoryChange] {
      lock.withLock {
        let all: [HistoryChange] = expanded ?? HistoryChange.expand(compact, of: transaction)
        expanded = all
        return all
      }
    }
  }

  public let timestamp: Date
  public let token: DefaultHistoryToken
  public let transactionIdentifier: Int64
  public let storeIdentifier: String
  public let author: String?
  /// The same as `transactionIdentifier`.
  public let id: Int64
  /// The saving program's application identifier, which starts as its executable's name.
  public let bundleIdentifier: String
  /// The name and the number of the saving process.
  public let processIdentifier: String
  private var storage: Changes

  public var changes: [HistoryChange] { storage.all(in: id) }

  /// `tables` are the store's, by entity.
  init(_ stored: StoredTransaction, store: String, tables: [Table]) {
    (id, transactionIdentifier, timestamp) = (stored.number, stored.number, stored.time)
    token = DefaultHistoryToken(store: store, number: stored.number, knownGaps: stored.gaps)
    (storeIdentifier, author) = (store, stored.authorship.author)
    (bundleIdentifier, processIdentifier) = (stored.authorship.program, stored.authorship.process)
    storage = Changes(stored.changes.map { (tables[$0.entity], $0) })
  }

  /// A copy that expands its changes for itself.
  var compactCopy: Self {
    var copy: Self = self
    copy.storage = Changes(storage.compact)
    return copy
  }

  /// Whether it changed a model of one of these classes, or of their subclasses.
  func changes(anyOf types: [_ModelType]) -> Bool {
    storage.compact.contains { table, changes in
      types.contains(where: table.hierarchy.classes[changes.classNumber].isKind)
    }
  }

  public static func == (lhs: Self, rhs: Self) -> Bool { lhs.token == rhs.token }

  public func hash(into hasher: inout Hasher) { hasher.combine(token) }
}
