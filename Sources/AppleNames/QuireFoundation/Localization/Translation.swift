import Foundation

/// A string in one language, in the shape that a string catalogue gives it.
struct Translation: Decodable {
  private struct Unit: Decodable { let value: String }

  private var stringUnit: Unit?
  /// The forms by `plural` category or by `device`.
  private var variations: [String: [String: Translation]]?
  /// What each `%#@name@` stands for.
  private var substitutions: [String: Translation]?
  /// In a substitution, the position and the specifier of the argument that it varies by.
  private var argNum: Int?
  private var formatSpecifier: String?

  /// Reads a value of a `.strings` or a `.stringsdict` file.
  init?(propertyList value: Any) {
    let fields: [String: Any] = value as? [String: Any] ?? [:]
    let parts: [String: Translation] = fields.compactMapValues(Translation.init)
    if let text = value as? String ?? fields["NSStringLocalizedFormatKey"] as? String {
      (stringUnit, substitutions) = (Unit(value: text), parts)
    } else if parts["other"] != nil {
      variations = ["plural": parts]
    } else {
      return nil
    }
  }

  /// Whether the arguments choose among its forms.
  var varies: Bool { variations != nil || substitutions?.isEmpty == false }

  /// The format for these arguments, in which every specifier has a position. It is nil if the
  /// string is not translated yet.
  func format(for numbers: [Double?], in language: String, argument: Int? = nil) -> String? {
    if let devices: [String: Translation] = variations?["device"] {
      return (devices["other"] ?? devices["mac"] ?? devices["iphone"])?
        .format(for: numbers, in: language, argument: argument)
    }
    if let forms: [String: Translation] = variations?["plural"] {
      let candidates: ArraySlice<Double?> =
        argument.map { numbers.dropFirst($0).prefix(1) } ?? numbers[...]
      let number: Double? = candidates.compactMap { $0 }.first
      // As on Apple platforms, any language may have a form for zero.
      let form: Translation? = number.flatMap {
        ($0 == 0 ? forms["zero"] : nil) ?? forms[PluralRules.category(of: $0, in: language)]
      }
      return [form, forms["other"]].lazy.compactMap { form in
        var form: Translation? = form
        form?.inherit(from: self)
        return form?.format(for: numbers, in: language, argument: argument)
      }.first
    }
    guard let text: String = stringUnit?.value, !text.isEmpty else { return nil }
    return FormatString.fill(text, from: argument ?? 0, percent: "%%") { index, specifier in
      if specifier == "arg" { return "%\((argument ?? index) + 1)$\(formatSpecifier ?? "@")" }
      guard specifier.hasPrefix("#@"),
        let part: Translation = substitutions?[String(specifier.dropFirst(2).dropLast())]
      else { return "%\(index + 1)$\(specifier)" }
      let position: Int = max(part.argNum ?? index + 1, 1)
      return part.format(for: numbers, in: language, argument: position - 1) ?? ""
    }
  }

  /// The text as it is written, for a string without arguments.
  var plainText: String? { varies ? nil : stringUnit?.value }

  private mutating func inherit(from owner: Translation) {
    formatSpecifier = formatSpecifier ?? owner.formatSpecifier
    substitutions = substitutions ?? owner.substitutions
  }
}
