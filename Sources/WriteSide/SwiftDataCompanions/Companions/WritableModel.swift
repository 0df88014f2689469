import SwiftData

/// The companion of one model. It reports the failures of its automatic saves.
///
/// ```swift
/// @Writable(atomic: true) var card: Card
///
/// TextField("Title", text: $card.title)
/// Button("Tag") { $card.tags.append(Tag("Urgent")) }
/// ```
@dynamicMemberLookup
public struct WritableModel<Model: PersistentModel>: WritableCompanion {
  /// The type of the model.
  public typealias Element = Model

  /// The model.
  public let value: Model
  public var _pipeline: _MutationPipeline<Model, Never>

  /// The companion of a to-one relationship.
  public subscript<Child>(dynamicMember keyPath: KeyPath<Model, Child>) -> WritableModel<Child> {
    .init(value: value[keyPath: keyPath], _pipeline: _pipeline.chained(from: value))
  }

  /// The companion of an optional to-one relationship.
  public subscript<Child>(dynamicMember keyPath: KeyPath<Model, Child?>) -> WritableModel<Child>? {
    value[keyPath: keyPath].map { .init(value: $0, _pipeline: _pipeline.chained(from: value)) }
  }

  /// The companion of a to-many relationship.
  public subscript<Child>(dynamicMember keyPath: ReferenceWritableKeyPath<Model, [Child]>)
    -> WritableRelationshipCollection<Model, [Child]>
  {
    .init(_Membership(of: value, at: keyPath), pipeline: _pipeline)
  }

  /// The companion of an optional to-many relationship, in which nil counts as empty.
  public subscript<Child>(dynamicMember keyPath: ReferenceWritableKeyPath<Model, [Child]?>)
    -> WritableRelationshipCollection<Model, [Child]>
  {
    self[dynamicMember: keyPath.appending(path: \.orEmpty)]
  }
}

/// The companion of one model. It throws the failures of its automatic saves.
@dynamicMemberLookup
public struct ThrowsWritableModel<Model: PersistentModel>: WritableCompanion {
  /// The type of the model.
  public typealias Element = Model

  /// The model.
  public let value: Model
  public var _pipeline: _MutationPipeline<Model, any Error>

  /// The companion of a to-one relationship.
  public subscript<Child>(dynamicMember keyPath: KeyPath<Model, Child>)
    -> ThrowsWritableModel<Child>
  {
    .init(value: value[keyPath: keyPath], _pipeline: _pipeline.chained(from: value))
  }

  /// The companion of an optional to-one relationship.
  public subscript<Child>(dynamicMember keyPath: KeyPath<Model, Child?>)
    -> ThrowsWritableModel<Child>?
  {
    value[keyPath: keyPath].map { .init(value: $0, _pipeline: _pipeline.chained(from: value)) }
  }

  /// The companion of a to-many relationship.
  public subscript<Child>(dynamicMember keyPath: ReferenceWritableKeyPath<Model, [Child]>)
    -> ThrowsWritableRelationshipCollection<Model, [Child]>
  {
    .init(_Membership(of: value, at: keyPath), pipeline: _pipeline)
  }

  /// The companion of an optional to-many relationship, in which nil counts as empty.
  public subscript<Child>(dynamicMember keyPath: ReferenceWritableKeyPath<Model, [Child]?>)
    -> ThrowsWritableRelationshipCollection<Model, [Child]>
  {
    self[dynamicMember: keyPath.appending(path: \.orEmpty)]
  }
}

extension WritableModel {
  /// Creates the companion of `value` that writes to `context`.
  ///
  /// - Parameter onError: Receives each failure that the companion does not throw.
  public init(
    value: Model, context: ModelContext, autosave: Bool = false,
    transaction: WritableTransaction<Model>? = nil, onError: ((any Error) -> Void)? = nil
  ) {
    self.value = value
    _pipeline = .init(
      context: context, autosave: autosave, transaction: transaction, onError: onError)
  }
}

extension ThrowsWritableModel {
  /// Creates the companion of `value` that writes to `context`.
  ///
  /// - Parameter onError: Receives any further failure of a call that already throws one.
  public init(
    value: Model, context: ModelContext, autosave: Bool = false,
    transaction: WritableTransaction<Model>? = nil, onError: ((any Error) -> Void)? = nil
  ) {
    self.value = value
    _pipeline = .init(
      context: context, autosave: autosave, transaction: transaction, onError: onError)
  }
}

extension Optional where Wrapped: RangeReplaceableCollection {
  fileprivate var orEmpty: Wrapped {
    get { self ?? Wrapped() }
    set { self = newValue }
  }
}
