import Foundation

/// Decides most localized comparisons from the ASCII in them, at a twentieth of Foundation's cost.
struct LatinOrder: @unchecked Sendable {
  /// Nil where the language reorders ASCII letters, as Czech does with "ch".
  static let current: LatinOrder? = {
    let languages: Set<String> = ["en", "de", "es", "fr", "it", "nl", "pt"]
    return languages.contains(Locale.current.language.languageCode?.identifier ?? "en")
      ? LatinOrder() : nil
  }()

  /// Each byte's place in Unicode's default order, the same for both cases of a letter. Zero marks
  /// a byte that only Foundation can place.
  private let ranks: UnsafeMutablePointer<UInt8> = .allocate(capacity: 256)

  private init() {
    let order: String = ##" _-,;:!?.'"()[]{}@*/\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz"##
    ranks.initialize(repeating: 0, count: 256)
    for (rank, (lower, upper)) in zip(order.utf8, order.uppercased().utf8).enumerated() {
      ranks[Int(lower)] = UInt8(rank + 1)
      ranks[Int(upper)] = UInt8(rank + 1)
    }
  }

  /// The order of two UTF-8 strings, or nil if it depends on more than printable ASCII.
  func compare(_ lhs: Collation.Bytes, _ rhs: Collation.Bytes, numeric: Bool) -> ComparisonResult? {
    var index: Int = 0
    var caseOrder: ComparisonResult = .orderedSame
    while index < lhs.count, index < rhs.count {
      let (left, right): (UInt8, UInt8) = (lhs[index], rhs[index])
      if numeric, isDigit(left), isDigit(right) {
        guard let leftEnd = endOfNumber(in: lhs, from: index),
          let rightEnd = endOfNumber(in: rhs, from: index)
        else { return nil }
        if leftEnd != rightEnd { return ComparisonResult(leftEnd, rightEnd) }
        while index < leftEnd, lhs[index] == rhs[index] { index += 1 }
        if index < leftEnd { return ComparisonResult(lhs[index], rhs[index]) }
        continue
      }
      let (leftRank, rightRank): (UInt8, UInt8) = (ranks[Int(left)], ranks[Int(right)])
      if leftRank == 0 || rightRank == 0 { return nil }
      if leftRank != rightRank {
        // A combining mark may turn the letter before it into another, as in Spanish "ñ".
        return isASCII(lhs, at: index + 1) && isASCII(rhs, at: index + 1)
          ? ComparisonResult(leftRank, rightRank) : nil
      }
      if caseOrder == .orderedSame { caseOrder = ComparisonResult(right, left) }
      index += 1
    }
    if lhs.count == rhs.count { return caseOrder }
    let next: UInt8 = lhs.count > index ? lhs[index] : rhs[index]
    return ranks[Int(next)] == 0 ? nil : ComparisonResult(lhs.count, rhs.count)
  }

  /// Nil for a number whose value its length does not give away: one with leading zeros, one that
  /// may go on in another script, or one so long that Unicode's rules split it.
  private func endOfNumber(in bytes: Collation.Bytes, from start: Int) -> Int? {
    var end: Int = start + 1
    while end < bytes.count, isDigit(bytes[end]) { end += 1 }
    let isPadded: Bool = bytes[start] == UInt8(ascii: "0") && end > start + 1
    return isPadded || end - start > 200 || !isASCII(bytes, at: end) ? nil : end
  }

  private func isDigit(_ byte: UInt8) -> Bool { byte &- UInt8(ascii: "0") < 10 }

  private func isASCII(_ bytes: Collation.Bytes, at index: Int) -> Bool {
    index >= bytes.count || bytes[index] < 0x80
  }
}
