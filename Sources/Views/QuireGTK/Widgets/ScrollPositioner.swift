#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Decides where a scroll view starts and comes to rest along one axis, and tells the app where it is.
  @MainActor
  final class ScrollPositioner {
    /// What stays in place when sizes change, until a person scrolls away.
    private enum Hold { case anchor, target }

    let axis: Axis
    private let content: Object
    private let adjustment: Object
    private var scrolling: Scrolling?
    private var targets: [Element] = []
    /// Runs once scrolling has paused.
    private var pause: Task<Void, Never>?
    /// Where it last came to rest, or was put.
    private var rest: Double = 0
    /// The target that the app and the view last agreed on.
    private var agreed: AnyHashable?
    private var hold: Hold? = .anchor

    init(of scroller: Object, content: Object, along axis: Axis) {
      (self.axis, self.content) = (axis, content)
      adjustment = Object(
        sharing: axis == .horizontal
          ? gtk_scrolled_window_get_hadjustment(scroller())
          : gtk_scrolled_window_get_vadjustment(scroller()))
      adjustment.on("value-changed") { [weak self] _ in self?.moved() }
      adjustment.on("changed") { [weak self] _ in self?.resized() }
    }

    func update(_ element: Element) {
      scrolling = element.environment.styling.scrolling
      guard let input: Input<AnyHashable?> = scrolling?.position?.id else { return }
      targets =
        element.descendants.first {
          $0.wrappings.contains { if case .scrollTargets = $0 { true } else { false } }
        }?
        .children ?? []
      guard let wanted: AnyHashable = input.value, exchange(&agreed, with: wanted) != wanted else {
        return
      }
      hold = .target
      MainLoop.afterLayout(of: content) { [weak self] in self?.keepHold() }
    }

    private var value: Double { gtk_adjustment_get_value(adjustment()) }
    private var page: Double { gtk_adjustment_get_page_size(adjustment()) }
    private var end: Double { max(0, gtk_adjustment_get_upper(adjustment()) - page) }

    private var anchoredValue: Double? { scrolling?.defaultAnchor.map { end * part(of: $0) } }

    private func part(of anchor: UnitPoint) -> Double { axis == .horizontal ? anchor.x : anchor.y }

    /// For each scroll target, the value that puts it at the anchor.
    private var stops: [Double] {
      let stack: WidgetPointer? = content.firstPart {
        gtk_widget_has_css_class($0, "scroll-targets") != 0
      }?
      .firstPart { $0.isInstance(of: gtk_box_get_type()) }?()
      let anchor: Double = part(of: scrolling?.position?.anchor ?? .topLeading)
      let margin: Double =
        anchor > 0 ? 0 : scrolling?.margin(at: axis == .horizontal ? .leading : .top) ?? 0
      return (stack?.children ?? []).map { child in
        let target: Object = Object(sharing: child)
        let origin: CGPoint = target.convert(.zero, to: content)
        let (start, length): (Double, Double) =
          axis == .horizontal ? (origin.x, target.size.width) : (origin.y, target.size.height)
        return start - margin + (length - page) * anchor
      }
    }

    private func go(to place: Double) {
      rest = min(max(place, 0), end)
      gtk_adjustment_set_value(adjustment(), rest)
    }

    private func keepHold() {
      let place: Double? =
        switch hold {
        case .anchor: anchoredValue
        case .target: agreed.flatMap { id in zip(targets, stops).first { $0.0.hasID(id) }?.1 }
        case nil: nil
        }
      place.map(go)
    }

    private func resized() {
      rest = min(rest, end)
      guard scrolling?.defaultAnchor != nil || hold == .target else { return }
      // This comes in the middle of layout.
      MainLoop.schedule { [weak self] in self?.keepHold() }
    }

    private func moved() {
      guard abs(value - rest) >= 1 else { return }
      hold = anchoredValue.flatMap { abs($0 - value) < 1 ? .anchor : nil }
      guard scrolling?.behavior != nil || scrolling?.position != nil else { return }
      pause?.cancel()
      pause = Task { [weak self] in
        if (try? await Task.sleep(for: .milliseconds(250))) != nil { self?.comeToRest() }
      }
    }

    private func comeToRest() {
      let places: [Double] =
        switch scrolling?.behavior {
        case .paging: Array(stride(from: 0, to: end, by: max(page, 1)))
        case .viewAligned: stops.filter { $0 > 0 && $0 < end }
        case nil: []
        }
      // It goes on in the direction of the last movement, since one click of a wheel is short.
      let all: [Double] = places.isEmpty ? [] : [0] + places + [end]
      go(to: (value > rest ? all.first { $0 >= value - 1 } : all.last { $0 <= value + 1 }) ?? value)

      guard let input: Input<AnyHashable?> = scrolling?.position?.id,
        let id: AnyHashable = zip(targets, stops).min(by: { abs($0.1 - rest) < abs($1.1 - rest) })?
          .0.scrollID,
        exchange(&agreed, with: id) != id
      else { return }
      Renderer.act { input.set(id) }
    }
  }
#endif
