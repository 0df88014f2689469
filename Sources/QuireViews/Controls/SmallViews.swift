/// Controls side by side.
public struct ControlGroup<Content: View>: View {
  private let content: Content

  public init(@ViewBuilder content: () -> Content) { self.content = content() }

  public var body: some View { HStack(spacing: 2) { content } }
}

/// Shows a value within a range, as a bar.
public struct Gauge<Label: View, CurrentValueLabel: View>: View {
  private let bar: ProgressView<Label, CurrentValueLabel>

  public init<Value: BinaryFloatingPoint>(
    value: Value, in bounds: ClosedRange<Value> = 0...1, @ViewBuilder label: () -> Label,
    @ViewBuilder currentValueLabel: () -> CurrentValueLabel = { EmptyView() }
  ) {
    bar = ProgressView(
      value: value - bounds.lowerBound, total: bounds.upperBound - bounds.lowerBound, label: label,
      currentValueLabel: currentValueLabel)
  }

  public var body: some View { bar }
}
