import Foundation

/// The SQL that has been built for one layout. Building it takes longer than running it on a row.
final class StatementCache: @unchecked Sendable {
  private struct Key: Hashable {
    let entity: Int
    let properties: [Int]?
  }

  private static let mostEntries: Int = 512

  private let lock: NSLock = NSLock()
  private var selections: [Key: String] = [:]
  private var writes: [Key: RowStatement] = [:]

  func selection(of properties: [Int], in entity: Int, build: () -> String) -> String {
    lock.withLock {
      Self.value(for: Key(entity: entity, properties: properties), in: &selections, build)
    }
  }

  /// `properties` is nil for an insertion.
  func write(of properties: [Int]?, in entity: Int, build: () -> RowStatement) -> RowStatement {
    lock.withLock {
      Self.value(for: Key(entity: entity, properties: properties), in: &writes, build)
    }
  }

  private static func value<Value>(
    for key: Key, in values: inout [Key: Value], _ build: () -> Value
  ) -> Value {
    if let known = values[key] { return known }
    if values.count >= mostEntries { values = [:] }
    let value: Value = build()
    values[key] = value
    return value
  }
}
