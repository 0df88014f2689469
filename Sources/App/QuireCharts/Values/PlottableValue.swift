/// A value with a label that says what it is, such as `.value("Pages", 120)`.
public struct PlottableValue<Value: Plottable> {
  let entry: LabeledDatum

  public static func value(_ label: Text, _ value: Value) -> Self {
    Self(entry: LabeledDatum(label: label.string, datum: value.datum))
  }

  public static func value(_ label: LocalizedStringKey, _ value: Value) -> Self {
    .value(Text(label), value)
  }

  @_disfavoredOverload
  public static func value(_ label: some StringProtocol, _ value: Value) -> Self {
    .value(Text(label), value)
  }
}

/// A bin, as of a histogram.
extension PlottableValue where Value: Comparable {
  public static func value(_ label: Text, _ range: Range<Value>) -> Self {
    Self(
      entry: LabeledDatum(
        label: label.string, datum: range.lowerBound.datum, end: range.upperBound.datum))
  }

  public static func value(_ label: LocalizedStringKey, _ range: Range<Value>) -> Self {
    .value(Text(label), range)
  }

  @_disfavoredOverload
  public static func value(_ label: some StringProtocol, _ range: Range<Value>) -> Self {
    .value(Text(label), range)
  }
}

/// The whole day, month or other unit that a date lies in.
extension PlottableValue where Value == Date {
  public static func value(
    _ label: Text, _ date: Date, unit: Calendar.Component, calendar: Calendar? = nil
  ) -> Self {
    Self(
      entry: LabeledDatum(label: label.string, datum: .date(date), unit: unit, calendar: calendar))
  }

  public static func value(
    _ label: LocalizedStringKey, _ date: Date, unit: Calendar.Component, calendar: Calendar? = nil
  ) -> Self {
    .value(Text(label), date, unit: unit, calendar: calendar)
  }

  @_disfavoredOverload
  public static func value(
    _ label: some StringProtocol, _ date: Date, unit: Calendar.Component, calendar: Calendar? = nil
  ) -> Self {
    .value(Text(label), date, unit: unit, calendar: calendar)
  }
}

/// A ``PlottableValue`` without its type.
struct LabeledDatum {
  let label: String
  let datum: _Datum
  var end: _Datum?
  var unit: Calendar.Component?
  var calendar: Calendar?

  /// Whether the value is an amount, which can be the length of a bar.
  var isAmount: Bool { datum.number != nil && end == nil }
}
