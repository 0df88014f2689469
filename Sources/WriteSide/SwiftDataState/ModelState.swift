import Foundation
import SwiftData

/// The models of an ``Application/ModelState``. Every read fetches; write through `$name`.
///
/// ```swift
/// @ModelState(\.notes) var notes: [Note]
/// ```
@propertyWrapper
public struct ModelState<Model: PersistentModel> {
  private let keyPath: KeyPath<Application, Application.ModelState<Model>>

  /// Reads the state that an extension of ``Application`` declares.
  public init(_ keyPath: KeyPath<Application, Application.ModelState<Model>>) {
    self.keyPath = keyPath
  }

  /// The models that match now.
  @MainActor public var wrappedValue: [Model] { projectedValue.models }

  /// The state, which inserts, deletes and saves.
  public var projectedValue: Application.ModelState<Model> { Application.modelState(keyPath) }
}

// The only stored value is a key path, which captures at most a state's parameters.
extension ModelState: @unchecked Sendable {}
