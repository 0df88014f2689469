/// How marks look. Where two modifiers set the same thing, the inner one wins.
extension ChartContent {
  public func foregroundStyle(_ style: some ShapeStyle) -> some ChartContent {
    changing { if $0.styleKey == nil { $0.style = $0.style ?? style } }
  }

  /// Gives each value a colour, a series and an entry in the legend.
  public func foregroundStyle(by value: PlottableValue<some Plottable>) -> some ChartContent {
    setting(\.styleKey, value.entry)
  }

  /// Spreads a gradient over the whole plot area, and not over each mark.
  public func alignsMarkStylesWithPlotArea(_ aligns: Bool = true) -> some ChartContent {
    changing { $0.alignsStyleWithPlot = aligns }
  }

  public func opacity(_ opacity: Double) -> some ChartContent { changing { $0.opacity *= opacity } }

  public func cornerRadius(_ radius: CGFloat, style: RoundedCornerStyle = .continuous)
    -> some ChartContent
  {
    setting(\.cornerRadius, radius)
  }

  /// Gives bars and rectangles this outline.
  public func clipShape(_ shape: some Shape) -> some ChartContent {
    setting(\.outline, AnyShape(shape))
  }

  public func lineStyle(_ style: StrokeStyle) -> some ChartContent { setting(\.stroke, style) }

  /// Gives each value a series and a pattern of dashes.
  public func lineStyle(by value: PlottableValue<some Plottable>) -> some ChartContent {
    setting(\.lineKey, value.entry)
  }

  public func interpolationMethod(_ method: InterpolationMethod) -> some ChartContent {
    setting(\.interpolation, method)
  }

  public func symbol(_ symbol: some ChartSymbolShape) -> some ChartContent {
    setting(\.symbol, AnyShape(symbol))
  }

  public func symbol(@ViewBuilder symbol: () -> some View) -> some ChartContent {
    setting(\.symbolView, AnyView(symbol()))
  }

  /// Gives each value a symbol, a series and an entry in the legend.
  public func symbol(by value: PlottableValue<some Plottable>) -> some ChartContent {
    setting(\.symbolKey, value.entry)
  }

  public func symbolSize(_ area: CGFloat) -> some ChartContent {
    symbolSize(CGSize(circleOfArea: area))
  }

  public func symbolSize(_ size: CGSize) -> some ChartContent { setting(\.symbolSize, size) }

  public func symbolSize(by value: PlottableValue<some Plottable>) -> some ChartContent {
    setting(\.sizeKey, value.entry)
  }

  /// Sets marks side by side, in a place for each value.
  public func position(
    by value: PlottableValue<some Plottable>, axis: Axis? = nil, span: MarkDimension = .automatic
  ) -> some ChartContent {
    changing {
      if $0.group == nil { ($0.group, $0.groupAxis, $0.groupSpan) = (value.entry, axis, span) }
    }
  }

  public func offset(x: CGFloat = 0, y: CGFloat = 0) -> some ChartContent {
    changing { $0.offset = CGSize(width: $0.offset.width + x, height: $0.offset.height + y) }
  }

  public func offset(_ size: CGSize) -> some ChartContent { offset(x: size.width, y: size.height) }

  public func zIndex(_ value: Double) -> some ChartContent { setting(\.zIndex, value) }

  public func annotation(
    position: AnnotationPosition = .automatic, alignment: Alignment = .center,
    spacing: CGFloat? = nil, overflowResolution: AnnotationOverflowResolution = .automatic,
    @ViewBuilder content: @escaping (AnnotationContext) -> some View
  ) -> some ChartContent {
    let annotation: Annotation = Annotation(
      position: position, alignment: alignment, spacing: spacing ?? 4, overflow: overflowResolution
    ) { AnyView(content($0)) }
    return changing { $0.annotations.append(annotation) }
  }

  public func annotation(
    position: AnnotationPosition = .automatic, alignment: Alignment = .center,
    spacing: CGFloat? = nil, overflowResolution: AnnotationOverflowResolution = .automatic,
    @ViewBuilder content: () -> some View
  ) -> some ChartContent {
    let view: AnyView = AnyView(content())
    return annotation(
      position: position, alignment: alignment, spacing: spacing,
      overflowResolution: overflowResolution
    ) { _ in view }
  }

  private func changing(_ change: (inout _Mark) -> Void) -> AnyChartContent {
    var marks: [_Mark] = _marks
    for index in marks.indices { change(&marks[index]) }
    return AnyChartContent(marks: marks)
  }

  private func setting<Value>(_ keyPath: WritableKeyPath<_Mark, Value?>, _ value: Value)
    -> AnyChartContent
  {
    changing { if $0[keyPath: keyPath] == nil { $0[keyPath: keyPath] = value } }
  }
}

/// What screen readers and tests are told about marks.
extension ChartContent {
  public func accessibilityLabel(_ label: Text) -> some ChartContent {
    setting(\.spokenLabel, label.string)
  }

  public func accessibilityLabel(_ label: LocalizedStringKey) -> some ChartContent {
    accessibilityLabel(Text(label))
  }

  @_disfavoredOverload
  public func accessibilityLabel(_ label: some StringProtocol) -> some ChartContent {
    accessibilityLabel(Text(label))
  }

  public func accessibilityValue(_ value: Text) -> some ChartContent {
    setting(\.spokenValue, value.string)
  }

  public func accessibilityValue(_ value: LocalizedStringKey) -> some ChartContent {
    accessibilityValue(Text(value))
  }

  @_disfavoredOverload
  public func accessibilityValue(_ value: some StringProtocol) -> some ChartContent {
    accessibilityValue(Text(value))
  }

  public func accessibilityHidden(_ hidden: Bool) -> some ChartContent {
    changing { $0.isSpoken = $0.isSpoken && !hidden }
  }
}
