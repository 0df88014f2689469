import QuireStore

/// What a transaction did to one row.
public enum HistoryChange: Sendable {
  /// It added the row.
  case insert(any HistoryInsert)
  /// It changed some of the row's attributes or relationships.
  case update(any HistoryUpdate)
  /// It deleted the row.
  case delete(any HistoryDelete)

  /// Lets a `switch` have the `default` that Apple's enum needs, without a warning.
  @available(*, unavailable) case _unknown

  /// The identifier of the row's model.
  public var changedPersistentIdentifier: PersistentIdentifier {
    switch self {
    case .insert(let change): change.changedPersistentIdentifier
    case .update(let change): change.changedPersistentIdentifier
    case .delete(let change): change.changedPersistentIdentifier
    }
  }
}

/// The insertion of a model.
public protocol HistoryInsert<Model>: Sendable {
  /// The model's class.
  associatedtype Model: PersistentModel
  /// The type of the transaction's identifier.
  associatedtype TransactionIdentifier: Comparable, Hashable, Sendable
  /// The type of its own identifier.
  associatedtype ChangeIdentifier: Comparable, Hashable, Sendable

  /// It rises with each change of the store.
  var changeIdentifier: ChangeIdentifier { get }
  /// The transaction that made it.
  var transactionIdentifier: TransactionIdentifier { get }
  /// The model's identifier.
  var changedPersistentIdentifier: PersistentIdentifier { get }
}

/// A change of a model's properties.
public protocol HistoryUpdate<Model>: Sendable {
  /// The model's class.
  associatedtype Model: PersistentModel
  /// The type of the transaction's identifier.
  associatedtype TransactionIdentifier: Comparable, Hashable, Sendable
  /// The type of its own identifier.
  associatedtype ChangeIdentifier: Comparable, Hashable, Sendable
  /// A property that has changed.
  typealias PropertyUpdate = any PartialKeyPath<Model> & Sendable

  /// It rises with each change of the store.
  var changeIdentifier: ChangeIdentifier { get }
  /// The transaction that made it.
  var transactionIdentifier: TransactionIdentifier { get }
  /// The model's identifier.
  var changedPersistentIdentifier: PersistentIdentifier { get }
  /// The attributes and relationships that have changed.
  var updatedAttributes: [any PartialKeyPath<Model> & Sendable] { get }
}

/// The deletion of a model.
public protocol HistoryDelete<Model>: Sendable {
  /// The model's class.
  associatedtype Model: PersistentModel
  /// The type of the transaction's identifier.
  associatedtype TransactionIdentifier: Comparable, Hashable, Sendable
  /// The type of its own identifier.
  associatedtype ChangeIdentifier: Comparable, Hashable, Sendable

  /// It rises with each change of the store.
  var changeIdentifier: ChangeIdentifier { get }
  /// The transaction that made it.
  var transactionIdentifier: TransactionIdentifier { get }
  /// The identifier that the model had.
  var changedPersistentIdentifier: PersistentIdentifier { get }
  /// The values of its attributes that are marked `.preserveValueOnDeletion`.
  var tombstone: HistoryTombstone<Model> { get }
}
