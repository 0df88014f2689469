import Foundation
import SwiftData

extension ModelContext {
  /// Sets a property of the stored models that match, at once.
  ///
  /// ```swift
  /// try context.update(model: Card.self, where: #Predicate { $0.points == 0 }, set: \.isDone, to: true)
  /// ```
  ///
  /// As with a batch delete, the predicate goes by what has been saved, and unsaved changes stay pending.
  ///
  /// - Throws: If two models would share a unique key, the value is a model that has not been saved, or the
  ///   store refuses. Nothing has then changed.
  public func update<Model: PersistentModel, Value>(
    model: Model.Type, where predicate: Predicate<Model>? = nil,
    set property: ReferenceWritableKeyPath<Model, Value>, to value: Value
  ) throws {
    try UpdateRequest(setting: property, to: value, where: predicate).run(in: self)
  }

  /// Adds an amount, which may be negative, to a property of the stored models that match, at once.
  ///
  /// ```swift
  /// try context.update(model: Card.self, add: 1, to: \.points)
  /// ```
  ///
  /// - Throws: ``ArithmeticOverflow`` if a sum does not fit the property's type, or as setting a value does.
  ///   Nothing has then changed.
  public func update<Model: PersistentModel, Value: AdditiveArithmetic>(
    model: Model.Type, where predicate: Predicate<Model>? = nil, add amount: Value,
    to property: ReferenceWritableKeyPath<Model, Value>
  ) throws {
    try UpdateRequest(changing: property, by: amount, where: predicate) {
      try checkedSum(of: [$0, amount]) ?? $0
    }
    .run(in: self)
  }

  /// The same for an optional property, which stays nil where it is.
  public func update<Model: PersistentModel, Value: AdditiveArithmetic>(
    model: Model.Type, where predicate: Predicate<Model>? = nil, add amount: Value,
    to property: ReferenceWritableKeyPath<Model, Value?>
  ) throws {
    try UpdateRequest(changing: property, by: amount, where: predicate) { value in
      try value.flatMap { try checkedSum(of: [$0, amount]) }
    }
    .run(in: self)
  }
}
