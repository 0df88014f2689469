import Quire
import SwiftData
import TestSupport

/// A context whose container imitates Apple, and what that reports.
struct Imitator {
  let store: TestStore
  let context: ModelContext
  let reports = Collector<any Error>()

  init(_ backend: Backend, _ types: any PersistentModel.Type...) throws {
    store = try TestStore(backend)
    context = try store.open(Schema(types)).manualContext()
    context.container.imitatesApple = true
    context.container.onLoadFailure = reports.append
  }

  /// The kinds of the reports since the last call.
  func takeReports() -> [SwiftDataError?] { reports.take().map { $0 as? SwiftDataError } }

  /// Makes a change in another context, and saves it.
  func elsewhere(_ change: (ModelContext) throws -> Void) throws {
    let other = context.container.manualContext()
    try change(other)
    try other.save()
  }

  /// What the store has, read without imitation.
  func stored<Model: PersistentModel>(_ type: Model.Type) throws -> [Model] {
    try store.open(context.container.schema).manualContext().all(type)
  }
}
