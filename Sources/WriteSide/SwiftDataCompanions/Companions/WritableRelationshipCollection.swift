import SwiftData

/// The companion of a to-many relationship, which reports its failures. See
/// ``RelationshipCompanion``.
public struct WritableRelationshipCollection<
  Model: PersistentModel, Base: RandomAccessCollection & RangeReplaceableCollection
>: RelationshipCompanion, _UnorderedCompanion
where Base.Element: PersistentModel {
  public typealias Value = Base
  /// The type of the model that has the relationship.
  public typealias Root = Model

  public let _membership: _Membership<Model, Base>
  public var _snapshot: _Snapshot<Base>
  public var _pipeline: _MutationPipeline<Model, Never>

  init(_ membership: _Membership<Model, Base>, pipeline: _MutationPipeline<Model, Never>) {
    (_membership, _snapshot, _pipeline) = (
      membership, _Snapshot(whole: membership.current), pipeline
    )
  }
}

/// The companion of a to-many relationship, which throws its failures. See
/// ``RelationshipCompanion``.
public struct ThrowsWritableRelationshipCollection<
  Model: PersistentModel, Base: RandomAccessCollection & RangeReplaceableCollection
>: RelationshipCompanion, _UnorderedCompanion
where Base.Element: PersistentModel {
  public typealias Value = Base
  /// The type of the model that has the relationship.
  public typealias Root = Model

  public let _membership: _Membership<Model, Base>
  public var _snapshot: _Snapshot<Base>
  public var _pipeline: _MutationPipeline<Model, any Error>

  init(_ membership: _Membership<Model, Base>, pipeline: _MutationPipeline<Model, any Error>) {
    (_membership, _snapshot, _pipeline) = (
      membership, _Snapshot(whole: membership.current), pipeline
    )
  }
}

/// The companion of a relationship that is sorted by a key. See ``RelationshipCompanion`` and
/// ``ReorderableCompanion``.
///
/// ``RelationshipCompanion/ordered(by:order:)`` makes one, with its own error policy.
public struct OrderedRelationshipCollection<
  Model: PersistentModel, Base: RandomAccessCollection & RangeReplaceableCollection, Failure: Error
>: RelationshipCompanion, ReorderableCompanion
where Base.Element: PersistentModel {
  public typealias Value = Base
  /// The type of the model that has the relationship.
  public typealias Root = Model

  public let _membership: _Membership<Model, Base>
  public var _snapshot: _Snapshot<Base>
  public var _pipeline: _MutationPipeline<Model, Failure>
  public let _ordering: _Ordering<Base.Element>
}

extension WritableRelationshipCollection {
  /// Creates the companion of the array at `keyPath` in `owner`.
  ///
  /// - Parameter onError: Receives each failure that the companion does not throw.
  public init(
    owner: Model, keyPath: ReferenceWritableKeyPath<Model, Base>, context: ModelContext,
    autosave: Bool = false, transaction: WritableTransaction<Model>? = nil,
    onError: ((any Error) -> Void)? = nil
  ) {
    self.init(
      _Membership(of: owner, at: keyPath),
      pipeline: .init(
        context: context, autosave: autosave, transaction: transaction, onError: onError))
  }

  /// The same as ``init(owner:keyPath:context:autosave:transaction:onError:)``.
  public init(
    root: Model, keyPath: ReferenceWritableKeyPath<Model, Base>, context: ModelContext,
    autosave: Bool = false, transaction: WritableTransaction<Model>? = nil,
    onError: ((any Error) -> Void)? = nil
  ) {
    self.init(
      owner: root, keyPath: keyPath, context: context, autosave: autosave, transaction: transaction,
      onError: onError)
  }
}

extension ThrowsWritableRelationshipCollection {
  /// Creates the companion of the array at `keyPath` in `owner`.
  ///
  /// - Parameter onError: Receives any further failure of a call that already throws one.
  public init(
    owner: Model, keyPath: ReferenceWritableKeyPath<Model, Base>, context: ModelContext,
    autosave: Bool = false, transaction: WritableTransaction<Model>? = nil,
    onError: ((any Error) -> Void)? = nil
  ) {
    self.init(
      _Membership(of: owner, at: keyPath),
      pipeline: .init(
        context: context, autosave: autosave, transaction: transaction, onError: onError))
  }

  /// The same as ``init(owner:keyPath:context:autosave:transaction:onError:)``.
  public init(
    root: Model, keyPath: ReferenceWritableKeyPath<Model, Base>, context: ModelContext,
    autosave: Bool = false, transaction: WritableTransaction<Model>? = nil,
    onError: ((any Error) -> Void)? = nil
  ) {
    self.init(
      owner: root, keyPath: keyPath, context: context, autosave: autosave, transaction: transaction,
      onError: onError)
  }
}
