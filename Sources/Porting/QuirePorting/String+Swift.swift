import Foundation

extension StringProtocol {
  /// The text as a Swift string literal.
  var literal: String {
    let escaped: [String] = unicodeScalars.map { scalar in
      if scalar == "\"" || scalar == "\\" { return "\\\(scalar)" }
      return scalar.properties.generalCategory == .control
        ? scalar.escaped(asASCII: true) : String(scalar)
    }
    return "\"\(escaped.joined())\""
  }

  /// The text with an underscore for each character that an identifier cannot have, as both Xcode
  /// and the package manager name a module.
  var identifier: String {
    String(
      enumerated().map { offset, character in
        character.isLetter || (offset > 0 && character.isWholeNumber) ? character : "_"
      })
  }

  var withCapital: String { prefix(1).uppercased() + dropFirst() }
  var trimmed: String { trimmingCharacters(in: .whitespaces) }
}
