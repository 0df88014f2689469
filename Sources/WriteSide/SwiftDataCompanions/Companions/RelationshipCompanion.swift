import Foundation
import SwiftData

/// The companion of a to-many relationship, which edits the owner's array.
///
/// ```swift
/// $lane.cards.append(Card())
/// $lane.cards.delete(card)  // The card leaves the store.
/// $card.tags.remove(tag)  // The tag only leaves the card.
/// ```
///
/// Its transaction receives the model at the root of the chain.
public protocol RelationshipCompanion<Value>: CollectionCompanion
where Value: RangeReplaceableCollection, TransactionValue: PersistentModel {
  var _membership: _Membership<TransactionValue, Value> { get }
}

extension RelationshipCompanion {
  /// The model that has the relationship.
  public var root: TransactionValue { _membership.owner }

  /// The relationship, as a property of ``root``.
  public var keyPath: ReferenceWritableKeyPath<TransactionValue, Value> { _membership.keyPath }

  /// Takes a model out of the relationship, and leaves it in the store.
  public func remove(_ model: Element) throws(Failure) {
    try perform(affecting: [model]) { _ in _remove(try context.ownInstances(of: [model])) }
  }

  /// Takes a model out of the relationship, and deletes it from the context.
  public func delete(_ model: Element) throws(Failure) {
    try perform(affecting: [model]) { _ in removeAndDelete(try context.ownInstances(of: [model])) }
  }

  /// Empties the relationship or, after `showing`, takes out the models that are shown.
  public func removeAll() throws(Failure) {
    try perform(affecting: Array(value)) { _ in _remove(Array(_current)) }
  }

  /// The same relationship sorted by a stored key, which its mutations keep up to date.
  ///
  /// ```swift
  /// let cards = $lane.cards.ordered(by: \.rank)
  /// ForEach(cards.value) { Text($0.title) }.onMove(perform: cards.move)
  /// ```
  public func ordered(
    by key: WritableKeyPath<Element, some Comparable>, order: SortOrder = .forward
  ) -> OrderedRelationshipCollection<TransactionValue, Value, Failure> {
    ordered(by: key, order: order, keys: .compact)
  }

  /// The same relationship sorted by a stored key, with a choice of how keys are made.
  public func ordered(
    by key: WritableKeyPath<Element, some Comparable>, order: SortOrder = .forward, keys: KeySpacing
  ) -> OrderedRelationshipCollection<TransactionValue, Value, Failure> {
    let sort: (Value) -> Value = { Value(StoredKey(property: key).sorted(Array($0), in: order)) }
    let snapshot: _Snapshot<Value> = _Snapshot(
      whole: sort(_snapshot.whole), subset: _snapshot.subset.map(sort),
      assignments: _snapshot.assignments)
    // Apple's framework may shuffle the array at any save, so ties keep the snapshot's order.
    var membership: _Membership<TransactionValue, Value> = _membership
    membership.arrange = { sort(Value(Array($0).ordered(like: Array(snapshot.whole)))) }
    return OrderedRelationshipCollection(
      _membership: membership, _snapshot: snapshot, _pipeline: _pipeline,
      _ordering: _Ordering(by: key, order: order, keys: keys, source: .relationship, in: context))
  }

  public var value: Value { _snapshot.shown }

  public var _current: Value {
    guard let shown = _snapshot.subset?.identities else { return _membership.current }
    return _membership.current.filter { shown.contains(ObjectIdentifier($0)) }
  }

  public var _list: [Element] { Array(_membership.current) }

  public func _transactionValue(affecting models: [Element]) -> TransactionValue { root }

  public func _includes(_ model: Element) -> Bool {
    _membership.members.contains { $0 === model }
  }

  public func _add(_ models: [Element]) throws {
    if root.isGone { throw CompanionError.deletedModel }
    // A key gives a model one place, so an ordered relationship lists it once.
    _membership.members.append(
      contentsOf: self is any ReorderableCompanion
        ? models.missing(from: Array(_membership.members)) : models)
  }

  public func _remove(_ models: [Element]) {
    _membership.members = _membership.members.without(models)
  }
}

extension RelationshipCompanion where Self: ReorderableCompanion {
  /// Adds models, with keys that put them last.
  public func append(contentsOf models: some Sequence<Element>) throws(Failure) {
    try insert(Array(models), at: nil)
  }
}

/// A to-many relationship of one model.
public struct _Membership<Owner: PersistentModel, Members: RangeReplaceableCollection> {
  fileprivate let owner: Owner
  fileprivate let keyPath: ReferenceWritableKeyPath<Owner, Members>
  fileprivate var arrange: (Members) -> Members = { $0 }

  init(of owner: Owner, at keyPath: ReferenceWritableKeyPath<Owner, Members>) {
    self.owner = owner
    self.keyPath = keyPath
  }

  fileprivate var members: Members {
    get { owner[keyPath: keyPath] }
    nonmutating set { owner[keyPath: keyPath] = newValue }
  }

  var current: Members { arrange(members) }
}
