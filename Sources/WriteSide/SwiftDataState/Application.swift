import Foundation
import SwiftData

/// The scope of what a whole program shares. Extend it with a property for each dependency and
/// each ``ModelState``, and reach them by key path.
public struct Application: Sendable {
  static let shared: Application = Application()

  let slots: SlotTable = SlotTable()

  /// Receives each failure that a ``ModelState`` does not throw. The failure is logged as well.
  @MainActor public static var onError: ((any Error) -> Void)?

  private init() {}

  /// A state's companions belong to the main context, so they are used on the main actor.
  static func report(_ error: any Error) {
    MainActor.assumeIsolated { onError?(error) }
  }

  /// The value of a dependency, which is built at its first use. Any thread may call this.
  public static func dependency<Value>(_ keyPath: KeyPath<Application, Dependency<Value>>) -> Value
  {
    shared[keyPath: keyPath].value
  }

  /// The main context of a container dependency.
  @MainActor
  public static func modelContext(
    _ keyPath: KeyPath<Application, Dependency<ModelContainer>>
  ) -> ModelContext {
    dependency(keyPath).mainContext
  }

  /// A model state, for code that has no use for the property wrapper.
  public static func modelState<Model>(
    _ keyPath: KeyPath<Application, ModelState<Model>>
  ) -> ModelState<Model> {
    shared[keyPath: keyPath]
  }

  /// Replaces a dependency for the whole program, without building the real one.
  ///
  /// - Returns: A token whose `cancel()` ends the override. Until then, the latest override wins.
  @discardableResult
  public static func override<Value>(
    _ keyPath: KeyPath<Application, Dependency<Value>>, with value: Value
  ) -> DependencyOverride {
    shared[keyPath: keyPath].override(with: value)
  }
}
