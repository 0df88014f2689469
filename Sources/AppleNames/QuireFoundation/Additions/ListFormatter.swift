import Foundation

/// Joins items as a sentence does.
public final class ListFormatter {
  public var locale: Locale! = .current

  public init() {}

  public static func localizedString(byJoining strings: [String]) -> String {
    strings.formatted(.list(type: .and))
  }

  public func string(from items: [Any]) -> String? {
    items.map { "\($0)" }.formatted(.list(type: .and).locale(locale ?? .current))
  }
}
