/// A control that raises or lowers a value a step at a time.
public struct Stepper<Label: View>: View {
  private let control: () -> Control
  private let label: Label

  public init(
    @ViewBuilder label: () -> Label, onIncrement: (() -> Void)?, onDecrement: (() -> Void)?
  ) {
    control = { .stepper(decrement: onDecrement, increment: onIncrement) }
    self.label = label()
  }

  public init<Value: Strideable>(
    value: Binding<Value>, in bounds: ClosedRange<Value>? = nil, step: Value.Stride = 1,
    @ViewBuilder label: () -> Label
  ) {
    func stepping(by distance: Value.Stride, unlessAt limit: Value?) -> (() -> Void)? {
      if value.wrappedValue == limit { return nil }
      return {
        let next: Value = value.wrappedValue.advanced(by: distance)
        value.wrappedValue = bounds?.clamping(next) ?? next
      }
    }
    control = {
      .stepper(
        decrement: stepping(by: -step, unlessAt: bounds?.lowerBound),
        increment: stepping(by: step, unlessAt: bounds?.upperBound))
    }
    self.label = label()
  }

  public init<Value: Strideable>(
    _ title: LocalizedStringKey, value: Binding<Value>, in bounds: ClosedRange<Value>? = nil,
    step: Value.Stride = 1
  ) where Label == Text {
    self.init(value: value, in: bounds, step: step) { Text(title) }
  }

  @_disfavoredOverload
  public init<Value: Strideable>(
    _ title: some StringProtocol, value: Binding<Value>, in bounds: ClosedRange<Value>? = nil,
    step: Value.Stride = 1
  ) where Label == Text {
    self.init(value: value, in: bounds, step: step) { Text(title) }
  }

  public init(_ title: LocalizedStringKey, onIncrement: (() -> Void)?, onDecrement: (() -> Void)?)
  where Label == Text {
    self.init(label: { Text(title) }, onIncrement: onIncrement, onDecrement: onDecrement)
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, onIncrement: (() -> Void)?, onDecrement: (() -> Void)?)
  where Label == Text {
    self.init(label: { Text(title) }, onIncrement: onIncrement, onDecrement: onDecrement)
  }

  public var body: some View { ControlView(control(), label: label) }
}
