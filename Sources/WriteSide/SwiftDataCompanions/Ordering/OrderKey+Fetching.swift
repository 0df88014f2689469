import Foundation
import SwiftData

extension OrderKey where Model: PersistentModel {
  /// Whether a unique key includes a property of this type. A key path does not tell its name.
  func mayBeUnique(in schema: Schema) -> Bool {
    guard let entity = schema.entity(for: Model.self) else { return false }
    let names: Set<String> = Set(entity.uniqueNames)
    return entity.attributes.contains {
      $0.valueType == Key.self && ($0.isUnique || names.contains($0.name))
    }
  }

  /// A filter for the keys in a range. Nil if Apple's framework might not be able to run one.
  func predicate(for range: ClosedRange<Rank>, on scale: some KeyScale) -> Predicate<Model>? {
    func between<Value: PredicateKey>(_ low: Value, _ high: Any) -> Predicate<Model>? {
      guard let high = high as? Value, let keyPath = keyPath as? KeyPath<Model, Value> else {
        return nil
      }
      return Predicate<Model> { model in
        func comparison(_ order: PredicateExpressions.ComparisonOperator, _ bound: Value)
          -> some StandardPredicateExpression<Bool>
        {
          PredicateExpressions.Comparison(
            lhs: PredicateExpressions.KeyPath(root: model, keyPath: keyPath.asSendable),
            rhs: PredicateExpressions.Value(bound), op: order)
        }
        return PredicateExpressions.Conjunction(
          lhs: comparison(.greaterThanOrEqual, low), rhs: comparison(.lessThanOrEqual, high))
      }
    }
    guard Model.storedKeyPaths.contains(keyPath),
      let low = scale.key(at: range.lowerBound) as? any PredicateKey
    else { return nil }
    return between(low, scale.key(at: range.upperBound))
  }
}

extension Schema.Entity {
  /// The properties in its unique keys, and in those of its subclasses.
  fileprivate var uniqueNames: [String] {
    uniquenessConstraints.joined() + subentities.flatMap(\.uniqueNames)
  }
}

/// A key that a predicate can hold. `Sendable` cannot be tested at run time, hence the list.
private protocol PredicateKey: Comparable, Codable, Sendable {}

extension Int: PredicateKey {}
extension Int16: PredicateKey {}
extension Int32: PredicateKey {}
extension Int64: PredicateKey {}
extension UInt: PredicateKey {}
extension UInt32: PredicateKey {}
extension Float: PredicateKey {}
extension Double: PredicateKey {}
extension Date: PredicateKey {}
