import Foundation
import SwiftData

/// What a summary is of. Its result is a `ValueSummary`, or a dictionary of them.
package struct SummaryRequest<Model: PersistentModel, Result: Equatable> {
  package let value: PartialKeyPath<Model>
  package let group: PartialKeyPath<Model>?
  package let predicate: Predicate<Model>?
  /// The result for no models.
  package let empty: Result
  /// The result for the models that match, in plain Swift.
  package let summarize: ([Model]) throws -> Result
  /// The same without loading them. Nil if the store cannot work it out.
  private let askStore: (ModelContext) throws -> Result?

  /// `value` leads to a `Value` or an optional one, and `read` gives that.
  package init<Value>(
    of value: PartialKeyPath<Model>, read: @escaping (Model) -> Value?,
    where predicate: Predicate<Model>?
  ) where Result == ValueSummary<Value> {
    (self.value, group, self.predicate, empty) = (value, nil, predicate, ValueSummary())
    summarize = { try ValueSummary(of: $0.compactMap(read)) }
    askStore = { context in
      let groups: [Never?: ValueSummary<Value>]? = try context.storedSummaries(
        of: value, by: nil, where: predicate)
      return groups.map { $0[nil] ?? ValueSummary() }
    }
  }

  package init<Value, Group>(
    of value: PartialKeyPath<Model>, read: @escaping (Model) -> Value?,
    groupedBy group: KeyPath<Model, Group>,
    where predicate: Predicate<Model>?
  ) where Result == [Group: ValueSummary<Value>] {
    (self.value, self.group, self.predicate, empty) = (value, group, predicate, [:])
    summarize = { models in
      try Dictionary(grouping: models) { $0[keyPath: group] }.mapValues {
        try ValueSummary(of: $0.compactMap(read))
      }
    }
    askStore = { context in
      let groups: [Group?: ValueSummary<Value>]? = try context.storedSummaries(
        of: value, by: group, where: predicate)
      return groups.map {
        Dictionary(
          uniqueKeysWithValues: $0.compactMap { key, summary in key.map { ($0, summary) } })
      }
    }
  }

  package func run(in context: ModelContext) throws -> Result {
    try askStore(context) ?? summarize(context.fetch(FetchDescriptor(predicate: predicate)))
  }
}

extension ModelContext {
  fileprivate func storedSummaries<Model: PersistentModel, Value, Group: Hashable>(
    of value: PartialKeyPath<Model>, by group: KeyPath<Model, Group>?,
    where predicate: Predicate<Model>?
  ) throws -> [Group?: ValueSummary<Value>]? {
    #if os(Linux)
      let groups: [Group?: GroupValues<Value>]? = try aggregate(
        Aggregation(of: value, groupedBy: group, where: predicate))
      return try groups?.mapValues { values in
        switch values {
        case .all(let values): try ValueSummary(of: values)
        case .totals(let count, let sum, let minimum, let maximum):
          try ValueSummary(count: count, sum: sum, minimum: minimum, maximum: maximum)
        }
      }
    #else
      return nil
    #endif
  }
}
