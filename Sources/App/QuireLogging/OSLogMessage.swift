/// Whether a value in a message is shown.
public struct OSLogPrivacy: Sendable {
  /// What is written in the place of a hidden value.
  public enum Mask: Sendable { case none, hash }

  /// Shows numbers and flags, and hides all else.
  public static let auto: Self = Self(isHidden: nil)
  public static let `public`: Self = Self(isHidden: false)
  public static let `private`: Self = Self(isHidden: true)
  public static let sensitive: Self = .private

  /// Someone who runs the program with this variable set sees every value, as in Xcode's console.
  private static let showsAll: Bool =
    ProcessInfo.processInfo.environment["QUIRE_LOG_PRIVATE"] == "1"

  private let isHidden: Bool?
  private var mask: Mask = .none

  public static func auto(mask: Mask) -> Self { Self(isHidden: nil, mask: mask) }
  public static func `private`(mask: Mask) -> Self { Self(isHidden: true, mask: mask) }
  public static func sensitive(mask: Mask) -> Self { .private(mask: mask) }

  fileprivate func apply(to text: String, isScalar: Bool) -> String {
    guard isHidden ?? !isScalar, !Self.showsAll else { return text }
    // Swift's hashes differ from run to run, so that none can be looked up.
    return mask == .hash
      ? "<mask.hash: '\(String(UInt(bitPattern: text.hashValue), radix: 36))'>" : "<private>"
  }
}

/// How a number is written.
public struct OSLogNumberFormatting: Sendable {
  public static let decimal: Self = Self(specifier: "%lld")
  public static let hex: Self = Self(specifier: "%llx")
  public static let fixed: Self = Self(specifier: "%f")
  public static let exponential: Self = Self(specifier: "%e")

  fileprivate let specifier: String

  public static func fixed(precision: Int) -> Self { Self(specifier: "%.\(precision)f") }
}

/// A message, without the values that are private.
public struct OSLogMessage: ExpressibleByStringInterpolation {
  /// Collects the text.
  public struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var text: String = ""

    public init(literalCapacity: Int, interpolationCount: Int) {}

    public mutating func appendLiteral(_ literal: String) { text += literal }

    public mutating func appendInterpolation(_ value: some Any, privacy: OSLogPrivacy = .auto) {
      let isScalar: Bool =
        value is any BinaryInteger || value is any BinaryFloatingPoint || value is Bool
      text += privacy.apply(to: String(describing: value), isScalar: isScalar)
    }

    public mutating func appendInterpolation(
      _ value: some BinaryInteger, format: OSLogNumberFormatting, privacy: OSLogPrivacy = .auto
    ) {
      text += privacy.apply(
        to: String(value, radix: format.specifier == "%llx" ? 16 : 10), isScalar: true)
    }

    public mutating func appendInterpolation(
      _ value: some BinaryFloatingPoint, format: OSLogNumberFormatting,
      privacy: OSLogPrivacy = .auto
    ) {
      let specifier: String = format.specifier.hasPrefix("%ll") ? "%f" : format.specifier
      text += privacy.apply(to: String(format: specifier, Double(value)), isScalar: true)
    }
  }

  let text: String

  public init(stringLiteral value: String) { text = value }

  public init(stringInterpolation: StringInterpolation) { text = stringInterpolation.text }

  init(format: String, _ arguments: [Any]) {
    var remaining: ArraySlice<Any> = arguments[...]
    text = format.replacing(/%%|%(?:\{([^}]*)\})?([-+ #0-9.]*)[hlqz]*([@a-zA-Z])/) { match in
      guard let kind: Substring = match.3, let value: Any = remaining.popFirst() else {
        return match.0 == "%%" ? "%" : ""
      }
      let privacy: OSLogPrivacy =
        match.1?.contains("public") == true
        ? .public : match.1?.contains(/private|sensitive/) == true ? .private : .auto
      let flags: Substring = match.2 ?? ""
      let text: String =
        switch value {
        case let number as any BinaryFloatingPoint where "feg".contains(kind):
          String(format: "%\(flags)\(kind)", Double(number))
        case let number as any BinaryInteger where "dioxX".contains(kind):
          String(format: "%\(flags)l\(kind)", Int(truncatingIfNeeded: number))
        default: String(describing: value)
        }
      return privacy.apply(to: text, isScalar: !"@s".contains(kind))
    }
  }
}
