import Foundation
import SwiftData

extension ModelContext {
  /// The count, sum, average, minimum and maximum of a property, over the models that match.
  ///
  /// ```swift
  /// let open = try context.summary(of: \Card.points, where: #Predicate { !$0.isDone })
  /// print(open.count, open.sum)
  /// ```
  ///
  /// The answer is the one that a fetch and plain Swift would give, unsaved changes included.
  ///
  /// - Throws: ``ArithmeticOverflow`` if the sum does not fit the property's type, or what a fetch would.
  public func summary<Model: PersistentModel, Value: Comparable>(
    of value: KeyPath<Model, Value>, where predicate: Predicate<Model>? = nil
  ) throws -> ValueSummary<Value> {
    try SummaryRequest(of: value, read: { $0[keyPath: value] }, where: predicate).run(in: self)
  }

  /// The same for an optional property. Models in which it is nil are left out.
  public func summary<Model: PersistentModel, Value: Comparable>(
    of value: KeyPath<Model, Value?>, where predicate: Predicate<Model>? = nil
  ) throws -> ValueSummary<Value> {
    try SummaryRequest(of: value, read: { $0[keyPath: value] }, where: predicate).run(in: self)
  }

  /// A summary for each value that an attribute or a to-one relationship has among the models that match.
  ///
  /// ```swift
  /// let points = try context.summaries(of: \Card.points, groupedBy: \Card.lane)
  /// print(points[lane]?.sum ?? 0)
  /// ```
  ///
  /// - Throws: ``ArithmeticOverflow`` if a sum does not fit the property's type, or what a fetch would.
  public func summaries<Model: PersistentModel, Value: Comparable, Group: Hashable>(
    of value: KeyPath<Model, Value>, groupedBy group: KeyPath<Model, Group>,
    where predicate: Predicate<Model>? = nil
  ) throws -> [Group: ValueSummary<Value>] {
    try SummaryRequest(of: value, read: { $0[keyPath: value] }, groupedBy: group, where: predicate)
      .run(in: self)
  }

  /// The same for an optional property. A group in which it is always nil has an empty summary.
  public func summaries<Model: PersistentModel, Value: Comparable, Group: Hashable>(
    of value: KeyPath<Model, Value?>, groupedBy group: KeyPath<Model, Group>,
    where predicate: Predicate<Model>? = nil
  ) throws -> [Group: ValueSummary<Value>] {
    try SummaryRequest(of: value, read: { $0[keyPath: value] }, groupedBy: group, where: predicate)
      .run(in: self)
  }
}
