/// A control that chooses a value from a range.
public struct Slider<Label: View, ValueLabel: View>: View {
  private let control: () -> Control
  private let label: Label
  private let minimumLabel: ValueLabel
  private let maximumLabel: ValueLabel

  public init<Value: BinaryFloatingPoint>(
    value: Binding<Value>, in bounds: ClosedRange<Value> = 0...1, step: Value? = nil,
    @ViewBuilder label: () -> Label, @ViewBuilder minimumValueLabel: () -> ValueLabel,
    @ViewBuilder maximumValueLabel: () -> ValueLabel,
    onEditingChanged: @escaping (Bool) -> Void = { _ in }
  ) {
    func snapped(_ raw: Value) -> Value {
      guard let step, step > 0 else { return raw }
      return bounds.lowerBound + ((raw - bounds.lowerBound) / step).rounded() * step
    }
    control = {
      .slider(
        Input(value: Double(value.wrappedValue)) {
          value.wrappedValue = bounds.clamping(snapped(Value($0)))
        },
        range: Double(bounds.lowerBound)...Double(bounds.upperBound), step: step.map { Double($0) },
        editing: onEditingChanged)
    }
    self.label = label()
    minimumLabel = minimumValueLabel()
    maximumLabel = maximumValueLabel()
  }

  public init<Value: BinaryFloatingPoint>(
    value: Binding<Value>, in bounds: ClosedRange<Value> = 0...1, step: Value? = nil,
    @ViewBuilder label: () -> Label, onEditingChanged: @escaping (Bool) -> Void = { _ in }
  ) where ValueLabel == EmptyView {
    self.init(
      value: value, in: bounds, step: step, label: label, minimumValueLabel: EmptyView.init,
      maximumValueLabel: EmptyView.init, onEditingChanged: onEditingChanged)
  }

  public init<Value: BinaryFloatingPoint>(
    value: Binding<Value>, in bounds: ClosedRange<Value> = 0...1, step: Value? = nil,
    onEditingChanged: @escaping (Bool) -> Void = { _ in }
  ) where Label == EmptyView, ValueLabel == EmptyView {
    self.init(
      value: value, in: bounds, step: step, label: EmptyView.init,
      onEditingChanged: onEditingChanged)
  }

  public var body: some View {
    if ValueLabel.self == EmptyView.self {
      ControlView(control(), label: label)
    } else {
      HStack {
        minimumLabel
        ControlView(control(), label: label).labelsHidden()
        maximumLabel
      }
    }
  }
}
