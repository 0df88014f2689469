import SwiftData

/// The companion of a query, which reports its failures. See ``QueryCompanion``.
public struct WritableModelCollection<Base: RandomAccessCollection>: QueryCompanion,
  _UnorderedCompanion
where Base.Element: PersistentModel {
  /// The query's snapshot.
  public var value: Base { _snapshot.shown }
  public var _snapshot: _Snapshot<Base>
  public var _pipeline: _MutationPipeline<[Base.Element], Never>

  /// Creates the companion of the models in `value` that writes to `context`.
  ///
  /// - Parameter onError: Receives each failure that the companion does not throw.
  public init(
    value: Base, context: ModelContext, autosave: Bool = false,
    transaction: WritableTransaction<[Base.Element]>? = nil, onError: ((any Error) -> Void)? = nil
  ) {
    _snapshot = _Snapshot(whole: value)
    _pipeline = .init(
      context: context, autosave: autosave, transaction: transaction, onError: onError)
  }
}

/// The companion of a query, which throws its failures. See ``QueryCompanion``.
public struct ThrowsWritableModelCollection<Base: RandomAccessCollection>: QueryCompanion,
  _UnorderedCompanion
where Base.Element: PersistentModel {
  /// The query's snapshot.
  public var value: Base { _snapshot.shown }
  public var _snapshot: _Snapshot<Base>
  public var _pipeline: _MutationPipeline<[Base.Element], any Error>

  /// Creates the companion of the models in `value` that writes to `context`.
  ///
  /// - Parameter onError: Receives any further failure of a call that already throws one.
  public init(
    value: Base, context: ModelContext, autosave: Bool = false,
    transaction: WritableTransaction<[Base.Element]>? = nil, onError: ((any Error) -> Void)? = nil
  ) {
    _snapshot = _Snapshot(whole: value)
    _pipeline = .init(
      context: context, autosave: autosave, transaction: transaction, onError: onError)
  }
}

extension WritableModelCollection {
  /// Creates the companion of any sequence of models, such as a set of selected ones.
  @_disfavoredOverload
  public init<Models: Sequence>(
    value: Models, context: ModelContext, autosave: Bool = false,
    transaction: WritableTransaction<[Models.Element]>? = nil, onError: ((any Error) -> Void)? = nil
  ) where Base == [Models.Element] {
    self.init(
      value: Array(value), context: context, autosave: autosave, transaction: transaction,
      onError: onError)
  }
}

extension ThrowsWritableModelCollection {
  /// Creates the companion of any sequence of models, such as a set of selected ones.
  @_disfavoredOverload
  public init<Models: Sequence>(
    value: Models, context: ModelContext, autosave: Bool = false,
    transaction: WritableTransaction<[Models.Element]>? = nil, onError: ((any Error) -> Void)? = nil
  ) where Base == [Models.Element] {
    self.init(
      value: Array(value), context: context, autosave: autosave, transaction: transaction,
      onError: onError)
  }
}
