/// Shows a value within a range, as a bar or a ring.
public struct Gauge<Label: View, CurrentValueLabel: View>: View {
  private let fraction: Double
  private let label: Label
  private let valueLabel: CurrentValueLabel
  private var boundLabels: (minimum: AnyView, maximum: AnyView)?
  @Environment(\.styling.gauge) private var style: GaugeStyle

  public init<Value: BinaryFloatingPoint>(
    value: Value, in bounds: ClosedRange<Value> = 0...1, @ViewBuilder label: () -> Label,
    @ViewBuilder currentValueLabel: () -> CurrentValueLabel = { EmptyView() }
  ) {
    let part: Double = Double((value - bounds.lowerBound) / (bounds.upperBound - bounds.lowerBound))
    fraction = part.isNaN || bounds.upperBound == bounds.lowerBound ? 0 : (0...1).clamping(part)
    (self.label, valueLabel) = (label(), currentValueLabel())
  }

  public init<Value: BinaryFloatingPoint>(
    value: Value, in bounds: ClosedRange<Value> = 0...1, @ViewBuilder label: () -> Label,
    @ViewBuilder currentValueLabel: () -> CurrentValueLabel,
    @ViewBuilder minimumValueLabel: () -> some View, @ViewBuilder maximumValueLabel: () -> some View
  ) {
    self.init(value: value, in: bounds, label: label, currentValueLabel: currentValueLabel)
    boundLabels = (AnyView(minimumValueLabel()), AnyView(maximumValueLabel()))
  }

  public var body: some View {
    if style == .accessoryCircular || style == .accessoryCircularCapacity {
      ring
    } else if let boundLabels {
      HStack {
        boundLabels.minimum
        bar
        boundLabels.maximum
      }
    } else {
      bar
    }
  }

  private var bar: some View {
    ProgressView(value: fraction, label: { label }, currentValueLabel: { valueLabel })
  }

  private var ring: some View {
    ZStack {
      Circle().stroke(.tint.opacity(0.25), lineWidth: 6)
      Circle().trim(to: fraction).stroke(.tint, lineWidth: 6).rotationEffect(.degrees(-90))
      if valueLabel is EmptyView { label } else { valueLabel }
    }
    .lineLimit(1).frame(width: 58, height: 58)
  }
}

/// The look of a gauge. The circular ones are a ring, and the others a bar.
public enum GaugeStyle: Sendable {
  case automatic, linearCapacity, accessoryLinear, accessoryLinearCapacity
  case accessoryCircular, accessoryCircularCapacity
}

extension View {
  /// Sets the look of gauges.
  public func gaugeStyle(_ style: GaugeStyle) -> some View { styled(\.gauge, style) }
}
