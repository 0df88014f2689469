import Foundation
import SwiftData

/// A store of its own for one test, which can be opened any number of times.
public final class TestStore: Sendable {
  private let opener: Backend.Opener
  public let folder: URL

  /// What a worker process takes to open it: the file's path, or the schema's name.
  public let location: String

  /// Where the SQLite backend keeps its file.
  public var url: URL { folder.appending(path: "test.store") }

  public init(_ backend: Backend = .sqlite) throws {
    folder = try Self.makeFolder()
    (location, opener) = try backend.makeStore(folder)
  }

  public func open(
    _ types: any PersistentModel.Type..., plan: (any SchemaMigrationPlan.Type)? = nil,
    allowsSave: Bool = true
  ) throws -> ModelContainer {
    try open(Schema(types), plan: plan, allowsSave: allowsSave)
  }

  public func open(
    _ schema: Schema, plan: (any SchemaMigrationPlan.Type)? = nil, allowsSave: Bool = true
  ) throws
    -> ModelContainer
  {
    try opener(schema, plan, allowsSave)
  }

  /// A context that does not autosave, in a new container.
  public func context(_ types: any PersistentModel.Type...) throws -> ModelContext {
    try open(Schema(types)).manualContext()
  }

  /// Containers often outlive the `TestStore` that made them, so folders stay until the run ends.
  public static func makeFolder() throws -> URL {
    let folder = root.appending(path: UUID().uuidString)
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    return folder
  }

  private static let root: URL = {
    atexit { try? FileManager.default.removeItem(at: TestStore.root) }
    return FileManager.default.temporaryDirectory.appending(
      path: "quire-tests-\(UUID().uuidString)")
  }()
}
