import Foundation
import SwiftData

/// What the companions of queries and of to-many relationships have in common.
///
/// An offset always means a position in ``WritableCompanion/value``, which never changes.
public protocol CollectionCompanion<Value>: WritableCompanion
where Value: RandomAccessCollection, Value.Element: PersistentModel {
  /// Adds models: to the context for a query, or to the end of a relationship.
  func append(contentsOf models: some Sequence<Value.Element>) throws(Failure)

  var _snapshot: _Snapshot<Value> { get set }

  func _transactionValue(affecting models: [Value.Element]) -> TransactionValue
  /// Whether a model that is in the context would be in the list without being added.
  func _includes(_ model: Value.Element) -> Bool
  func _add(_ models: [Value.Element]) throws
  func _remove(_ models: [Value.Element])
  /// Gives a draft's new model its order key, if the list has one that the draft has not set.
  func _placeLast(_ model: Value.Element, unlessSet keyPaths: [AnyKeyPath]) throws
}

// MARK: Adding

extension CollectionCompanion {
  /// The type of the models.
  public typealias Element = Value.Element

  /// Adds a model: to the context for a query, or to the end of a relationship.
  public func append(_ model: Element) throws(Failure) {
    try append(contentsOf: [model])
  }

  public func append(contentsOf models: some Sequence<Element>) throws(Failure) {
    try perform(adding: Array(models)) { models, _ in try add(models) }
  }

  /// The same companion, which also sets a property of each model that it adds.
  ///
  /// That brings the model into a list that is filtered by the property, from wherever it was:
  ///
  /// ```swift
  /// $cards.assigning(\.lane, to: lane).insert(card, at: offset)
  /// ```
  public func assigning<Property>(
    _ keyPath: ReferenceWritableKeyPath<Element, Property>, to property: Property
  ) -> Self {
    var companion: Self = self
    companion._snapshot.assignments.append(Assignment(keyPath: keyPath, value: property))
    return companion
  }

  public func _placeLast(_ model: Element, unlessSet keyPaths: [AnyKeyPath]) {}

  /// Runs an operation that adds `models`, and hands it this context's instances of them.
  ///
  /// - Parameter mayMove: Whether a model that is in the snapshot is only being moved.
  func perform(
    adding models: [Element], mayMove: Bool = false, as mutation: Mutation = Mutation(),
    _ operation: ([Element], Mutation) throws -> Void
  ) throws(Failure) {
    let pending: [Element] = models.filter { $0.modelContext === context && !$0.wasSaved }
    let early: [Element] = EarlyInsertion.find(
      among: mayMove && !pending.isEmpty ? pending.missing(from: Array(_snapshot.whole)) : pending)
    mutation.subjects = pending
    mutation.linkedEarly = { early.flatMap(\.linkedModels) }
    mutation.whenTakenBack {
      for model in early where !model.isGone && (_includes(model) || model.isInvalid) {
        EarlyInsertion.withdraw(model, from: context)
      }
    }
    // Only a link makes a model look newly inserted, and a plain insert makes none.
    let mayLink: Bool =
      !early.isEmpty || !_snapshot.assignments.isEmpty || TransactionValue.self != [Element].self
    defer { if mayLink, !mutation.isTakenBack, !autosave { EarlyInsertion.accept(models) } }
    try _pipeline.perform(on: _transactionValue(affecting: models), as: mutation) { _ in
      // Inserting cannot revive a model that was deleted before it was ever saved.
      if pending.contains(where: \.isDeleted) {
        mutation.shortfalls.append(CompanionError.deletedModel)
      }
      try operation(try context.ownInstances(of: models), mutation)
    }
  }

  func add(_ models: [Element]) throws {
    try _add(models)
    for assignment in _snapshot.assignments { try models.forEach(assignment.apply) }
  }
}

// MARK: Removing and deleting

