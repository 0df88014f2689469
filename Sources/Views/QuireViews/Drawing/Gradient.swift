/// Colours along a line.
public struct Gradient: Hashable, ShapeStyle {
  /// One colour and its place, from 0 to 1.
  public struct Stop: Hashable, Sendable {
    public var color: Color
    public var location: CGFloat

    public init(color: Color, location: CGFloat) {
      self.color = color
      self.location = location
    }
  }

  public var stops: [Stop]

  public init(stops: [Stop]) { self.stops = stops }

  public init(colors: [Color]) {
    stops = colors.enumerated().map {
      Stop(color: $1, location: CGFloat($0) / CGFloat(max(colors.count - 1, 1)))
    }
  }

  public func _paint(in environment: EnvironmentValues) -> _Paint {
    paint(.linear(from: .top, to: .bottom), in: environment)
  }

  fileprivate mutating func fade(to opacity: Double) {
    stops = stops.map { Stop(color: $0.color.opacity(opacity), location: $0.location) }
  }

  fileprivate func paint(_ spread: _Paint.Spread, in environment: EnvironmentValues) -> _Paint {
    // Cairo would fade through the black of a clear stop, so that takes its neighbours' colours.
    let resolved: [(Color.Resolved, CGFloat)] = stops.indices.flatMap { index in
      let sources: [Int] = [index - 1, index + 1].filter(stops.indices.contains)
      let colors: [Color] =
        stops[index].color == .clear
        ? sources.map { stops[$0].color.opacity(0) } : [stops[index].color]
      return colors.map { ($0.resolve(in: environment), stops[index].location) }
    }
    return _Paint(stops: resolved, spread: spread)
  }
}

/// A gradient from one point to another.
public struct LinearGradient: ShapeStyle {
  private var gradient: Gradient
  private let spread: _Paint.Spread

  public init(gradient: Gradient, startPoint: UnitPoint, endPoint: UnitPoint) {
    self.gradient = gradient
    spread = .linear(from: startPoint, to: endPoint)
  }

  public init(colors: [Color], startPoint: UnitPoint, endPoint: UnitPoint) {
    self.init(gradient: Gradient(colors: colors), startPoint: startPoint, endPoint: endPoint)
  }

  public init(stops: [Gradient.Stop], startPoint: UnitPoint, endPoint: UnitPoint) {
    self.init(gradient: Gradient(stops: stops), startPoint: startPoint, endPoint: endPoint)
  }

  /// The fainter gradient, which is still both a view and a style.
  public func opacity(_ opacity: Double) -> Self {
    var copy: Self = self
    copy.gradient.fade(to: opacity)
    return copy
  }

  public func _paint(in environment: EnvironmentValues) -> _Paint {
    gradient.paint(spread, in: environment)
  }
}

extension LinearGradient: View {
  public var body: some View { Rectangle().fill(self) }
}

/// The gradient of a colour.
public typealias AnyGradient = LinearGradient

extension ShapeStyle where Self == LinearGradient {
  public static func linearGradient(
    _ gradient: Gradient, startPoint: UnitPoint, endPoint: UnitPoint
  ) -> LinearGradient {
    LinearGradient(gradient: gradient, startPoint: startPoint, endPoint: endPoint)
  }

  public static func linearGradient(colors: [Color], startPoint: UnitPoint, endPoint: UnitPoint)
    -> LinearGradient
  {
    LinearGradient(colors: colors, startPoint: startPoint, endPoint: endPoint)
  }
}

/// A gradient outwards from a point.
public struct RadialGradient: ShapeStyle {
  private var gradient: Gradient
  private let spread: _Paint.Spread

  public init(gradient: Gradient, center: UnitPoint, startRadius: CGFloat, endRadius: CGFloat) {
    self.gradient = gradient
    spread = .radial(center: center, from: startRadius, to: endRadius)
  }

  public init(colors: [Color], center: UnitPoint, startRadius: CGFloat, endRadius: CGFloat) {
    self.init(
      gradient: Gradient(colors: colors), center: center, startRadius: startRadius,
      endRadius: endRadius)
  }

  /// The fainter gradient, which is still both a view and a style.
  public func opacity(_ opacity: Double) -> Self {
    var copy: Self = self
    copy.gradient.fade(to: opacity)
    return copy
  }

  public func _paint(in environment: EnvironmentValues) -> _Paint {
    gradient.paint(spread, in: environment)
  }
}

extension RadialGradient: View {
  public var body: some View { Rectangle().fill(self) }
}

/// A gradient around a point.
public struct AngularGradient: ShapeStyle {
  private let gradient: Gradient
  private let spread: _Paint.Spread

  public init(gradient: Gradient, center: UnitPoint, startAngle: Angle, endAngle: Angle) {
    (self.gradient, spread) = (gradient, .angular(center: center, from: startAngle, to: endAngle))
  }

  public init(gradient: Gradient, center: UnitPoint, angle: Angle = .zero) {
    self.init(
      gradient: gradient, center: center, startAngle: angle, endAngle: .degrees(angle.degrees + 360)
    )
  }

  public init(colors: [Color], center: UnitPoint, startAngle: Angle, endAngle: Angle) {
    self.init(
      gradient: Gradient(colors: colors), center: center, startAngle: startAngle, endAngle: endAngle
    )
  }

  public init(colors: [Color], center: UnitPoint, angle: Angle = .zero) {
    self.init(gradient: Gradient(colors: colors), center: center, angle: angle)
  }

  public func _paint(in environment: EnvironmentValues) -> _Paint {
    gradient.paint(spread, in: environment)
  }
}

extension AngularGradient: View {
  public var body: some View { Rectangle().fill(self) }
}

extension ShapeStyle where Self == RadialGradient {
  public static func radialGradient(
    colors: [Color], center: UnitPoint, startRadius: CGFloat, endRadius: CGFloat
  ) -> Self {
    Self(colors: colors, center: center, startRadius: startRadius, endRadius: endRadius)
  }
}

extension ShapeStyle where Self == AngularGradient {
  public static func conicGradient(colors: [Color], center: UnitPoint, angle: Angle = .zero) -> Self
  {
    Self(colors: colors, center: center, angle: angle)
  }
}
