/// A string literal to show. Its Markdown is rendered, but not that of values interpolated in it.
public struct LocalizedStringKey: ExpressibleByStringInterpolation, Equatable, Sendable {
  /// Collects a literal, with a private-use character in the place of each value.
  public struct StringInterpolation: StringInterpolationProtocol, Equatable, Sendable {
    var template: String = ""
    var values: [Character: Text] = [:]

    public init(literalCapacity: Int, interpolationCount: Int) {}

    public mutating func appendLiteral(_ literal: String) { template += literal }

    public mutating func appendInterpolation(_ text: Text) {
      let placeholder: Character = Character(Unicode.Scalar(0x10_F000 + values.count) ?? " ")
      values[placeholder] = text
      template.append(placeholder)
    }

    @_disfavoredOverload
    public mutating func appendInterpolation(_ value: some Any) {
      appendInterpolation(Text(verbatim: String(describing: value)))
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
      appendInterpolation(String(format: specifier, value))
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
  }

  private var parts: StringInterpolation

  public init(_ value: String) {
    parts = StringInterpolation(literalCapacity: 0, interpolationCount: 0)
    parts.template = value
  }

  public init(stringLiteral value: String) { self.init(value) }

  public init(stringInterpolation: StringInterpolation) { parts = stringInterpolation }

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
