import Foundation

/// Decides most localized comparisons of Western European text, at a fraction of Foundation's cost.
struct LatinOrder: @unchecked Sendable {
  /// Nil where the language reorders ASCII letters, as Czech does with "ch".
  static let current: LatinOrder? = {
    let languages: Set<String> = ["en", "de", "es", "fr", "it", "nl", "pt"]
    return languages.contains(Locale.current.language.languageCode?.identifier ?? "en")
      ? LatinOrder() : nil
  }()

  /// The place of each character up to U+00FF in Unicode's default order, whatever its case and
  /// accent. Zero marks one that only Foundation can place.
  private let ranks: UnsafeMutablePointer<UInt8> = .allocate(capacity: 256)

  private init() {
    let order: String = ##" _-,;:!?.'"()[]{}@*/\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz"##
    // Not "ñ", which is a letter of its own in Spanish.
    let accented: [Character: String] = [
      "a": "àáâãäå", "c": "ç", "e": "èéêë", "i": "ìíîï", "o": "òóôõö", "u": "ùúûü",
    ]
    ranks.initialize(repeating: 0, count: 256)
    for (rank, character) in order.enumerated() {
      let forms: String = String(character) + accented[character, default: ""]
      for scalar in (forms + forms.uppercased()).unicodeScalars {
        ranks[Int(scalar.value)] = UInt8(rank + 1)
      }
    }
  }

  /// The order of two UTF-8 strings, or nil if it takes more than these ranks and case to decide.
  func compare(_ lhs: Collation.Bytes, _ rhs: Collation.Bytes, numeric: Bool) -> ComparisonResult? {
    var (left, right): (Int, Int) = (0, 0)
    var tieBreak: ComparisonResult? = .orderedSame
    while left < lhs.count, right < rhs.count {
      if numeric, isDigit(lhs[left]), isDigit(rhs[right]) {
        guard let leftEnd = endOfNumber(in: lhs, from: left),
          let rightEnd = endOfNumber(in: rhs, from: right)
        else { return nil }
        if leftEnd - left != rightEnd - right {
          return ComparisonResult(leftEnd - left, rightEnd - right)
        }
        while left < leftEnd, lhs[left] == rhs[right] { (left, right) = (left + 1, right + 1) }
        if left < leftEnd { return ComparisonResult(lhs[left], rhs[right]) }
        continue
      }
      let (own, other): (UInt8, UInt8) = (
        character(in: lhs, at: &left), character(in: rhs, at: &right)
      )
      let (ownRank, otherRank): (UInt8, UInt8) = (ranks[Int(own)], ranks[Int(other)])
      if ownRank == 0 || otherRank == 0 { return nil }
      if ownRank != otherRank {
        // A combining mark may turn the letter before it into another.
        return isRanked(lhs, at: left) && isRanked(rhs, at: right)
          ? ComparisonResult(ownRank, otherRank) : nil
      }
      if own == other { continue }
      if own >= 0x80 || other >= 0x80 { tieBreak = nil }
      if tieBreak == .orderedSame { tieBreak = ComparisonResult(other, own) }
    }
    if left == lhs.count, right == rhs.count { return tieBreak }
    return isRanked(lhs, at: left) && isRanked(rhs, at: right)
      ? ComparisonResult(lhs.count - left, rhs.count - right) : nil
  }

  /// Steps over one character and returns its code, or zero if that is above U+00FF.
  @inline(__always)
  private func character(in bytes: Collation.Bytes, at index: inout Int) -> UInt8 {
    let lead: UInt8 = bytes[index]
    index += 1
    if lead < 0x80 { return lead }
    guard lead == 0xC3, index < bytes.count else { return 0 }
    index += 1
    return bytes[index - 1] | 0x40
  }

  /// Nil for a number whose value its length does not give away: one with leading zeros, one that
  /// may go on in another script, or one so long that Unicode's rules split it.
  private func endOfNumber(in bytes: Collation.Bytes, from start: Int) -> Int? {
    var end: Int = start + 1
    while end < bytes.count, isDigit(bytes[end]) { end += 1 }
    let isPadded: Bool = bytes[start] == UInt8(ascii: "0") && end > start + 1
    return isPadded || end - start > 200 || !isRanked(bytes, at: end) ? nil : end
  }

  private func isDigit(_ byte: UInt8) -> Bool { byte &- UInt8(ascii: "0") < 10 }

  private func isRanked(_ bytes: Collation.Bytes, at index: Int) -> Bool {
    var index: Int = index
    return index >= bytes.count || ranks[Int(character(in: bytes, at: &index))] != 0
  }
}
