import Foundation
import QuireSQL
import QuireStore

/// A store in an SQLite file, or in memory.
package struct SQLiteSource: StoreSource {
  /// Half of SQLite's columns, since a property may take two.
  private static let mostProperties: Int = 1000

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
    if let wide = request.schema.entities.first(where: { $0.properties.count > Self.mostProperties }
    ) {
      throw StoreError(
        .limitExceeded, "\(wide.name) has more than \(Self.mostProperties) properties.",
        remedy: "Split the model, or group properties in a Codable struct.", location: url?.path)
    }
    guard let url else {
      let database: MemoryDatabase = try MemoryDatabase(log: request.log)
      defer { database.allowsSave = allowsSave }
      return try SQLStore(database: database, request: request, migrates: true)
    }
    let file: StoreFile = try StoreFile(url: url, creating: allowsSave, isPrivate: isPrivate)
    do {
      return try FileDatabase(file: file, allowsSave: allowsSave, log: request.log).open(request)
    } catch is AppleConversion.Needed {
      return try AppleConversion(file: file, allowsSave: allowsSave, request: request).run()
        ?? open(request)
    }
  }
}
