/// A view at a point of the plot area. It takes no room, and may lie outside.
struct Pin: View {
  let view: AnyView
  let point: CGPoint
  /// The part of the view that lies at the point.
  var alignment: Alignment = .center

  var body: some View {
    view.fixedSize().frame(width: 0, height: 0, alignment: alignment).offset(x: point.x, y: point.y)
  }
}

extension Pin {
  init(
    _ annotation: Annotation, of placed: PlacedMark, frame: CGRect, in bounds: CGRect,
    environment: EnvironmentValues
  ) {
    let view: AnyView = AnyView(
      VStack(spacing: 2) { annotation.content(AnnotationContext(targetSize: frame.size)) })
    let position: AnnotationPosition = placed.position(of: annotation)

    /// The coordinate, and the part of the view that lies there from -1 to 1.
    func place(along axis: Axis, wanted: Placement, fits: Bool) -> (CGFloat, Int) {
      let side: CGFloat = position.side(along: axis)
      let inner: CGFloat = wanted == .start ? -1 : wanted == .end ? 1 : 0
      let part: CGFloat = side == 0 ? inner : -side
      let spacing: CGFloat = side != 0 || position == .overlay ? annotation.spacing : 0
      let coordinate: CGFloat =
        frame.center[axis] + (side == 0 ? inner : side) * frame.size[axis] / 2 - part * spacing
      guard fits else { return (coordinate, Int(part)) }
      // The estimate knows nothing of padding, so a view near an edge is aligned with that edge.
      let length: CGFloat = SizeEstimate(of: view, in: environment).size[axis] + 16
      let start: CGFloat = coordinate - (part + 1) / 2 * length
      return start < 0
        ? (0, -1)
        : start + length > bounds.size[axis] ? (bounds.size[axis], 1) : (coordinate, Int(part))
    }
    let (x, column): (CGFloat, Int) = place(
      along: .horizontal, wanted: annotation.alignment.horizontal.placement,
      fits: annotation.overflow.x.fits)
    let (y, row): (CGFloat, Int) = place(
      along: .vertical, wanted: annotation.alignment.vertical.placement,
      fits: annotation.overflow.y.fits)
    self.init(
      view: view, point: CGPoint(x: x, y: y),
      alignment: Alignment(
        horizontal: [.leading, .center, .trailing][column + 1],
        vertical: [.top, .center, .bottom][row + 1]))
  }
}

extension PlacedMark {
  /// An annotation goes on a sector, past the end of a bar, or above other marks.
  func position(of annotation: Annotation) -> AnnotationPosition {
    guard annotation.position == .automatic else { return annotation.position }
    if mark.kind == .sector { return .overlay }
    return mark.kind == .bar && measure == .horizontal ? .trailing : .top
  }
}

/// Pins over a plot area of some size.
struct Pinboard: View {
  let pins: [Pin]
  let size: CGSize

  var body: some View {
    ZStack(alignment: .topLeading) { ForEach(0..<pins.count) { pins[$0] } }
      .frame(
        idealWidth: size.width, maxWidth: size.width, idealHeight: size.height,
        maxHeight: size.height, alignment: .topLeading)
  }
}
