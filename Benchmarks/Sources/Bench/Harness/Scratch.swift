import Foundation
import SwiftData

/// The stores of one run. Quire creates each, so the baseline meets the same tables and indexes.
@MainActor
final class Scratch {
  private let folder: URL = FileManager.default.temporaryDirectory.appending(
    path: "quire-bench-\(UUID())")
  private var prepared: [String: URL] = [:]
  private var lastEmpty: URL?
  private var madeRows: [ReviewRow] = []

  init() throws {
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  }

  func remove() { try? FileManager.default.removeItem(at: folder) }

  /// A new store, which replaces the last one that this gave.
  func empty(_ type: any PersistentModel.Type) throws -> URL {
    if let lastEmpty { try FileManager.default.removeItem(at: lastEmpty) }
    lastEmpty = folder.appending(path: UUID().uuidString)
    let url: URL = lastEmpty!.appending(path: "bench.store")
    _ = try ModelContext(url, type)
    return url
  }

  /// A store that is filled once, and shared by all who ask for it by this name.
  func filled(_ name: String, _ type: any PersistentModel.Type, fill: (ModelContext) throws -> Void)
    throws -> URL
  {
    if let url = prepared[name] { return url }
    let url: URL = folder.appending(path: name + ".store")
    let context: ModelContext = try ModelContext(url, type)
    try fill(context)
    try context.save()
    prepared[name] = url
    return url
  }

  /// Made once, since each takes a new `UUID`.
  func sources(_ count: Int) -> [ReviewRow] {
    madeRows += (min(madeRows.count, count)..<count).map { ReviewRow($0) }
    return Array(madeRows.prefix(count))
  }

  func reviews(_ rows: Int, accented: Bool = false, purpose: String = "") throws -> URL {
    try filled("reviews-\(rows)-\(accented)-\(purpose)", Review.self) { context in
      for number in 0..<rows { context.insert(Review(ReviewRow(number, accented: accented))) }
    }
  }
}

extension ModelContext {
  /// A context that does not autosave, in a container of its own.
  convenience init(_ url: URL, _ type: any PersistentModel.Type) throws {
    self.init(try ModelContainer(for: type, configurations: ModelConfiguration(url: url)))
    autosaveEnabled = false
  }
}
