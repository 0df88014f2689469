/// Shows which part of a scale is in view, and moves it by dragging or with the arrow keys.
struct ScrollBar: View {
  let axis: Axis
  let projection: Projection
  let scroll: (_ start: Double) -> Void
  @State private var startOfDrag: Double?

  var body: some View {
    let (window, domain): (ClosedRange<Double>, ClosedRange<Double>) = (
      projection.window, projection.scale.domain
    )
    let thumb: CGFloat = max(24, projection.length * window.length / domain.length)
    let travel: CGFloat = max(1, projection.length - thumb)
    let hidden: Double = domain.length - window.length
    let fraction: Double = (window.lowerBound - domain.lowerBound) / hidden
    let offset: CGPoint = CGPoint(
      travel * (projection.isForward ? fraction : 1 - fraction), 0, on: axis)
    let size: CGPoint = CGPoint(thumb, 6, on: axis)
    Capsule().fill(.tertiary).frame(width: size.x, height: size.y).offset(x: offset.x, y: offset.y)
      .frame(
        maxWidth: axis == .horizontal ? .infinity : nil,
        maxHeight: axis == .vertical ? .infinity : nil, alignment: .topLeading
      )
      .background(.quinary, in: .capsule)
      .padding(axis == .horizontal ? .vertical : .horizontal, 4)
      .gesture(
        DragGesture(minimumDistance: 0).onChanged { drag in
          let start: Double = startOfDrag ?? window.lowerBound
          startOfDrag = start
          scroll(
            start + drag.translation[axis] / travel * (projection.isForward ? hidden : -hidden))
        }.onEnded { _ in startOfDrag = nil }
      )
      .accessibilityAdjustableAction {
        scroll(window.lowerBound + ($0 == .increment ? 1 : -1) * window.length)
      }
      .accessibilityLabel(axis == .horizontal ? "Scroll horizontally" : "Scroll vertically")
  }
}
