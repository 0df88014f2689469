import SwiftData
import SwiftUI

// A relationship has a companion as well as a binding, and means that unless a binding is asked for.

extension WritableModel {
  /// A binding to a property, each of whose writes is one mutation.
  ///
  /// ```swift
  /// TextField("Title", text: $card.title)
  /// ```
  @MainActor @_disfavoredOverload
  public subscript<Property>(dynamicMember keyPath: ReferenceWritableKeyPath<Model, Property>)
    -> Binding<Property>
  {
    binding(to: keyPath)
  }
}

extension ThrowsWritableModel {
  /// A binding to a property, each of whose writes is one mutation. A binding cannot throw, so its
  /// failures are reported.
  @MainActor @_disfavoredOverload
  public subscript<Property>(dynamicMember keyPath: ReferenceWritableKeyPath<Model, Property>)
    -> Binding<Property>
  {
    binding(to: keyPath)
  }
}

extension WritableCompanion where Value == TransactionValue, Value: PersistentModel {
  @MainActor
  fileprivate func binding<Property>(to keyPath: ReferenceWritableKeyPath<Value, Property>)
    -> Binding<Property>
  {
    Binding(get: { value[keyPath: keyPath] }, set: { _set(keyPath, to: $0) })
  }
}
