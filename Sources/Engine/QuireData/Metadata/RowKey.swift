import Synchronization

/// What names a model within its type: nothing yet, a temporary key, or the key of its row.
struct RowKey: Hashable, Sendable {
  static let none: RowKey = RowKey(rawValue: 0)

  /// It starts at random, so that a temporary identifier kept from another run names nothing.
  private static let lastTemporary: Atomic<Int64> = Atomic(.random(in: .min ..< -(1 << 52)))

  /// Positive for a row and negative while temporary. Encoded identifiers hold this.
  let rawValue: Int64

  /// Nil stands for a null column.
  static func stored(_ key: Int64?) -> RowKey { RowKey(rawValue: key ?? 0) }

  static func makeTemporary() -> RowKey {
    RowKey(rawValue: lastTemporary.add(1, ordering: .relaxed).newValue)
  }

  /// The key as the store has it. Nil unless this names a row.
  var stored: Int64? { rawValue > 0 ? rawValue : nil }

  var isTemporary: Bool { rawValue < 0 }
}
