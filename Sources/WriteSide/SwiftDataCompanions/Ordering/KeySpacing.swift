/// How a companion chooses the keys that keep its models in order.
///
/// ```swift
/// @Writable(atomic: true, mutableBy: \Card.rank, keys: .spaced)
/// @Query(sort: \Card.rank) private var cards: [Card]
/// ```
public struct KeySpacing: Hashable, Sendable {
  private let name: String

  /// Keeps the keys that the list has, and deals them out again. A move writes every row that it
  /// passes. This is the default.
  public static let compact: KeySpacing = KeySpacing(name: "compact")

  /// Leaves room between keys, so that a move usually writes only the moved row. The first change to a
  /// list whose keys are dense or tied gives all of them new ones.
  public static let spaced: KeySpacing = KeySpacing(name: "spaced")
}
