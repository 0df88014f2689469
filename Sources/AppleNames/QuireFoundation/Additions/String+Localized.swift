import Foundation

extension String {
  /// A string literal to translate. Each interpolation stands in its key as a format specifier.
  public struct LocalizationValue: ExpressibleByStringInterpolation, Equatable, Sendable {
    /// Collects the key and the arguments of a literal.
    public struct StringInterpolation: StringInterpolationProtocol, Equatable, Sendable {
      fileprivate var key: String = ""
      fileprivate var arguments: [String] = []

      public init(literalCapacity: Int, interpolationCount: Int) {}

      public mutating func appendLiteral(_ literal: String) {
        key += literal.replacingOccurrences(of: "%", with: "%%", options: .literal)
      }

      public mutating func appendInterpolation(_ value: some Any) {
        append(String(describing: value), as: "%@")
      }

      public mutating func appendInterpolation(_ value: some BinaryInteger) {
        append(value.formatted(), as: "%lld")
      }

      public mutating func appendInterpolation(_ value: Double) {
        appendInterpolation(value, specifier: "%lf")
      }

      public mutating func appendInterpolation(_ value: some CVarArg, specifier: String) {
        append(String(format: specifier, value), as: specifier)
      }

      public mutating func appendInterpolation<Style: FormatStyle>(
        _ value: Style.FormatInput, format: Style
      ) where Style.FormatOutput == String {
        append(format.format(value), as: "%@")
      }

      private mutating func append(_ argument: String, as specifier: String) {
        key += specifier
        arguments.append(argument)
      }
    }

    fileprivate let key: String
    /// Nil for plain text, in which a percent sign means itself.
    private let arguments: [String]?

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
    fileprivate func translated(as tableKey: String, table: String?, bundle: Bundle?) -> String {
      let format: String =
        (bundle ?? .main).localizedString(forKey: tableKey, value: key, table: table)
      guard let arguments else { return format }
      var unnumbered: IndexingIterator<[String]> = arguments.makeIterator()
      let specifier: Regex<(Substring, Substring?)> = /%%|%(?:(\d+)\$)?[-+ #0-9.]*[hlqz]*[@a-zA-Z]/
      return format.replacing(specifier.matchingSemantics(.unicodeScalar)) { match in
        if match.0 == "%%" { return "%" }
        guard let position = match.1.flatMap({ Int($0) }) else { return unnumbered.next() ?? "" }
        return arguments.indices.contains(position - 1) ? arguments[position - 1] : ""
      }
    }
  }

  /// Translates a literal with a `.strings` table of `bundle`, or keeps it if there is no entry.
  public init(
    localized keyAndValue: LocalizationValue, table: String? = nil, bundle: Bundle? = nil,
    comment: StaticString? = nil
  ) {
    self = keyAndValue.translated(as: keyAndValue.key, table: table, bundle: bundle)
  }

  /// Translates `key` with a `.strings` table of `bundle`, or gives `defaultValue`.
  public init(
    localized key: StaticString, defaultValue: LocalizationValue, table: String? = nil,
    bundle: Bundle? = nil, comment: StaticString? = nil
  ) {
    self = defaultValue.translated(as: key.description, table: table, bundle: bundle)
  }
}
