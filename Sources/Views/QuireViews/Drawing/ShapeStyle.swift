/// A colour or a pattern to draw with.
public protocol ShapeStyle: Sendable {
  func _paint(in environment: EnvironmentValues) -> _Paint
}

/// A style with its colours worked out.
public struct _Paint: Sendable {
  package enum Spread: Sendable {
    case linear(from: UnitPoint, to: UnitPoint)
    case radial(center: UnitPoint, from: CGFloat, to: CGFloat)
    case angular(center: UnitPoint, from: Angle, to: Angle)
  }

  package var stops: [(color: Color.Resolved, location: CGFloat)]
  package var spread: Spread?
  package var shadows: [ShadowStyle] = []

  /// The colour at a place along a gradient.
  package func color(at place: CGFloat) -> Color.Resolved {
    guard let next = stops.first(where: { $0.location > place }) else { return color }
    guard let last = stops.last(where: { $0.location <= place }) else { return next.color }
    return Color(last.color).mix(
      with: Color(next.color), by: (place - last.location) / (next.location - last.location)
    ).light
  }

  /// One colour that stands for the style where a gradient cannot be drawn.
  package var color: Color.Resolved {
    stops.last?.color ?? Color.Resolved(red: 0, green: 0, blue: 0, opacity: 0)
  }
}

func isSameStyle(_ first: (any ShapeStyle)?, _ second: (any ShapeStyle)?) -> Bool {
  func matches<Style: ShapeStyle>(_ style: Style) -> Bool {
    (second as? Style).map { isSameInput(style, $0) } ?? false
  }
  guard let first else { return second == nil }
  return matches(first)
}

/// A style of any type.
public struct AnyShapeStyle: ShapeStyle {
  private let paint: @Sendable (EnvironmentValues) -> _Paint

  public init(_ style: some ShapeStyle) { paint = { style._paint(in: $0) } }

  init(paint: @escaping @Sendable (EnvironmentValues) -> _Paint) { self.paint = paint }

  public func _paint(in environment: EnvironmentValues) -> _Paint { paint(environment) }
}

extension ShapeStyle {
  @_disfavoredOverload
  public func opacity(_ opacity: Double) -> some ShapeStyle {
    AnyShapeStyle { environment in
      var paint: _Paint = _paint(in: environment)
      for index in paint.stops.indices { paint.stops[index].color.opacity *= Float(opacity) }
      return paint
    }
  }

  /// The style with a shadow, which shapes have and text does not.
  public func shadow(_ shadow: ShadowStyle) -> some ShapeStyle {
    AnyShapeStyle { environment in
      var paint: _Paint = _paint(in: environment)
      paint.shadows.append(shadow)
      return paint
    }
  }

  public var secondary: some ShapeStyle { opacity(HierarchicalShapeStyle.secondary.strength) }
  public var tertiary: some ShapeStyle { opacity(HierarchicalShapeStyle.tertiary.strength) }
  public var quaternary: some ShapeStyle { opacity(HierarchicalShapeStyle.quaternary.strength) }
}

extension ShapeStyle where Self == AnyShapeStyle {
  /// The colour of text, fainter.
  public static func opacity(_ opacity: Double) -> Self {
    AnyShapeStyle(Color.primary.opacity(opacity))
  }
}

/// A shadow outside or inside a shape.
public struct ShadowStyle: Equatable, Sendable {
  package let isInner: Bool
  package let color: Color
  package let radius: CGFloat
  package let offset: CGSize

  public static func drop(
    color: Color = Color(white: 0, opacity: 0.33), radius: CGFloat, x: CGFloat = 0, y: CGFloat = 0
  ) -> Self {
    Self(isInner: false, color: color, radius: radius, offset: CGSize(width: x, height: y))
  }

  public static func inner(
    color: Color = Color(white: 0, opacity: 0.55), radius: CGFloat, x: CGFloat = 0, y: CGFloat = 0
  ) -> Self {
    Self(isInner: true, color: color, radius: radius, offset: CGSize(width: x, height: y))
  }
}

/// The style that the views around give.
public struct ForegroundStyle: ShapeStyle {
  public init() {}

  public func _paint(in environment: EnvironmentValues) -> _Paint {
    (environment.styling.foreground ?? Color.primary)._paint(in: environment)
  }
}

