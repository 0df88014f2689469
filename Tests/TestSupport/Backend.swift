import Foundation
import SwiftData

/// A kind of store. A test that takes `@Test(arguments: Backend.all)` runs on each.
public struct Backend: Sendable, CustomStringConvertible {
  /// Opens a container on one particular store, as often as asked.
  public typealias Opener =
    @Sendable (Schema, (any SchemaMigrationPlan.Type)?, _ allowsSave: Bool) throws -> ModelContainer

  public let description: String
  /// Provides a new, empty store. It may use the folder.
  let makeStore: @Sendable (_ folder: URL) throws -> Opener

  /// For the few expectations that docs/servers.md lists as differences.
  public var isSQLite: Bool { description == Self.sqlite.description }

  public static let all: [Backend] = [.sqlite]

  public static let sqlite = Backend(description: "SQLite") { folder in
    { schema, plan, allowsSave in
      let url = folder.appending(path: "test.store")
      return try ModelContainer(
        for: schema, migrationPlan: plan,
        configurations: ModelConfiguration(url: url, allowsSave: allowsSave))
    }
  }
}
