import Foundation
import Quire

/// The store that a worker was started on.
struct Location {
  let text: String

  var url: URL { URL(filePath: text) }

  func open(_ schema: Schema, plan: (any SchemaMigrationPlan.Type)? = nil, allowsSave: Bool = true)
    throws -> ModelContainer
  {
    try ModelContainer(
      for: schema, migrationPlan: plan,
      configurations: ModelConfiguration(url: url, allowsSave: allowsSave))
  }
}
