/// Shows how far some work has come, or that it is under way.
public struct ProgressView<Label: View, CurrentValueLabel: View>: View {
  private let fraction: Double?
  private let label: Label
  private let valueLabel: CurrentValueLabel
  @Environment(\.styling.customProgress) private var style: (any ProgressViewStyle)?

  public init<Value: BinaryFloatingPoint>(
    value: Value?, total: Value = 1.0, @ViewBuilder label: () -> Label,
    @ViewBuilder currentValueLabel: () -> CurrentValueLabel
  ) {
    fraction = value.map { total > 0 && !$0.isNaN ? (0...1).clamping(Double($0 / total)) : 0 }
    self.label = label()
    valueLabel = currentValueLabel()
  }

  public init<Value: BinaryFloatingPoint>(
    value: Value?, total: Value = 1.0, @ViewBuilder label: () -> Label = { EmptyView() }
  ) where CurrentValueLabel == EmptyView {
    self.init(value: value, total: total, label: label, currentValueLabel: EmptyView.init)
  }

  public init(@ViewBuilder label: () -> Label = { EmptyView() })
  where CurrentValueLabel == EmptyView {
    self.init(value: Double?.none, label: label)
  }

  public init(_ title: LocalizedStringKey) where Label == Text, CurrentValueLabel == EmptyView {
    self.init { Text(title) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol) where Label == Text, CurrentValueLabel == EmptyView {
    self.init { Text(title) }
  }

  public init<Value: BinaryFloatingPoint>(
    _ title: LocalizedStringKey, value: Value?, total: Value = 1.0
  ) where Label == Text, CurrentValueLabel == EmptyView {
    self.init(value: value, total: total, label: { Text(title) })
  }

  @_disfavoredOverload
  public init<Value: BinaryFloatingPoint>(
    _ title: some StringProtocol, value: Value?, total: Value = 1.0
  ) where Label == Text, CurrentValueLabel == EmptyView {
    self.init(value: value, total: total, label: { Text(title) })
  }

  public var body: some View {
    if let style {
      style.styled(
        ProgressViewStyleConfiguration(
          fractionCompleted: fraction, label: label is EmptyView ? nil : AnyView(label),
          currentValueLabel: valueLabel is EmptyView ? nil : AnyView(valueLabel)))
    } else {
      VStack(alignment: fraction == nil ? .center : .leading, spacing: 6) {
        label
        ElementView(.progress(fraction: fraction))
        valueLabel.font(.caption)
      }
    }
  }
}
