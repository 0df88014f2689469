/// The parts of a date that a picker edits.
public struct DatePickerComponents: OptionSet, Sendable {
  public static let hourAndMinute: Self = Self(rawValue: 1)
  public static let date: Self = Self(rawValue: 2)

  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }
}

/// A control that chooses a day, a time or both.
public struct DatePicker<Label: View>: View {
  public typealias Components = DatePickerComponents

  private let selection: Binding<Date>
  private let range: ClosedRange<Date>
  private let components: Components
  private let label: Label

  public init(
    selection: Binding<Date>, in range: some RangeExpression<Date> = Date.distantPast...,
    displayedComponents: Components = [.hourAndMinute, .date], @ViewBuilder label: () -> Label
  ) {
    self.selection = selection
    self.range =
      switch range {
      case let range as ClosedRange<Date>: range
      case let range as Range<Date>: range.lowerBound...range.upperBound
      case let range as PartialRangeFrom<Date>: range.lowerBound...Date.distantFuture
      case let range as PartialRangeThrough<Date>: Date.distantPast...range.upperBound
      case let range as PartialRangeUpTo<Date>: Date.distantPast...range.upperBound
      default: Date.distantPast...Date.distantFuture
      }
    components = displayedComponents
    self.label = label()
  }

  public init(
    _ title: LocalizedStringKey, selection: Binding<Date>,
    in range: some RangeExpression<Date> = Date.distantPast...,
    displayedComponents: Components = [.hourAndMinute, .date]
  ) where Label == Text {
    self.init(selection: selection, in: range, displayedComponents: displayedComponents) {
      Text(title)
    }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, selection: Binding<Date>,
    in range: some RangeExpression<Date> = Date.distantPast...,
    displayedComponents: Components = [.hourAndMinute, .date]
  ) where Label == Text {
    self.init(selection: selection, in: range, displayedComponents: displayedComponents) {
      Text(title)
    }
  }

  public var body: some View {
    let input: Input<Date> = Input(value: selection.wrappedValue) {
      selection.wrappedValue = range.clamping($0)
    }
    ControlView(.date(input, components), label: label)
  }
}

/// A control that chooses a colour.
public struct ColorPicker<Label: View>: View {
  private let selection: Binding<Color>
  private let supportsOpacity: Bool
  private let label: Label

  public init(
    selection: Binding<Color>, supportsOpacity: Bool = true, @ViewBuilder label: () -> Label
  ) {
    self.selection = selection
    self.supportsOpacity = supportsOpacity
    self.label = label()
  }

  public init(_ title: LocalizedStringKey, selection: Binding<Color>, supportsOpacity: Bool = true)
  where Label == Text {
    self.init(selection: selection, supportsOpacity: supportsOpacity) { Text(title) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, selection: Binding<Color>, supportsOpacity: Bool = true)
  where Label == Text {
    self.init(selection: selection, supportsOpacity: supportsOpacity) { Text(title) }
  }

  public var body: some View {
    ControlView(.color(Input(selection), supportsOpacity: supportsOpacity), label: label)
  }
}

extension ClosedRange {
  func clamping(_ value: Bound) -> Bound { Swift.min(Swift.max(value, lowerBound), upperBound) }
}
