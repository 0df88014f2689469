/// A string literal to show. Its Markdown is rendered, but not that of values interpolated in it.
public struct LocalizedStringKey: ExpressibleByStringInterpolation, Equatable, Sendable {
  /// Collects a literal, with a private-use character in the place of each value.
  public struct StringInterpolation: StringInterpolationProtocol, Equatable, Sendable {
    var template: String = ""
    var values: [Character: Text] = [:]
    /// Each value's specifier in the key, and the number that chooses a plural form.
    fileprivate var specifiers: [String] = []
    fileprivate var numbers: [Double?] = []

    fileprivate static func placeholder(_ index: Int) -> Character {
      Character(Unicode.Scalar(0x10_F000 + index) ?? " ")
    }

    /// The key that Xcode extracts from the literal.
    fileprivate var key: String {
      guard !values.isEmpty else { return template }
      return template.unicodeScalars.map { scalar in
        let index: Int = Int(scalar.value) - 0x10_F000
        return specifiers.indices.contains(index)
          ? specifiers[index] : scalar == "%" ? "%%" : String(scalar)
      }.joined()
    }

    public init(literalCapacity: Int, interpolationCount: Int) {}

    public mutating func appendLiteral(_ literal: String) { template += literal }

    public mutating func appendInterpolation(_ text: Text) { append(text, as: "%@", number: nil) }

    @_disfavoredOverload
    public mutating func appendInterpolation(_ value: some Any) {
      if let resource = value as? LocalizedStringResource {
        return appendInterpolation(Text(resource))
      }
      append(
        Text(verbatim: String(describing: value)), as: FormatString.specifier(for: value),
        number: FormatString.number(value))
    }

    public mutating func appendInterpolation(_ string: String) {
      appendInterpolation(Text(verbatim: string))
    }

    public mutating func appendInterpolation(_ image: Image) { appendInterpolation(Text(image)) }

    @_disfavoredOverload
    public mutating func appendInterpolation(_ string: AttributedString) {
      appendInterpolation(Text(string))
    }

    public mutating func appendInterpolation(_ value: some CVarArg, specifier: String) {
      append(
        Text(verbatim: String(format: specifier, value)), as: specifier,
        number: FormatString.number(value))
    }

    public mutating func appendInterpolation<Style: FormatStyle>(
      _ input: Style.FormatInput, format: Style
    ) where Style.FormatOutput == String {
      appendInterpolation(Text(input, format: format))
    }

    public mutating func appendInterpolation(_ subject: some Any, formatter: Formatter) {
      appendInterpolation(Text(subject, formatter: formatter))
    }

    public mutating func appendInterpolation(_ date: Date, style: Text.DateStyle) {
      appendInterpolation(Text(date, style: style))
    }

    private mutating func append(_ text: Text, as specifier: String, number: Double?) {
      let placeholder: Character = Self.placeholder(values.count)
      values[placeholder] = text
      template.append(placeholder)
      specifiers.append(specifier)
      numbers.append(number)
    }
  }

  private var parts: StringInterpolation

  public init(_ value: String) {
    parts = StringInterpolation(literalCapacity: 0, interpolationCount: 0)
    parts.template = value
  }

  public init(stringLiteral value: String) { self.init(value) }

  public init(stringInterpolation: StringInterpolation) { parts = stringInterpolation }

  func isTranslated(in table: StringTable) -> Bool { !table.isEmpty && table.contains(parts.key) }

  func translated(with table: StringTable, for locale: Locale) -> LocalizedStringKey {
    var result: LocalizedStringKey = self
    result.parts.values = parts.values.mapValues { $0.translated(for: locale) }
    guard let entry: StringTable.Entry = table.entry(for: parts.key, locale: locale) else {
      return result
    }
    result.parts.template =
      (parts.values.isEmpty ? entry.plainText : nil)
      ?? FormatString.fill(entry.format(for: parts.numbers)) { index, _ in
        parts.numbers.indices.contains(index) ? String(StringInterpolation.placeholder(index)) : ""
      }
    return result
  }

  var runs: [TextRun] {
    let template: String = parts.inflectedTemplate
    var text: Text = Text(verbatim: template)
    if template.utf8.contains(where: "*_`[<".utf8.contains),
      let parsed: AttributedString = try? Markdown.parse(
        template, isInline: true, makeURL: { URL(string: filledIn($0)) })
    {
      text = Text(parsed)
    }
    return parts.values.isEmpty ? text.runs : text.runs.flatMap(filledIn)
  }

  private func filledIn(_ template: String) -> String {
    filledIn(TextRun(string: template)).map(\.string).joined()
  }

  private func filledIn(_ run: TextRun) -> [TextRun] {
    var runs: [TextRun] = []
    var literal: TextRun = run
    literal.string = ""
    for scalar in run.string.unicodeScalars {
      guard let value: Text = parts.values[Character(scalar)] else {
        literal.string.unicodeScalars.append(scalar)
        continue
      }
      runs += [literal] + value.adding(run.typography).changingRuns { $0.link = run.link }.runs
      literal.string = ""
    }
    return (runs + [literal]).filter { !$0.string.isEmpty }
  }
}
