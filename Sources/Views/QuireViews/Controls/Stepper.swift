/// A control that raises or lowers a value a step at a time.
public struct Stepper<Label: View>: View {
  private let control: () -> Control
  private let label: Label
  private var onEditingChanged: ((Bool) -> Void)?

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
        // A step past the limit may not fit the type.
        let current: Value = value.wrappedValue
        let next: Value =
          current.canAdvance(by: distance) ? current.advanced(by: distance) : limit ?? current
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

  @_disfavoredOverload
  public init<Value: Strideable>(
    _ title: LocalizedStringKey, value: Binding<Value>, in bounds: ClosedRange<Value>? = nil,
    step: Value.Stride = 1, onEditingChanged: @escaping (Bool) -> Void
  ) where Label == Text {
    self.init(title, value: value, in: bounds, step: step)
    self.onEditingChanged = onEditingChanged
  }

  public var body: some View { ControlView(reporting(control()), label: label) }

  private func reporting(_ control: Control) -> Control {
    guard let onEditingChanged, case .stepper(let decrement, let increment) = control else {
      return control
    }
    func reported(_ step: @escaping () -> Void) -> () -> Void {
      {
        onEditingChanged(true)
        step()
        onEditingChanged(false)
      }
    }
    return .stepper(decrement: decrement.map(reported), increment: increment.map(reported))
  }
}

extension Strideable {
  fileprivate func canAdvance(by distance: Stride) -> Bool {
    func fits<Integer: FixedWidthInteger>(_ value: Integer) -> Bool {
      guard let distance: Int = distance as? Int, let start: Int128 = Int128(exactly: value) else {
        return true
      }
      return Integer(exactly: start + Int128(distance)) != nil
    }
    guard let integer = self as? any FixedWidthInteger else { return true }
    return fits(integer)
  }
}
