import SwiftData
import SwiftUI

@MainActor
extension Bindable where Value: PersistentModel {
  /// The model's ordinary companion, which does not save.
  ///
  /// - Throws: ``WritableModelError/detachedModel`` if the model is in no context.
  public var writable: WritableModel<Value> {
    get throws { try writable(autosave: false) }
  }

  /// The model's throwing companion, which does not save.
  ///
  /// - Throws: ``WritableModelError/detachedModel`` if the model is in no context.
  public var throwsWritable: ThrowsWritableModel<Value> {
    get throws { try throwsWritable(autosave: false) }
  }

  /// The model's ordinary companion. A `Bindable` cannot see the view's environment, so failures
  /// go to `onError` and not to `onWritableError`.
  ///
  /// - Throws: ``WritableModelError/detachedModel`` if the model is in no context.
  public func writable(
    autosave: Bool = false, transaction: WritableTransaction<Value>? = nil,
    onError: ((any Error) -> Void)? = nil
  ) throws -> WritableModel<Value> {
    WritableModel(
      value: wrappedValue, context: try attachedContext(), autosave: autosave,
      transaction: transaction, onError: onError)
  }

  /// The model's throwing companion.
  ///
  /// - Throws: ``WritableModelError/detachedModel`` if the model is in no context.
  public func throwsWritable(
    autosave: Bool = false, transaction: WritableTransaction<Value>? = nil
  ) throws -> ThrowsWritableModel<Value> {
    ThrowsWritableModel(
      value: wrappedValue, context: try attachedContext(), autosave: autosave,
      transaction: transaction)
  }

  private func attachedContext() throws -> ModelContext {
    guard let context = wrappedValue.modelContext else { throw WritableModelError.detachedModel }
    return context
  }
}
