import Foundation

/// A search in text, with the meaning that it has in a `#Predicate`.
package enum TextTest: String, CaseIterable, Sendable {
  case contains, startsWith, localizedStandardContains

  package typealias Bytes = UnsafeBufferPointer<UInt8>

  package func evaluate(_ text: String, _ pattern: String) -> Bool {
    var (whole, part): (String, String) = (text, pattern)
    return whole.withUTF8 { whole in part.withUTF8 { evaluateQuickly(whole, $0) } }
      ?? evaluateFully(text, pattern)
  }

  package func evaluate(utf8 text: Bytes, _ pattern: Bytes) -> Bool {
    evaluateQuickly(text, pattern)
      ?? evaluateFully(
        String(decoding: text, as: UTF8.self), String(decoding: pattern, as: UTF8.self))
  }

  /// Nil unless both can be spelt with one byte for each character.
  private func evaluateQuickly(_ text: Bytes, _ pattern: Bytes) -> Bool? {
    guard !pattern.isEmpty, text.count + pattern.count <= 1 << 20,
      let folding = self == .localizedStandardContains ? LatinFolding.loose : LatinFolding.exact
    else { return nil }
    return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: text.count + pattern.count) {
      guard let part = $0.baseAddress, let length = folding.fold(pattern, into: part),
        let count = folding.fold(text, into: part + length)
      else { return nil }
      guard count >= length else { return false }
      for start in length...(self == .startsWith ? length : count)
      where part[start] == part[0] && memcmp(part + start, part, length) == 0 {
        return true
      }
      return false
    }
  }

  private func evaluateFully(_ text: String, _ pattern: String) -> Bool {
    switch self {
    case .contains: Self.collection(text, contains: pattern)
    case .startsWith: text.starts(with: pattern)
    case .localizedStandardContains: text.localizedStandardContains(pattern)
    }
  }

  /// Foundation's own `contains` for strings differs: it finds the empty string nowhere.
  private static func collection<Text: Collection<Character>>(_ text: Text, contains part: Text)
    -> Bool
  {
    text.contains(part)
  }
}