/// The colour of text, at some level of emphasis.
public struct HierarchicalShapeStyle: ShapeStyle {
  public static let primary: Self = Self(strength: 1)
  public static let secondary: Self = Self(strength: 0.62)
  public static let tertiary: Self = Self(strength: 0.32)
  public static let quaternary: Self = Self(strength: 0.16)
  public static let quinary: Self = Self(strength: 0.07)

  let strength: Double

  public func _paint(in environment: EnvironmentValues) -> _Paint {
    Color.primary.opacity(strength)._paint(in: environment)
  }
}

extension ShapeStyle where Self == HierarchicalShapeStyle {
  public static var primary: Self { HierarchicalShapeStyle.primary }
  public static var secondary: Self { HierarchicalShapeStyle.secondary }
  public static var tertiary: Self { HierarchicalShapeStyle.tertiary }
  public static var quaternary: Self { HierarchicalShapeStyle.quaternary }
  public static var quinary: Self { HierarchicalShapeStyle.quinary }
}

/// A translucent backing. It does not blur what is behind it.
public struct Material: ShapeStyle {
  public static let ultraThin: Material = Material(density: 0.55)
  public static let thin: Material = Material(density: 0.7)
  public static let regular: Material = Material(density: 0.82)
  public static let thick: Material = Material(density: 0.92)
  public static let ultraThick: Material = Material(density: 0.97)

  let density: Double

  public func _paint(in environment: EnvironmentValues) -> _Paint {
    Color(light: 0xEBEBEB, dark: 0x383838).opacity(density)._paint(in: environment)
  }
}

extension ShapeStyle where Self == Material {
  public static var ultraThinMaterial: Material { .ultraThin }
  public static var thinMaterial: Material { .thin }
  public static var regularMaterial: Material { .regular }
  public static var thickMaterial: Material { .thick }
  public static var ultraThickMaterial: Material { .ultraThick }
  public static var bar: Material { .ultraThick }
}

extension ShapeStyle where Self == AnyShapeStyle {
  public static var foreground: Self {
    Self(ForegroundStyle())
  }
  public static func shadow(_ shadow: ShadowStyle) -> Self {
    Self(ForegroundStyle().shadow(shadow))
  }
  public static var windowBackground: Self { .background }
  public static var tint: Self { Self { ($0.styling.tint ?? Color.accentColor)._paint(in: $0) } }
  public static var background: Self {
    Self { ($0.backgroundStyle ?? Self(Color.windowBackground))._paint(in: $0) }
  }
  public static var selection: Self { Self(Self.tint.opacity(0.25)) }
  public static var link: Self { Self(Color.blue) }
  public static var placeholder: Self { Self(.tertiary) }
  public static var separator: Self { Self(.quaternary) }
  public static var fill: Self { Self(.quaternary) }
}

extension View {
  /// Sets the style of text, symbols and shapes. Symbols have one layer, which the first colours.
  public func foregroundStyle<each Other: ShapeStyle>(
    _ style: some ShapeStyle, _ others: repeat each Other
  ) -> some View {
    inheriting(\.foreground, style)
  }

  /// Sets the colour of text, symbols and shapes.
  public func foregroundColor(_ color: Color?) -> some View { inheriting(\.foreground, color) }

  /// Sets the colour of controls.
  public func tint(_ tint: (some ShapeStyle)?) -> some View { inheriting(\.tint, tint) }

  /// Sets the colour of controls.
  @_disfavoredOverload
  public func tint(_ tint: Color?) -> some View { inheriting(\.tint, tint) }

  /// Sets the colour of controls, from a spelling such as `.blue.gradient`.
  @_disfavoredOverload
  public func tint(_ tint: some ShapeStyle) -> some View { inheriting(\.tint, tint) }

  /// Sets the colour of controls.
  public func accentColor(_ color: Color?) -> some View { inheriting(\.tint, color) }

  /// Works the style out here, since it may refer to the one that it replaces.
  private func inheriting(
    _ keyPath: WritableKeyPath<Styling, (any ShapeStyle)?>, _ style: (any ShapeStyle)?
  ) -> some View {
    changingEnvironment { environment in
      environment.styling[keyPath: keyPath] = style.map { style in
        let paint: _Paint = style._paint(in: environment)
        return paint.spread == nil && paint.shadows.isEmpty
          ? Color(paint.color) : AnyShapeStyle { _ in paint }
      }
    }
  }
}
