/// One of the values that an axis marks.
public struct AxisValue: Sendable {
  let datum: _Datum
  public let index: Int
  public let count: Int

  /// The value, if it is of that kind. A number is rounded for an integer type.
  public func `as`<Value: Plottable>(_ type: Value.Type) -> Value? { Value(datum: datum) }
}

/// The values that an axis marks.
public struct AxisMarkValues: Sendable {
  enum Rule {
    case automatic(count: Int?, minimumStep: Double = 0)
    case numbers(step: Double)
    case dates(Calendar.Component, count: Int, Calendar?)
    case listed([_Datum])
  }

  public static let automatic: Self = .automatic()

  let rule: Rule
  /// Whether the scale grows at each end to reach a marked value.
  var rounds: (lower: Bool?, upper: Bool?) = (nil, nil)

  public static func automatic(
    desiredCount: Int? = nil, roundLowerBound: Bool? = nil, roundUpperBound: Bool? = nil
  ) -> Self {
    Self(rule: .automatic(count: desiredCount), rounds: (roundLowerBound, roundUpperBound))
  }

  public static func automatic(
    minimumStride: some BinaryFloatingPoint, desiredCount: Int? = nil,
    roundLowerBound: Bool? = nil, roundUpperBound: Bool? = nil
  ) -> Self {
    Self(
      rule: .automatic(count: desiredCount, minimumStep: Double(minimumStride)),
      rounds: (roundLowerBound, roundUpperBound))
  }

  public static func stride(
    by step: some BinaryFloatingPoint, roundLowerBound: Bool? = nil, roundUpperBound: Bool? = nil
  ) -> Self {
    Self(rule: .numbers(step: Double(step)), rounds: (roundLowerBound, roundUpperBound))
  }

  public static func stride(
    by component: Calendar.Component, count: Int = 1, roundLowerBound: Bool? = nil,
    roundUpperBound: Bool? = nil, calendar: Calendar? = nil
  ) -> Self {
    Self(
      rule: .dates(component, count: count, calendar), rounds: (roundLowerBound, roundUpperBound))
  }

  static func listed(_ values: [some Plottable]) -> Self {
    Self(rule: .listed(values.map(\.datum)))
  }
}

/// The side of the plot area that has an axis's labels.
public enum AxisMarkPosition: Sendable { case automatic, leading, trailing, top, bottom }

/// Where labels go: inside the plot area for `inset`, and otherwise beside it.
public enum AxisMarkPreset: Sendable { case automatic, aligned, extended, inset }
