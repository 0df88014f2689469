import Foundation

extension String {
  /// A string literal to translate. Each interpolation stands in its key as a format specifier.
  public struct LocalizationValue: ExpressibleByStringInterpolation, Equatable, Sendable {
    fileprivate struct Argument: Equatable, Sendable {
      let text: String
      var number: Double?
      /// Set for a whole number, which a translation writes in its own locale.
      var integer: Int?
    }

    /// Collects the key and the arguments of a literal.
    public struct StringInterpolation: StringInterpolationProtocol, Equatable, Sendable {
      fileprivate var key: String = ""
      fileprivate var arguments: [Argument] = []

      public init(literalCapacity: Int, interpolationCount: Int) {}

      public mutating func appendLiteral(_ literal: String) {
        key += literal.replacingOccurrences(of: "%", with: "%%", options: .literal)
      }

      public mutating func appendInterpolation(_ value: some Any) {
        append(Argument(text: String(describing: value)), as: "%@")
      }

      public mutating func appendInterpolation(_ value: some BinaryInteger) {
        append(
          Argument(text: value.formatted(), number: Double(value), integer: Int(exactly: value)),
          as: FormatString.specifier(for: value))
      }

      public mutating func appendInterpolation(_ value: Double) {
        appendInterpolation(value, specifier: "%lf")
      }

      public mutating func appendInterpolation(_ value: some CVarArg, specifier: String) {
        append(
          Argument(text: String(format: specifier, value), number: FormatString.number(value)),
          as: specifier)
      }

      public mutating func appendInterpolation<Style: FormatStyle>(
        _ value: Style.FormatInput, format: Style
      ) where Style.FormatOutput == String {
        append(Argument(text: format.format(value)), as: "%@")
      }

      private mutating func append(_ argument: Argument, as specifier: String) {
        key += specifier
        arguments.append(argument)
      }
    }

    let key: String
    /// Nil for plain text, in which a percent sign means itself.
    private let arguments: [Argument]?

    /// Creates a value whose key is `value`.
    public init(_ value: String) {
      key = value
      arguments = nil
    }

    public init(stringLiteral value: String) {
      self.init(value)
    }

    public init(stringInterpolation: StringInterpolation) {
      key = stringInterpolation.key
      arguments = stringInterpolation.arguments
    }

    /// Looks `tableKey` up and puts the arguments in, which a translation may reorder (`%2$@`).
    func translated(
      as tableKey: String, table: String?, bundle: Bundle?, language: Locale = .current,
      numbers: Locale = .current
    ) -> String {
      let entry: StringTable.Entry? = StringTable.named(table, in: bundle).entry(
        for: tableKey, locale: language)
      if arguments == nil, let text: String = entry?.plainText { return text }
      let format: String =
        entry?.format(for: arguments?.map(\.number) ?? [])
        ?? (bundle ?? .main).localizedString(forKey: tableKey, value: key, table: table)
      guard let arguments: [Argument] = arguments ?? entry.map({ _ in [] }) else { return format }
      let locale: Locale = numbers == .current ? entry?.locale ?? numbers : numbers
      return FormatString.fill(format) { index, _ in
        guard arguments.indices.contains(index) else { return "" }
        return arguments[index].integer?.formatted(.number.locale(locale)) ?? arguments[index].text
      }
    }
  }

  /// Translates a literal with a string catalogue or table of `bundle`, or keeps it if there is no entry.
  public init(
    localized keyAndValue: LocalizationValue, table: String? = nil, bundle: Bundle? = nil,
    comment: StaticString? = nil
  ) {
    self = keyAndValue.translated(as: keyAndValue.key, table: table, bundle: bundle)
  }

  /// Translates a literal into the user's language, and writes its whole numbers in `locale`.
  public init(
    localized keyAndValue: LocalizationValue, table: String? = nil, bundle: Bundle? = nil,
    locale: Locale, comment: StaticString? = nil
  ) {
    self = keyAndValue.translated(
      as: keyAndValue.key, table: table, bundle: bundle, numbers: locale)
  }

  /// Translates `key` with a string catalogue or table of `bundle`, or gives `defaultValue`.
  public init(
    localized key: StaticString, defaultValue: LocalizationValue, table: String? = nil,
    bundle: Bundle? = nil, comment: StaticString? = nil
  ) {
    self = defaultValue.translated(as: key.description, table: table, bundle: bundle)
  }
}
