@_exported import Quire
import SwiftData
import SwiftUI

/// A summary of the models in the environment's context, kept up to date for a view.
///
/// ```swift
/// @LiveSummary(of: \Card.points, where: #Predicate { !$0.isDone }) private var open
/// @LiveSummary(of: \Card.points, groupedBy: \Card.lane) private var byLane
/// ```
///
/// To change it with a view's inputs, assign `_name` in the initialiser.
@propertyWrapper
@MainActor @preconcurrency
public struct LiveSummary<Model: PersistentModel, Result: Equatable>: DynamicProperty {
  private var source: SummarySource<Model, Result>

  private init(_ request: SummaryRequest<Model, Result>) {
    source = SummarySource(request)
  }

  /// The summary, or the dictionary of them. Outside a view on screen it is empty.
  public var wrappedValue: Result { source.result }

  /// Why the latest attempt failed, if it did, as when the sum overflows.
  public var fetchError: (any Error)? { source.error }

  /// Summarizes a property of the models that match.
  public init<Value: Comparable>(
    of value: KeyPath<Model, Value>, where predicate: Predicate<Model>? = nil
  ) where Result == ValueSummary<Value> {
    self.init(SummaryRequest(of: value, read: { $0[keyPath: value] }, where: predicate))
  }

  /// Summarizes an optional property of the models that match, leaving out the nils.
  public init<Value: Comparable>(
    of value: KeyPath<Model, Value?>, where predicate: Predicate<Model>? = nil
  ) where Result == ValueSummary<Value> {
    self.init(SummaryRequest(of: value, read: { $0[keyPath: value] }, where: predicate))
  }

  /// Summarizes a property for each value of an attribute or a to-one relationship.
  public init<Value: Comparable, Group: Hashable>(
    of value: KeyPath<Model, Value>, groupedBy group: KeyPath<Model, Group>,
    where predicate: Predicate<Model>? = nil
  ) where Result == [Group: ValueSummary<Value>] {
    self.init(
      SummaryRequest(of: value, read: { $0[keyPath: value] }, groupedBy: group, where: predicate))
  }

  /// Summarizes an optional property for each value of an attribute or a to-one relationship.
  public init<Value: Comparable, Group: Hashable>(
    of value: KeyPath<Model, Value?>, groupedBy group: KeyPath<Model, Group>,
    where predicate: Predicate<Model>? = nil
  ) where Result == [Group: ValueSummary<Value>] {
    self.init(
      SummaryRequest(of: value, read: { $0[keyPath: value] }, groupedBy: group, where: predicate))
  }
}
