/// The marks of an axis, as given to `chartXAxis` and `chartYAxis`.
@MainActor @preconcurrency
public protocol AxisContent {
  var _sets: [_AxisMarkSet] { get }
}

/// One ``AxisMarks`` without its type.
public struct _AxisMarkSet {
  var preset: AxisMarkPreset = .automatic
  var position: AxisMarkPosition = .automatic
  var values: AxisMarkValues = .automatic
  /// Without this, the axis has the standard grid lines and labels.
  var content: ((AxisValue) -> [_AxisPart])?
  var stroke: StrokeStyle?
  var format: ((_Datum) -> Text?)?
}

/// Axis content of any type.
public struct AnyAxisContent: AxisContent {
  public let _sets: [_AxisMarkSet]
}

/// Collects the ``AxisMarks`` in a closure.
@MainActor @preconcurrency @resultBuilder
public struct AxisContentBuilder {
  public static func buildBlock(_ parts: any AxisContent...) -> AnyAxisContent {
    AnyAxisContent(_sets: parts.flatMap { $0._sets })
  }

  public static func buildIf(_ content: AnyAxisContent?) -> AnyAxisContent {
    content ?? buildBlock()
  }

  public static func buildEither(first: AnyAxisContent) -> AnyAxisContent { first }

  public static func buildEither(second: AnyAxisContent) -> AnyAxisContent { second }
}

/// Grid lines, ticks and labels at some values of an axis.
public struct AxisMarks<Content: AxisMark>: AxisContent {
  private let set: _AxisMarkSet

  public var _sets: [_AxisMarkSet] { [set] }

  public init(
    preset: AxisMarkPreset = .automatic, position: AxisMarkPosition = .automatic,
    values: AxisMarkValues = .automatic, @AxisMarkBuilder content: @escaping (AxisValue) -> Content
  ) {
    set = _AxisMarkSet(
      preset: preset, position: position, values: values, content: { content($0)._parts })
  }

  public init(
    preset: AxisMarkPreset = .automatic, position: AxisMarkPosition = .automatic,
    values: AxisMarkValues = .automatic, @AxisMarkBuilder content: @escaping () -> Content
  ) {
    set = _AxisMarkSet(
      preset: preset, position: position, values: values, content: { _ in content()._parts })
  }

  public init(
    preset: AxisMarkPreset = .automatic, position: AxisMarkPosition = .automatic,
    values: AxisMarkValues = .automatic, stroke: StrokeStyle? = nil
  ) where Content == Never {
    set = _AxisMarkSet(preset: preset, position: position, values: values, stroke: stroke)
  }

  public init<Format: FormatStyle>(
    format: Format, preset: AxisMarkPreset = .automatic, position: AxisMarkPosition = .automatic,
    values: AxisMarkValues = .automatic, stroke: StrokeStyle? = nil
  ) where Content == Never, Format.FormatInput: Plottable, Format.FormatOutput == String {
    set = _AxisMarkSet(
      preset: preset, position: position, values: values, stroke: stroke, format: format.axisText)
  }

  public init(
    preset: AxisMarkPreset = .automatic, position: AxisMarkPosition = .automatic,
    values: [some Plottable], @AxisMarkBuilder content: @escaping (AxisValue) -> Content
  ) {
    set = _AxisMarkSet(
      preset: preset, position: position, values: .listed(values), content: { content($0)._parts })
  }

  public init(
    preset: AxisMarkPreset = .automatic, position: AxisMarkPosition = .automatic,
    values: [some Plottable], @AxisMarkBuilder content: @escaping () -> Content
  ) {
    set = _AxisMarkSet(
      preset: preset, position: position, values: .listed(values),
      content: { _ in content()._parts })
  }

  public init(
    preset: AxisMarkPreset = .automatic, position: AxisMarkPosition = .automatic,
    values: [some Plottable], stroke: StrokeStyle? = nil
  ) where Content == Never {
    set = _AxisMarkSet(preset: preset, position: position, values: .listed(values), stroke: stroke)
  }

  public init<Format: FormatStyle>(
    format: Format, preset: AxisMarkPreset = .automatic, position: AxisMarkPosition = .automatic,
    values: [some Plottable], stroke: StrokeStyle? = nil
  ) where Content == Never, Format.FormatInput: Plottable, Format.FormatOutput == String {
    set = _AxisMarkSet(
      preset: preset, position: position, values: .listed(values), stroke: stroke,
      format: format.axisText)
  }
}
