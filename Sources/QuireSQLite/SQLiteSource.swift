import Foundation
import QuireSQL
import QuireStore

/// A store in an SQLite file, or in memory.
package struct SQLiteSource: StoreSource {
  private let url: URL?
  private let allowsSave: Bool
  private let isPrivate: Bool

  /// - Parameters:
  ///   - url: Nil for a store in memory.
  ///   - allowsSave: Whether the store may be written.
  ///   - isPrivate: Whether a new file, and the folders made for it, are for their owner only.
  package init(url: URL?, allowsSave: Bool, isPrivate: Bool) {
    self.url = url
    self.allowsSave = allowsSave
    self.isPrivate = isPrivate
  }

  package func open(_ request: OpenRequest) throws -> any Store {
    guard let url else {
      let database: MemoryDatabase = try MemoryDatabase(log: request.log)
      defer { database.allowsSave = allowsSave }
      return try SQLStore(database: database, request: request, migrates: true)
    }
    let file: StoreFile = try StoreFile(url: url, creating: allowsSave, isPrivate: isPrivate)
    let database: FileDatabase = try FileDatabase(
      file: file, allowsSave: allowsSave, log: request.log)
    return try SQLStore(database: database, request: request, migrates: allowsSave)
  }
}
