/// Selects values under the pointer, or else scrolls the plot area when it is dragged.
struct ChartPointer: ViewModifier {
  let settings: ChartSettings
  let proxy: ChartProxy
  let scroll: (Axis, _ start: Double) -> Void
  @State private var startOfDrag: [Axis: Double] = [:]

  private var selects: Bool {
    settings.selectAngle != nil
      || Axis.allCases.contains { settings[$0].select != nil || settings[$0].selectRange != nil }
  }

  func body(content: Content) -> some View {
    if selects {
      content.gesture(DragGesture(minimumDistance: 0).onChanged(select)).onHover {
        if !$0 { select(at: nil) }
      }
    } else if settings.x.scrolls || settings.y.scrolls {
      content.gesture(DragGesture().onChanged(pan).onEnded { _ in startOfDrag = [:] })
    } else {
      content
    }
  }

  private func select(_ drag: DragGesture.Value) {
    select(at: drag.location)
    for axis in Axis.allCases where drag.translation[axis] != 0 {
      let ends: [_Datum] = [drag.startLocation, drag.location].compactMap {
        proxy[axis].nearestDatum(at: $0[axis])
      }
      if ends.count == 2 { settings[axis].selectRange?(ends[0], ends[1]) }
    }
  }

  private func select(at point: CGPoint?) {
    for axis in Axis.allCases {
      settings[axis].select?(point.flatMap { proxy[axis].nearestDatum(at: $0[axis]) })
    }
    let amount: Double? = point.flatMap { point in
      let distance: CGFloat = hypot(point.x - proxy.bounds.midX, point.y - proxy.bounds.midY)
      return distance > min(proxy.x.length, proxy.y.length) / 2
        ? nil : proxy.value(atAngle: proxy.angle(at: point))
    }
    settings.selectAngle?(amount?.datum)
  }

  private func pan(_ drag: DragGesture.Value) {
    for axis in Axis.allCases where settings[axis].scrolls {
      let start: Double = startOfDrag[axis] ?? proxy[axis].window.lowerBound
      startOfDrag[axis] = start
      scroll(axis, start + proxy[axis].place(at: 0) - proxy[axis].place(at: drag.translation[axis]))
    }
  }
}
