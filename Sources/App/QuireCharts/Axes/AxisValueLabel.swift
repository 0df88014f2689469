/// The label at a value of an axis.
public struct AxisValueLabel<Content: View>: AxisMark {
  private let part: _AxisPart

  public var _parts: [_AxisPart] { [part] }

  private init(
    _ isCentered: Bool?, _ anchor: UnitPoint?, _ alignment: Alignment?,
    _ collisions: AxisValueLabelCollisionResolution,
    _ orientation: AxisValueLabelOrientation, _ spacing: (CGFloat?, CGFloat?),
    view: ((_Datum) -> (any View)?)?
  ) {
    let options: LabelOptions = LabelOptions(
      view: view, anchor: anchor, alignment: alignment, collisions: collisions,
      orientation: orientation, spacing: spacing
    )
    part = _AxisPart(role: .label(options), isCentered: isCentered)
  }

  public init(
    centered: Bool? = nil, anchor: UnitPoint? = nil, multiLabelAlignment: Alignment? = nil,
    collisionResolution: AxisValueLabelCollisionResolution = .automatic,
    orientation: AxisValueLabelOrientation = .automatic, horizontalSpacing: CGFloat? = nil,
    verticalSpacing: CGFloat? = nil
  ) where Content == Never {
    self.init(
      centered, anchor, multiLabelAlignment, collisionResolution, orientation,
      (horizontalSpacing, verticalSpacing),
      view: nil)
  }

  public init(
    _ title: LocalizedStringKey, centered: Bool? = nil, anchor: UnitPoint? = nil,
    multiLabelAlignment: Alignment? = nil,
    collisionResolution: AxisValueLabelCollisionResolution = .automatic,
    orientation: AxisValueLabelOrientation = .automatic, horizontalSpacing: CGFloat? = nil,
    verticalSpacing: CGFloat? = nil
  ) where Content == Text {
    self.init(
      centered, anchor, multiLabelAlignment, collisionResolution, orientation,
      (horizontalSpacing, verticalSpacing),
      view: { _ in Text(title) })
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, centered: Bool? = nil, anchor: UnitPoint? = nil,
    multiLabelAlignment: Alignment? = nil,
    collisionResolution: AxisValueLabelCollisionResolution = .automatic,
    orientation: AxisValueLabelOrientation = .automatic, horizontalSpacing: CGFloat? = nil,
    verticalSpacing: CGFloat? = nil
  ) where Content == Text {
    self.init(
      centered, anchor, multiLabelAlignment, collisionResolution, orientation,
      (horizontalSpacing, verticalSpacing),
      view: { _ in Text(title) })
  }

  public init<Format: FormatStyle>(
    format: Format, centered: Bool? = nil, anchor: UnitPoint? = nil,
    multiLabelAlignment: Alignment? = nil,
    collisionResolution: AxisValueLabelCollisionResolution = .automatic,
    orientation: AxisValueLabelOrientation = .automatic, horizontalSpacing: CGFloat? = nil,
    verticalSpacing: CGFloat? = nil
  ) where Content == Never, Format.FormatInput: Plottable, Format.FormatOutput == String {
    self.init(
      centered, anchor, multiLabelAlignment, collisionResolution, orientation,
      (horizontalSpacing, verticalSpacing),
      view: format.axisText)
  }

  public init(
    centered: Bool? = nil, anchor: UnitPoint? = nil, multiLabelAlignment: Alignment? = nil,
    collisionResolution: AxisValueLabelCollisionResolution = .automatic,
    orientation: AxisValueLabelOrientation = .automatic, horizontalSpacing: CGFloat? = nil,
    verticalSpacing: CGFloat? = nil, @ViewBuilder content: () -> Content
  ) {
    let view: Content = content()
    self.init(
      centered, anchor, multiLabelAlignment, collisionResolution, orientation,
      (horizontalSpacing, verticalSpacing),
      view: { _ in view })
  }
}

/// What becomes of labels that would overlap.
public enum AxisValueLabelCollisionResolution: Sendable {
  case automatic, disabled, greedy, truncate
}

/// The direction in which a label is read.
public enum AxisValueLabelOrientation: Sendable {
  case automatic, horizontal, vertical, verticalReversed
}

/// An ``AxisValueLabel`` without its type.
struct LabelOptions {
  /// Without this, the label is the value in the standard format.
  var view: ((_Datum) -> (any View)?)?
  var anchor: UnitPoint?
  var alignment: Alignment?
  var collisions: AxisValueLabelCollisionResolution = .automatic
  var orientation: AxisValueLabelOrientation = .automatic
  var spacing: (horizontal: CGFloat?, vertical: CGFloat?) = (nil, nil)
}

extension FormatStyle where FormatInput: Plottable, FormatOutput == String {
  func axisText(_ datum: _Datum) -> Text? {
    FormatInput(datum: datum).map { Text($0, format: self) }
  }
}
