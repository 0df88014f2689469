import Quire
import SwiftData
import SwiftUI

#if os(Linux)
  import QuireViews

  /// Has the engine keep a summary up to date, which loads no model for it.
  struct SummarySource<Model: PersistentModel, Result: Equatable>: DynamicProperty, ComparableInput
  {
    /// Outlives the copies of the view that each evaluation of its parent makes.
    private final class Storage {
      var context: ModelContext?
      var live: LiveAggregation<Model, Result>?
    }

    private let request: SummaryRequest<Model, Result>
    @Environment(\.modelContext) private var context: ModelContext
    @State private var storage: Storage = Storage()

    init(_ request: SummaryRequest<Model, Result>) { self.request = request }

    var result: Result { storage.live?.result ?? request.empty }
    var error: (any Error)? { storage.live?.error }

    private var aggregation: Aggregation<Model> {
      Aggregation(of: request.value, groupedBy: request.group, where: request.predicate)
    }

    func update() {
      if storage.context === context, storage.live?.answers(aggregation) == true { return }
      storage.context = context
      storage.live = context.observe(aggregation) { [request, context] in
        try request.run(in: context)
      }
    }

    func isSameInput(as other: Self) -> Bool {
      aggregation == other.aggregation && _storage.isSameInput(as: other._storage)
    }
  }
#else
  /// Works a summary out from a query's models. Reading their values makes the view observe them.
  @MainActor
  struct SummarySource<Model: PersistentModel, Result: Equatable>: DynamicProperty {
    private let request: SummaryRequest<Model, Result>
    private var query: Query<Model, [Model]>

    init(_ request: SummaryRequest<Model, Result>) {
      self.request = request
      query = Query(FetchDescriptor(predicate: request.predicate))
    }

    var result: Result { (try? request.summarize(query.wrappedValue)) ?? request.empty }

    var error: (any Error)? {
      do {
        _ = try request.summarize(query.wrappedValue)
        return query.fetchError
      } catch {
        return error
      }
    }
  }
#endif
