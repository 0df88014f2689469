import Foundation

/// Spells most text in the Latin script with one byte for each character, so that a search can compare
/// bytes. Characters that the search takes for the same get the same byte.
struct LatinFolding: @unchecked Sendable {
  /// For Swift's `==`. A carriage return is left out, since it may be half of a character.
  static let exact: LatinFolding? = LatinFolding {
    $0.isASCII && $0 != "\r" ? UInt8($0.value) : nil
  }

  /// For `localizedStandardContains`, of which it asks each character. Nil where the language has its own
  /// rules for case, as Turkish has for "I".
  static let loose: LatinFolding? = {
    let language: String = Locale.current.language.languageCode?.identifier ?? "en"
    if ["az", "lt", "tr"].contains(language) { return nil }
    return LatinFolding { scalar in
      let text: String = String(scalar)
      let plain: String = text.folding(
        options: [.caseInsensitive, .diacriticInsensitive], locale: nil)
      guard plain.utf8.count == 1, scalar != "\r", text.localizedStandardContains(plain),
        plain.localizedStandardContains(text)
      else { return nil }
      return plain.utf8.first
    }
  }()

  /// Up to the end of Latin Extended-A.
  private static let count: Int = 0x180

  /// By scalar value. Zero marks one that has no byte.
  private let bytes: UnsafeMutablePointer<UInt8> = .allocate(capacity: count)

  private init(_ byte: (Unicode.Scalar) -> UInt8?) {
    for value in 0..<Self.count { bytes[value] = Unicode.Scalar(value).flatMap(byte) ?? 0 }
  }

  /// Returns how many bytes it has written, or nil for text that it cannot spell.
  @inline(__always)
  func fold(_ text: UnsafeBufferPointer<UInt8>, into output: UnsafeMutablePointer<UInt8>) -> Int? {
    var (index, written): (Int, Int) = (0, 0)
    while index < text.count {
      var value: Int = Int(text[index])
      if value >= 0x80 {
        index &+= 1
        guard (0xC2...0xC5).contains(value), index < text.count, text[index] >> 6 == 2 else {
          return nil
        }
        value = (value & 0x1F) << 6 | Int(text[index] & 0x3F)
      }
      guard case let byte = bytes[value], byte != 0 else { return nil }
      output[written] = byte
      (index, written) = (index &+ 1, written &+ 1)
    }
    return written
  }
}