// Were the later overloads of `delete` not disfavoured, a bare `$cards.delete` would be ambiguous.
extension CollectionCompanion {
  /// Deletes the models at `offsets` of a query, or takes them out of a relationship.
  ///
  /// Offsets that are out of range are skipped, and count as a failure once the rest is done.
  public func remove(atOffsets offsets: IndexSet) throws(Failure) {
    try perform(at: offsets, _remove)
  }

  /// Deletes the models at `offsets` from the context, and from the relationship if this is one.
  ///
  /// Offsets that are out of range are skipped, and count as a failure once the rest is done.
  @_disfavoredOverload
  public func delete(atOffsets offsets: IndexSet) throws(Failure) {
    try perform(at: offsets, removeAndDelete)
  }

  func removeAndDelete(_ models: [Element]) {
    _remove(models)
    for model in models where !model.isGone { context.delete(model) }
  }

  private func perform(at offsets: IndexSet, _ operation: ([Element]) -> Void) throws(Failure) {
    let models: [Element] = offsets.compactMap(model(at:))
    try perform(affecting: models) { mutation in
      mutation.shortfalls += outOfRange(offsets.filter { model(at: $0) == nil })
      operation(try context.ownInstances(of: models))
    }
  }
}

// MARK: Offsets and chains

extension CollectionCompanion {
  /// The same companion for a part of its models, whose offsets mean positions in `models`.
  ///
  /// ```swift
  /// ForEach(matches) { Text($0.title) }.onDelete(perform: $cards.showing(matches).delete)
  /// ```
  public func showing(_ models: Value) -> Self {
    var companion: Self = self
    companion._snapshot.subset = models
    return companion
  }

  /// The same companion for any sequence of its models, whose offsets mean positions in that.
  @_disfavoredOverload
  public func showing<Models: Sequence>(_ models: Models) -> Self where Value == [Models.Element] {
    showing(Array(models))
  }

  public var _transactionValue: TransactionValue { _transactionValue(affecting: Array(value)) }

  func perform(affecting models: [Element], _ operation: (Mutation) throws -> Void) throws(Failure)
  {
    try _pipeline.perform(on: _transactionValue(affecting: models), operation)
  }

  func outOfRange(_ offsets: [Int]) -> [any Error] {
    offsets.isEmpty ? [] : [WritableModelError.offsetsOutOfRange(offsets, count: value.count)]
  }

  private func model(at offset: Int) -> Element? {
    (0..<value.count).contains(offset)
      ? value[value.index(value.startIndex, offsetBy: offset)] : nil
  }

  fileprivate func link(at offset: Int) -> (Element, _MutationPipeline<Element, Failure>) {
    guard let model = model(at: offset) else {
      preconditionFailure("Offset \(offset) is out of range for \(value.count) models")
    }
    return (model, _pipeline.chained(from: _transactionValue(affecting: [model])))
  }
}

extension CollectionCompanion where Failure == Never {
  /// ``remove(atOffsets:)`` as a value, for `.onDelete(perform:)`.
  public var remove: (IndexSet) -> Void { { remove(atOffsets: $0) } }

  /// ``delete(atOffsets:)`` as a value, for `.onDelete(perform:)`.
  @_disfavoredOverload
  public var delete: (IndexSet) -> Void { { delete(atOffsets: $0) } }

  /// The companion of the model at `offset`. As in an array, the offset must be in range.
  public subscript(offset: Int) -> WritableModel<Element> {
    let (model, pipeline): (Element, _MutationPipeline<Element, Failure>) = link(at: offset)
    return WritableModel(value: model, _pipeline: pipeline)
  }
}

extension CollectionCompanion where Failure == any Error {
  /// The companion of the model at `offset`. As in an array, the offset must be in range.
  public subscript(offset: Int) -> ThrowsWritableModel<Element> {
    let (model, pipeline): (Element, _MutationPipeline<Element, Failure>) = link(at: offset)
    return ThrowsWritableModel(value: model, _pipeline: pipeline)
  }
}
