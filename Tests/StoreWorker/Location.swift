import Foundation
import Quire
import QuirePostgres
import TestSupport

/// The store that a worker was started on: a file's path, or a schema of the test cluster.
struct Location {
  let text: String

  var isFile: Bool { text.hasPrefix("/") }

  var url: URL { URL(filePath: text) }

  func open(_ schema: Schema, plan: (any SchemaMigrationPlan.Type)? = nil, allowsSave: Bool = true)
    throws -> ModelContainer
  {
    #if Postgres
      if !isFile {
        var configuration = try PostgresConfiguration.newSchema()
        (configuration.schemaName, configuration.allowsSave) = (text, allowsSave)
        return try ModelContainer(for: schema, migrationPlan: plan, configurations: configuration)
      }
    #endif
    return try ModelContainer(
      for: schema, migrationPlan: plan,
      configurations: ModelConfiguration(url: url, allowsSave: allowsSave))
  }
}
