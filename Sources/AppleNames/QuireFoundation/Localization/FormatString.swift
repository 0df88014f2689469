import Foundation

/// Reads the specifiers in a string's key or translation.
package enum FormatString {
  /// What stands for `value` in the key that Xcode extracts from a literal.
  package static func specifier(for value: Any) -> String {
    switch type(of: value) {
    case is Int.Type, is Int64.Type: "%lld"
    case is UInt.Type, is UInt64.Type: "%llu"
    case is any SignedInteger.Type: "%d"
    case is any UnsignedInteger.Type: "%u"
    case is Double.Type, is CGFloat.Type: "%lf"
    case is Float.Type: "%f"
    default: "%@"
    }
  }

  /// The number that chooses a plural form, if `value` is one.
  package static func number(_ value: Any) -> Double? {
    if let integer = value as? any BinaryInteger { return Double(integer) }
    return (value as? any BinaryFloatingPoint).map { Double($0) }
  }

  /// Replaces each specifier, given its argument's index and its text less the percent sign and
  /// the position. Those without a position count from `first`.
  package static func fill(
    _ format: String, from first: Int = 0, percent: String = "%", with text: (Int, String) -> String
  ) -> String {
    guard format.utf8.contains(UInt8(ascii: "%")) else { return format }
    var next: Int = first
    let specifier: Regex<(Substring, Substring?, Substring?)> =
      /%%|%(?:([0-9]+)\$)?(#@[^@]+@|arg|[-+#0-9.]*[hlqz]*[@a-zA-Z])/
    return format.replacing(specifier.matchingSemantics(.unicodeScalar)) { match in
      guard let body: Substring = match.2 else { return percent }
      if let position: Int = match.1.flatMap({ Int($0) }) {
        return text(position - 1, String(body))
      }
      defer { next += 1 }
      return text(next, String(body))
    }
  }
}
