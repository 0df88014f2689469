/// Many figures on one surface, for pictures that would be slow with a view for each part.
///
/// It takes all the room on offer. Its coordinates are points from the top left.
package struct Diagram {
  /// One figure, whose gradient spans `frame`.
  package struct Layer {
    package let figure: Figure
    package let frame: CGRect
    package let clip: CGRect?

    package init(
      _ path: Path, style: any ShapeStyle, stroke: StrokeStyle? = nil, frame: CGRect,
      clip: CGRect? = nil
    ) {
      figure = Figure(path: { _ in path }, style: style, stroke: stroke)
      self.frame = frame
      self.clip = clip
    }

    /// The figure with its coordinates taken from the corner of `frame`.
    package var figureInFrame: Figure {
      var path: Path = Path()
      for line in figure.path(frame).lines {
        path.addLines(line.points.map { CGPoint(x: $0.x - frame.minX, y: $0.y - frame.minY) })
        if line.isClosed { path.closeSubpath() }
      }
      return Figure(path: { _ in path }, style: figure.style, stroke: figure.stroke)
    }
  }

  /// What a screen reader and a test are told about one area.
  package struct Caption {
    package let text: String
    package let frame: CGRect

    package init(_ text: String, frame: CGRect) { (self.text, self.frame) = (text, frame) }
  }

  /// How far figures may reach beyond the view's frame.
  package static let bleed: CGFloat = 16

  package var layers: [Layer] = []
  package var captions: [Caption] = []

  package init() {}

  /// The diagram as a view, which reports the size that it is given.
  @MainActor package func view(onResize report: @escaping (CGSize) -> Void) -> some View {
    ElementView(.measured(report: report)) { ElementView(.diagram(self)) }
  }
}

extension View {
  /// The texts and images that the view would show, for a container that must plan around them.
  package func leaves(in environment: EnvironmentValues) -> [Element] {
    Node.elements(of: self, in: environment).flatMap(\.descendants).filter {
      if case .image = $0.kind { true } else { $0.string != nil }
    }
  }
}
