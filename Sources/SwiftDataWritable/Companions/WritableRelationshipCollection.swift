import Foundation
import SwiftData

/// The companion of a to-many relationship, which reports its failures. See ``RelationshipCompanion``.
public struct WritableRelationshipCollection<
  Model: PersistentModel, Base: RandomAccessCollection & RangeReplaceableCollection
>: RelationshipCompanion
where Base.Element: PersistentModel {
  public typealias Value = Base

  public let _membership: _Membership<Model, Base>
  public let _pipeline: _MutationPipeline<Model, Never>

  /// The same relationship sorted by a stored key, which its mutations keep up to date.
  public func ordered(
    by key: ReferenceWritableKeyPath<Base.Element, some Comparable>, order: SortOrder = .forward
  ) -> KeyPathWritableRelationshipCollection<Model, Base> {
    .init(
      _membership: _membership.sorted(by: key, order: order), _pipeline: _pipeline,
      _ordering: _Ordering(by: key, order: order, ties: .unstable))
  }
}

/// The companion of a to-many relationship, which throws its failures. See ``RelationshipCompanion``.
public struct ThrowsWritableRelationshipCollection<
  Model: PersistentModel, Base: RandomAccessCollection & RangeReplaceableCollection
>: RelationshipCompanion
where Base.Element: PersistentModel {
  public typealias Value = Base

  public let _membership: _Membership<Model, Base>
  public let _pipeline: _MutationPipeline<Model, any Error>

  /// The same relationship sorted by a stored key, which its mutations keep up to date.
  public func ordered(
    by key: ReferenceWritableKeyPath<Base.Element, some Comparable>, order: SortOrder = .forward
  ) -> KeyPathThrowsWritableRelationshipCollection<Model, Base> {
    .init(
      _membership: _membership.sorted(by: key, order: order), _pipeline: _pipeline,
      _ordering: _Ordering(by: key, order: order, ties: .unstable))
  }
}

/// The companion of a relationship that is sorted by a key, which reports its failures. See
/// ``RelationshipCompanion`` and ``ReorderableCompanion``.
public struct KeyPathWritableRelationshipCollection<
  Model: PersistentModel, Base: RandomAccessCollection & RangeReplaceableCollection
>: RelationshipCompanion, ReorderableCompanion
where Base.Element: PersistentModel {
  public typealias Value = Base

  public let _membership: _Membership<Model, Base>
  public let _pipeline: _MutationPipeline<Model, Never>
  public let _ordering: _Ordering<Base.Element>
}

/// The companion of a relationship that is sorted by a key, which throws its failures. See
/// ``RelationshipCompanion`` and ``ReorderableCompanion``.
public struct KeyPathThrowsWritableRelationshipCollection<
  Model: PersistentModel, Base: RandomAccessCollection & RangeReplaceableCollection
>: RelationshipCompanion, ReorderableCompanion
where Base.Element: PersistentModel {
  public typealias Value = Base

  public let _membership: _Membership<Model, Base>
  public let _pipeline: _MutationPipeline<Model, any Error>
  public let _ordering: _Ordering<Base.Element>
}
