import Foundation
import SwiftData

/// The companion of a query, which reports its failures. See ``QueryCompanion``.
public struct WritableModelCollection<Base: RandomAccessCollection>: QueryCompanion
where Base.Element: PersistentModel {
  /// The query's snapshot.
  public let value: Base
  public let _pipeline: _MutationPipeline<[Base.Element], Never>

  /// Creates the companion of the models in `value` that writes to `context`.
  ///
  /// - Parameter onError: Receives each failure that the companion does not throw.
  public init(
    value: Base, context: ModelContext, autosave: Bool = false,
    transaction: WritableTransaction<[Base.Element]>? = nil, onError: ((any Error) -> Void)? = nil
  ) {
    self.value = value
    _pipeline = .init(
      context: context, autosave: autosave, transaction: transaction, onError: onError)
  }
}

/// The companion of a query, which throws its failures. See ``QueryCompanion``.
public struct ThrowsWritableModelCollection<Base: RandomAccessCollection>: QueryCompanion
where Base.Element: PersistentModel {
  /// The query's snapshot.
  public let value: Base
  public let _pipeline: _MutationPipeline<[Base.Element], any Error>

  /// Creates the companion of the models in `value` that writes to `context`.
  ///
  /// - Parameter onError: Receives any further failure of a call that already throws one.
  public init(
    value: Base, context: ModelContext, autosave: Bool = false,
    transaction: WritableTransaction<[Base.Element]>? = nil, onError: ((any Error) -> Void)? = nil
  ) {
    self.value = value
    _pipeline = .init(
      context: context, autosave: autosave, transaction: transaction, onError: onError)
  }
}

/// The companion of a query that can be reordered, which reports its failures. See
/// ``QueryCompanion`` and ``ReorderableCompanion``.
public struct KeyPathWritableModelCollection<Base: RandomAccessCollection>: QueryCompanion,
  ReorderableCompanion
where Base.Element: PersistentModel {
  /// The query's snapshot.
  public let value: Base
  public let _pipeline: _MutationPipeline<[Base.Element], Never>
  public let _ordering: _Ordering<Base.Element>

  /// Creates the companion of the models in `value`, which are sorted by `key`.
  ///
  /// - Parameter order: The direction of the sort. Without it the keys show the direction, and if
  ///   they all tie it is taken to be forward.
  /// - Parameter onError: Receives each failure that the companion does not throw.
  public init(
    value: Base, context: ModelContext, autosave: Bool = false,
    transaction: WritableTransaction<[Base.Element]>? = nil,
    mutableBy key: WritableKeyPath<Base.Element, some Comparable>, order: SortOrder? = nil,
    onError: ((any Error) -> Void)? = nil
  ) {
    self.value = value
    _pipeline = .init(
      context: context, autosave: autosave, transaction: transaction, onError: onError)
    _ordering = _Ordering(by: key, order: order, source: .query)
  }
}

/// The companion of a query that can be reordered, which throws its failures. See
/// ``QueryCompanion`` and ``ReorderableCompanion``.
public struct KeyPathThrowsWritableModelCollection<Base: RandomAccessCollection>: QueryCompanion,
  ReorderableCompanion
where Base.Element: PersistentModel {
  /// The query's snapshot.
  public let value: Base
  public let _pipeline: _MutationPipeline<[Base.Element], any Error>
  public let _ordering: _Ordering<Base.Element>

  /// Creates the companion of the models in `value`, which are sorted by `key`.
  ///
  /// - Parameter order: The direction of the sort. Without it the keys show the direction, and if
  ///   they all tie it is taken to be forward.
  /// - Parameter onError: Receives any further failure of a call that already throws one.
  public init(
    value: Base, context: ModelContext, autosave: Bool = false,
    transaction: WritableTransaction<[Base.Element]>? = nil,
    mutableBy key: WritableKeyPath<Base.Element, some Comparable>, order: SortOrder? = nil,
    onError: ((any Error) -> Void)? = nil
  ) {
    self.value = value
    _pipeline = .init(
      context: context, autosave: autosave, transaction: transaction, onError: onError)
    _ordering = _Ordering(by: key, order: order, source: .query)
  }
}
