/// The values that a scale covers: a closed range, an array or `.automatic`.
public protocol ScaleDomain {
  var _domain: _Domain { get }
}

/// A ``ScaleDomain`` without its type.
public struct _Domain: Sendable {
  var values: [_Datum]?
  var includesZero: Bool?
  var isReversed: Bool = false
}

extension ClosedRange: ScaleDomain where Bound: Plottable {
  public var _domain: _Domain { [lowerBound, upperBound]._domain }
}

extension Array: ScaleDomain where Element: Plottable {
  public var _domain: _Domain { _Domain(values: map(\.datum)) }
}

/// A domain that follows the data.
public struct AutomaticScaleDomain: ScaleDomain, Sendable {
  public let _domain: _Domain
}

extension ScaleDomain where Self == AutomaticScaleDomain {
  public static var automatic: Self { .automatic() }

  public static func automatic(includesZero: Bool? = nil, reversed: Bool? = nil) -> Self {
    Self(_domain: _Domain(includesZero: includesZero, isReversed: reversed ?? false))
  }
}

/// The length of the plot area, less some room at each end.
public struct PlotDimensionScaleRange: Sendable {
  public static let plotDimension: Self = .plotDimension(padding: 0)

  let start: CGFloat
  let end: CGFloat

  public static func plotDimension(padding: CGFloat) -> Self { Self(start: padding, end: padding) }

  public static func plotDimension(startPadding: CGFloat = 0, endPadding: CGFloat = 0) -> Self {
    Self(start: startPadding, end: endPadding)
  }
}

/// How a scale spaces its values.
public enum ScaleType: Sendable { case linear, log, date, category }
