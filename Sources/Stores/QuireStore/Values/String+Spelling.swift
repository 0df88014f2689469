import Foundation

extension String {
  /// The composed (NFC) spelling. Byte order and equality of composed strings are Swift's `<` and
  /// `==`.
  package var composed: String {
    // Everything below U+0300 is composed already, and UTF-8 leads U+0300 with 0xCC.
    guard utf8.contains(where: { $0 >= 0xCC }) else { return self }
    // Foundation drops a leading byte-order mark, which the space shields.
    return String((" " + self).precomposedStringWithCanonicalMapping.unicodeScalars.dropFirst())
  }

  package func hasSameBytes(as other: String) -> Bool {
    guard utf8.count == other.utf8.count else { return false }
    var (lhs, rhs): (String, String) = (self, other)
    return lhs.withUTF8 { lhs in
      rhs.withUTF8 { rhs in
        lhs.isEmpty || memcmp(lhs.baseAddress!, rhs.baseAddress!, lhs.count) == 0
      }
    }
  }

  /// A hash that is the same in every run, for names and fingerprints that are stored (FNV-1a).
  package var stableHash: String {
    let hash: UInt64 = utf8.reduce(0xcbf2_9ce4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01b3 }
    return String(hash, radix: 16)
  }
}
