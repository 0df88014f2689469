/// How a view's colours combine with those behind it.
public enum BlendMode: Hashable, Sendable {
  case normal, multiply, screen, overlay, darken, lighten, colorDodge, colorBurn, softLight,
    hardLight
  case difference, exclusion, hue, saturation, color, luminosity
  case sourceAtop, destinationOver, destinationOut, plusLighter
}

extension View {
  /// Blends the view with those behind it in its `ZStack`, or with the view that it is an overlay of.
  public func blendMode(_ mode: BlendMode) -> some View { wrapped(in: .blend(mode)) }

  /// Multiplies each of the view's colours by one.
  public func colorMultiply(_ color: Color) -> some View { wrapped(in: .multiply(color)) }
}
