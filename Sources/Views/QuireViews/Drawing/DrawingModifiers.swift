/// Layers, and changes to how a view is drawn.
extension View {
  public func background(alignment: Alignment = .center, @ViewBuilder content: () -> some View)
    -> some View
  {
    decorated(with: ZStack(alignment: alignment, content: content)) {
      .wrapping(.background($0.children[0], alignment))
    }
  }

  @_disfavoredOverload
  public func background(_ background: some View, alignment: Alignment = .center) -> some View {
    self.background(alignment: alignment) { background }
  }

  public func background(
    _ style: some ShapeStyle = .background, ignoresSafeAreaEdges edges: Edge.Set = .all
  ) -> some View {
    background(style, in: Rectangle())
  }

  public func background(_ style: some ShapeStyle = .background, in shape: some Shape) -> some View
  {
    background { shape.fill(style) }
  }

  /// Fills the page or the window behind the view.
  public func containerBackground(
    _ style: some ShapeStyle, for container: ContainerBackgroundPlacement
  ) -> some View {
    presentationBackground(style)
  }

  public func overlay(alignment: Alignment = .center, @ViewBuilder content: () -> some View)
    -> some View
  {
    decorated(with: ZStack(alignment: alignment, content: content)) {
      .wrapping(.overlay($0.children[0], alignment))
    }
  }

  @_disfavoredOverload
  public func overlay(_ overlay: some View, alignment: Alignment = .center) -> some View {
    self.overlay(alignment: alignment) { overlay }
  }

  public func overlay(_ style: some ShapeStyle, in shape: some Shape = .rect) -> some View {
    overlay { shape.fill(style) }
  }

  public func border(_ style: some ShapeStyle, width: CGFloat = 1) -> some View {
    overlay { Rectangle().stroke(style, lineWidth: width) }
  }

  public func opacity(_ opacity: Double) -> some View { wrapped(in: .opacity(opacity)) }

  public func hidden() -> some View { opacity(0).disabled(true).accessibilityHidden(true) }

  /// Cuts the view to a shape. A circle or an ellipse cuts it to a capsule, which in a square frame is the same.
  public func clipShape(_ shape: some Shape) -> some View { cut(to: shape) }

  @ViewBuilder private func cut(to shape: some Shape) -> some View {
    let radii: [CGFloat]? =
      switch shape {
      case is Circle, is Capsule, is Ellipse: [9999]
      case is Rectangle: [0]
      case let even as RoundedRectangle: [even.cornerRadius]
      case let uneven as UnevenRoundedRectangle:
        Array(uneven.radii.suffix(2) + uneven.radii.prefix(2))
      default: nil
      }
    if let radii { wrapped(in: .clip(cornerRadii: radii)) } else { mask { shape.fill(.black) } }
  }

  public func clipShape(_ shape: some Shape, style: FillStyle) -> some View {
    mask { shape.fill(.black, style: style) }
  }

  /// Shows the view only as far as another is opaque.
  public func mask(alignment: Alignment = .center, @ViewBuilder _ mask: () -> some View)
    -> some View
  {
    decorated(with: ZStack(alignment: alignment, content: mask)) {
      .wrapping(.mask($0.children[0], alignment))
    }
  }

  @_disfavoredOverload
  public func mask(_ mask: some View) -> some View { self.mask { mask } }

  public func cornerRadius(_ radius: CGFloat, antialiased: Bool = true) -> some View {
    wrapped(in: .clip(cornerRadii: [radius]))
  }

  public func clipped(antialiased: Bool = false) -> some View { cornerRadius(0) }

  public func shadow(
    color: Color = Color(white: 0, opacity: 0.33), radius: CGFloat, x: CGFloat = 0, y: CGFloat = 0
  ) -> some View {
    wrapped(in: .shadow(color, radius: radius, offset: CGSize(width: x, height: y)))
  }

  public func blur(radius: CGFloat, opaque: Bool = false) -> some View {
    wrapped(in: .blur(radius: radius))
  }

  public func saturation(_ amount: Double) -> some View { wrapped(in: .saturation(amount)) }

  public func grayscale(_ amount: Double) -> some View { saturation(1 - amount) }

  public func brightness(_ amount: Double) -> some View {
    wrapped(in: .filter(.brightness(amount)))
  }

  public func contrast(_ amount: Double) -> some View { wrapped(in: .filter(.contrast(amount))) }

  public func hueRotation(_ angle: Angle) -> some View { wrapped(in: .filter(.hueRotation(angle))) }

  public func colorInvert() -> some View { wrapped(in: .filter(.invert)) }

  public func offset(_ offset: CGSize) -> some View { wrapped(in: .transform(offset: offset)) }

  public func offset(x: CGFloat = 0, y: CGFloat = 0) -> some View {
    offset(CGSize(width: x, height: y))
  }

  public func scaleEffect(_ scale: CGFloat, anchor: UnitPoint = .center) -> some View {
    scaleEffect(x: scale, y: scale, anchor: anchor)
  }

  public func scaleEffect(x: CGFloat = 1, y: CGFloat = 1, anchor: UnitPoint = .center) -> some View
  {
    wrapped(in: .transform(scale: CGSize(width: x, height: y), anchor: anchor))
  }

  public func scaleEffect(_ scale: CGSize, anchor: UnitPoint = .center) -> some View {
    scaleEffect(x: scale.width, y: scale.height, anchor: anchor)
  }

  /// GTK always draws a view as a whole before it applies an effect.
  public func compositingGroup() -> some View { self }

  public func rotationEffect(_ angle: Angle, anchor: UnitPoint = .center) -> some View {
    wrapped(in: .transform(rotation: angle, anchor: anchor))
  }

  /// Turns the view about an axis, as seen from far away: without perspective.
  public func rotation3DEffect(
    _ angle: Angle, axis: (x: CGFloat, y: CGFloat, z: CGFloat), anchor: UnitPoint = .center,
    anchorZ: CGFloat = 0,
    perspective: CGFloat = 1
  ) -> some View {
    let isFlat: Bool = hypot(axis.x, axis.y) <= abs(axis.z)
    let direction: Double = isFlat ? 0 : atan2(axis.y, axis.x)
    let turn: Double = isFlat && axis.z != 0 ? angle.radians * (axis.z < 0 ? -1 : 1) : direction
    return rotationEffect(.radians(-direction), anchor: anchor)
      .scaleEffect(y: isFlat ? 1 : cos(angle.radians), anchor: anchor).rotationEffect(
        .radians(turn), anchor: anchor)
  }

  /// Has no effect on Linux, where GTK decides how to draw.
  public func drawingGroup(opaque: Bool = false) -> some View { self }

  /// Has no effect on Linux, where nothing is animated.
  public func geometryGroup() -> some View { self }

  public func zIndex(_ value: Double) -> some View { decorated(.zIndex(value)) }

  func wrapped(in wrapping: Wrapping) -> some View { decorated(.wrapping(wrapping)) }
}

/// What a container's background lies behind.
public enum ContainerBackgroundPlacement: Sendable { case navigation, navigationSplitView, window }
