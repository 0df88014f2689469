import Foundation
import SwiftData

/// The companion of a to-many relationship, which edits the owner's array and never inserts into
/// or deletes from the context.
///
/// Its transaction receives the model at the root of the chain.
public protocol RelationshipCompanion<Value>: CollectionCompanion
where Value: RangeReplaceableCollection, TransactionValue: PersistentModel {
  var _membership: _Membership<TransactionValue, Value> { get }
}

extension RelationshipCompanion {
  /// Takes a model out of the relationship.
  public func remove(_ model: Element) throws(Failure) {
    try perform(affecting: [model]) { _ in _remove([model]) }
  }

  /// Empties the relationship.
  public func removeAll() throws(Failure) {
    try perform(affecting: Array(value)) { _ in _membership.members = Value() }
  }

  /// The same relationship sorted by a stored key, which its mutations keep up to date.
  public func ordered(
    by key: WritableKeyPath<Element, some Comparable>, order: SortOrder = .forward
  ) -> OrderedRelationshipCollection<TransactionValue, Value, Failure> {
    OrderedRelationshipCollection(
      _membership: _membership.sorted(by: StoredKey(property: key), order: order),
      _pipeline: _pipeline, _ordering: _Ordering(by: key, order: order, source: .relationship))
  }

  public var value: Value { _membership.snapshot }

  public var _current: Value { _membership.current }

  public func _transactionValue(affecting models: [Element]) -> TransactionValue {
    _membership.owner
  }

  public func _add(_ models: [Element]) {
    _membership.members.append(contentsOf: models)
  }

  public func _remove(_ models: [Element]) {
    _membership.members = _membership.members.without(models)
  }
}

extension RelationshipCompanion where Self: ReorderableCompanion {
  /// Adds models, with keys that put them last.
  public func append(contentsOf models: some Sequence<Element>) throws(Failure) {
    try insert(Array(models), at: value.count)
  }
}

/// A to-many relationship of one model.
public struct _Membership<Owner: PersistentModel, Members: RangeReplaceableCollection> {
  fileprivate let owner: Owner
  fileprivate let snapshot: Members
  private let keyPath: ReferenceWritableKeyPath<Owner, Members>
  private let arrange: (Members) -> Members

  init(
    of owner: Owner, at keyPath: ReferenceWritableKeyPath<Owner, Members>,
    arrange: @escaping (Members) -> Members = { $0 }
  ) {
    self.owner = owner
    self.keyPath = keyPath
    self.arrange = arrange
    snapshot = arrange(owner[keyPath: keyPath])
  }

  fileprivate var members: Members {
    get { owner[keyPath: keyPath] }
    nonmutating set { owner[keyPath: keyPath] = newValue }
  }

  fileprivate var current: Members { arrange(members) }

  fileprivate func sorted(by key: some OrderKey<Members.Element>, order: SortOrder) -> Self {
    Self(of: owner, at: keyPath) { Members(key.sorted(Array($0), in: order)) }
  }
}
