/// A grid line, a tick or a label at one value of an axis.
@MainActor @preconcurrency
public protocol AxisMark {
  var _parts: [_AxisPart] { get }
}

/// An ``AxisMark`` without its type.
public struct _AxisPart {
  enum Role {
    case gridLine
    case tick(length: CGFloat)
    case label(LabelOptions)
  }

  let role: Role
  /// Whether the part lies halfway to the next value.
  var isCentered: Bool?
  var stroke: StrokeStyle?
  var style: (any ShapeStyle)?
  var font: Font?
  var offset: CGSize = .zero
}

/// Axis marks of any type.
public struct AnyAxisMark: AxisMark {
  public let _parts: [_AxisPart]
}

extension Never: AxisMark {
  public var _parts: [_AxisPart] { [] }
}

/// Collects the axis marks in a closure.
@MainActor @preconcurrency @resultBuilder
public struct AxisMarkBuilder {
  public static func buildBlock(_ marks: any AxisMark...) -> AnyAxisMark {
    AnyAxisMark(_parts: marks.flatMap { $0._parts })
  }

  public static func buildIf(_ mark: AnyAxisMark?) -> AnyAxisMark { mark ?? buildBlock() }

  public static func buildEither(first: AnyAxisMark) -> AnyAxisMark { first }

  public static func buildEither(second: AnyAxisMark) -> AnyAxisMark { second }
}

/// A line across the plot area.
public struct AxisGridLine: AxisMark {
  public let _parts: [_AxisPart]

  public init(centered: Bool? = nil, stroke: StrokeStyle? = nil) {
    _parts = [_AxisPart(role: .gridLine, isCentered: centered, stroke: stroke)]
  }
}

/// A short line outside the plot area.
public struct AxisTick: AxisMark {
  public let _parts: [_AxisPart]

  public init(centered: Bool? = nil, length: CGFloat = 4, stroke: StrokeStyle? = nil) {
    _parts = [_AxisPart(role: .tick(length: length), isCentered: centered, stroke: stroke)]
  }
}

extension AxisMark {
  public func foregroundStyle(_ style: some ShapeStyle) -> some AxisMark {
    changing { $0.style = $0.style ?? style }
  }

  public func font(_ font: Font?) -> some AxisMark { changing { $0.font = $0.font ?? font } }

  public func offset(x: CGFloat = 0, y: CGFloat = 0) -> some AxisMark {
    changing { $0.offset = CGSize(width: $0.offset.width + x, height: $0.offset.height + y) }
  }

  private func changing(_ change: (inout _AxisPart) -> Void) -> AnyAxisMark {
    var parts: [_AxisPart] = _parts
    for index in parts.indices { change(&parts[index]) }
    return AnyAxisMark(_parts: parts)
  }
}
