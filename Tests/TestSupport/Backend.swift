import Foundation
import QuirePostgres
import SwiftData

/// A kind of store. A test that takes `@Test(arguments: Backend.all)` runs on each.
public struct Backend: Sendable, CustomStringConvertible {
  /// Opens a container on one particular store, as often as asked.
  public typealias Opener =
    @Sendable (Schema, (any SchemaMigrationPlan.Type)?, _ allowsSave: Bool) throws -> ModelContainer

  public let description: String
  /// Provides a new, empty store. It may use the folder.
  let makeStore: @Sendable (_ folder: URL) throws -> (location: String, open: Opener)

  /// For the few expectations that docs/servers.md lists as differences.
  public var isSQLite: Bool { description.hasPrefix(Self.sqlite.description) }

  /// The same kind of store, with `setUp` applied to each container that is opened on it.
  public func variant(_ name: String, setUp: @escaping @Sendable (ModelContainer) -> Void)
    -> Backend
  {
    Backend(description: "\(description), \(name)") { folder in
      let (location, open) = try makeStore(folder)
      let opener: Opener = { schema, plan, allowsSave in
        let container = try open(schema, plan, allowsSave)
        setUp(container)
        return container
      }
      return (location, opener)
    }
  }

  #if Postgres
    public static let all: [Backend] = [.sqlite, .postgres]

    public static let postgres = Backend(description: "PostgreSQL") { _ in
      let fresh = try PostgresConfiguration.newSchema()
      let opener: Opener = { schema, plan, allowsSave in
        var configuration = fresh
        configuration.allowsSave = allowsSave
        return try ModelContainer(for: schema, migrationPlan: plan, configurations: configuration)
      }
      return (fresh.schemaName ?? "", opener)
    }
  #else
    public static let all: [Backend] = [.sqlite]
  #endif

  public static let sqlite = Backend(description: "SQLite") { folder in
    let url = folder.appending(path: "test.store")
    let opener: Opener = { schema, plan, allowsSave in
      try ModelContainer(
        for: schema, migrationPlan: plan,
        configurations: ModelConfiguration(url: url, allowsSave: allowsSave))
    }
    return (url.path, opener)
  }
}
