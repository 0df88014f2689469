import Foundation

/// An order for text. Stores and in-memory sorts share this code, so they cannot disagree.
package enum Collation: String, CaseIterable, Sendable {
  /// Swift's `<`.
  case lexical
  /// Dictionary order: `10` before `9`, `a` before `B`.
  case localized
  /// The Finder's order: as `localized`, but `9` before `10`.
  case localizedStandard
  /// Swift's `<` after folding case.
  case caseInsensitive

  package typealias Bytes = UnsafeBufferPointer<UInt8>

  package func compare(_ lhs: String, _ rhs: String) -> ComparisonResult {
    var (left, right): (String, String) = (lhs, rhs)
    return left.withUTF8 { left in right.withUTF8 { compareQuickly(left, $0) } }
      ?? compareFully(lhs, rhs)
  }

  package func compare(utf8 lhs: Bytes, _ rhs: Bytes) -> ComparisonResult {
    compareQuickly(lhs, rhs)
      ?? compareFully(String(decoding: lhs, as: UTF8.self), String(decoding: rhs, as: UTF8.self))
  }

  private func compareQuickly(_ lhs: Bytes, _ rhs: Bytes) -> ComparisonResult? {
    switch self {
    case .localized: LatinOrder.current?.compare(lhs, rhs, numeric: false)
    case .localizedStandard: LatinOrder.current?.compare(lhs, rhs, numeric: true)
    case .lexical, .caseInsensitive: nil
    }
  }

  private func compareFully(_ lhs: String, _ rhs: String) -> ComparisonResult {
    if lhs == rhs { return .orderedSame }
    return switch self {
    case .lexical: lhs < rhs ? .orderedAscending : .orderedDescending
    case .localized: lhs.composed.localizedCompare(rhs.composed)
    case .localizedStandard: lhs.composed.localizedStandardCompare(rhs.composed)
    case .caseInsensitive: lhs.caseInsensitiveCompare(rhs)
    }
  }
}
