import Foundation
import SwiftData

/// The companion of a query that can be reordered, which reports its failures. See
/// ``QueryCompanion`` and ``ReorderableCompanion``.
public struct KeyPathWritableModelCollection<Base: RandomAccessCollection>: QueryCompanion,
  ReorderableCompanion
where Base.Element: PersistentModel {
  /// The query's snapshot.
  public var value: Base { _snapshot.shown }
  public var _snapshot: _Snapshot<Base>
  public var _pipeline: _MutationPipeline<[Base.Element], Never>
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
    self.init(
      value: value, context: context, autosave: autosave, transaction: transaction, mutableBy: key,
      order: order, keys: .compact, onError: onError)
  }

  /// Creates the same companion, with a choice of how keys are made.
  public init(
    value: Base, context: ModelContext, autosave: Bool = false,
    transaction: WritableTransaction<[Base.Element]>? = nil,
    mutableBy key: WritableKeyPath<Base.Element, some Comparable>, order: SortOrder? = nil,
    keys: KeySpacing, onError: ((any Error) -> Void)? = nil
  ) {
    _snapshot = _Snapshot(whole: value)
    _pipeline = .init(
      context: context, autosave: autosave, transaction: transaction, onError: onError)
    _ordering = _Ordering(by: key, order: order, keys: keys, source: .query, in: context)
  }
}

/// The companion of a query that can be reordered, which throws its failures. See
/// ``QueryCompanion`` and ``ReorderableCompanion``.
public struct KeyPathThrowsWritableModelCollection<Base: RandomAccessCollection>: QueryCompanion,
  ReorderableCompanion
where Base.Element: PersistentModel {
  /// The query's snapshot.
  public var value: Base { _snapshot.shown }
  public var _snapshot: _Snapshot<Base>
  public var _pipeline: _MutationPipeline<[Base.Element], any Error>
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
    self.init(
      value: value, context: context, autosave: autosave, transaction: transaction, mutableBy: key,
      order: order, keys: .compact, onError: onError)
  }

  /// Creates the same companion, with a choice of how keys are made.
  public init(
    value: Base, context: ModelContext, autosave: Bool = false,
    transaction: WritableTransaction<[Base.Element]>? = nil,
    mutableBy key: WritableKeyPath<Base.Element, some Comparable>, order: SortOrder? = nil,
    keys: KeySpacing, onError: ((any Error) -> Void)? = nil
  ) {
    _snapshot = _Snapshot(whole: value)
    _pipeline = .init(
      context: context, autosave: autosave, transaction: transaction, onError: onError)
    _ordering = _Ordering(by: key, order: order, keys: keys, source: .query, in: context)
  }
}
