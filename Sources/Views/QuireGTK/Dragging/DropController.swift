#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Follows a drag across one window: marks where it would land, scrolls at the edges, and drops it.
  @MainActor
  final class DropController {
    /// How near to an edge scrolling starts.
    private static let edge: CGFloat = 48
    /// Points a second, at the very edge.
    private static let speed: CGFloat = 900

    private weak var window: Object?
    private var foreign: ForeignDrop?
    /// Nil unless a drag is over the window.
    private var pointer: CGPoint?
    private var landing: Landing?
    private var isScrolling: Bool = false

    init(window: Object) {
      self.window = window
      let actions: GdkDragAction = GdkDragAction(
        rawValue: GDK_ACTION_COPY.rawValue | GDK_ACTION_MOVE.rawValue)
      let target: Object = window.addController(gtk_drop_target_async_new(nil, actions))
      for name in ["drag-enter", "drag-motion"] {
        target.on(name) { [weak self] signal in
          guard let self else { return }
          follow(Object(sharing: signal.object(1)), to: signal.point(2))
          g_value_set_flags(signal.result, landing == nil ? 0 : action.rawValue)
        }
      }
      target.on("drag-leave") { [weak self] _ in self?.end() }
      target.on("drop") { [weak self] signal in
        self?.finish(Object(sharing: signal.object(1)), at: signal.point(2))
        signal.answer(handled: true)
      }
    }

    /// Another program would delete what it thinks has been moved.
    private var action: GdkDragAction { foreign == nil ? GDK_ACTION_MOVE : GDK_ACTION_COPY }

    private var drag: Drag? { foreign.map { Drag($0.items) } ?? Object.currentDrag }

    private func follow(_ drop: Object, to point: CGPoint) {
      if foreign == nil, gdk_drop_get_drag(drop()) == nil {
        foreign = ForeignDrop(drop) { [weak self] in
          guard let self, pointer != nil else { return }
          updateLanding()
          if landing != nil { gdk_drop_status(drop(), action, action) }
        }
      }
      pointer = point
      updateLanding()
      if !exchange(&isScrolling, with: true) { keepScrolling() }
    }

    private func finish(_ drop: Object, at point: CGPoint) {
      follow(drop, to: point)
      let (found, action): (Landing?, GdkDragAction) = (landing, action)
      Renderer.act { found?.perform() }
      end()
      // The other program serves its data only until it hears that the drop is over.
      Task.immediate {
        await Renderer.finishDrops()
        gdk_drop_finish(drop(), found == nil ? GdkDragAction(rawValue: 0) : action)
      }
    }

    private func end() {
      (pointer, foreign) = (nil, nil)
      updateLanding()
    }

    private var widgetsUnderPointer: [Object] {
      guard let window, let pointer,
        let top = gtk_widget_pick(window(), pointer.x, pointer.y, GTK_PICK_INSENSITIVE)
      else { return [] }
      return sequence(first: top, next: gtk_widget_get_parent).map { Object(sharing: $0) }
    }

    private func updateLanding() {
      var new: Landing?
      if let window, let pointer, let drag {
        new =
          widgetsUnderPointer.lazy.compactMap {
            $0.dropZone?(drag, window.convert(pointer, to: $0))
          }.first
      }
      let old: Landing? = exchange(&landing, with: new)
      guard old?.widget.raw != new?.widget.raw || old?.mark != new?.mark else { return }
      for (landing, isOn) in [(old, false), (new, true)] {
        guard let landing else { continue }
        (isOn ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(
          landing.widget(), landing.mark.rawValue)
        Renderer.act { landing.isTargeted(isOn) }
      }
    }

    private func keepScrolling() {
      Task { [weak self] in
        var last: ContinuousClock.Instant = .now
        while self?.pointer != nil {
          try? await Task.sleep(for: .milliseconds(30))
          self?.scroll(for: min(0.1, exchange(&last, with: .now).duration(to: .now) / .seconds(1)))
        }
        self?.isScrolling = false
      }
    }

    private func scroll(for seconds: Double) {
      guard let window, let pointer else { return }
      // The rows have been laid out since the last step.
      updateLanding()
      let scrollers: [Object] = widgetsUnderPointer.filter {
        $0.isScroller
          && gtk_widget_has_css_class($0(), "still") == 0
      }
      for scroller in scrollers {
        let (point, size): (CGPoint, CGSize) = (
          window.convert(pointer, to: scroller), scroller.size
        )
        for (adjustment, place, length) in [
          (gtk_scrolled_window_get_hadjustment(scroller()), point.x, size.width),
          (gtk_scrolled_window_get_vadjustment(scroller()), point.y, size.height),
        ] {
          let edge: CGFloat = min(Self.edge, length / 4)
          let push: CGFloat = (max(0, place - length + edge) - max(0, edge - place)) / edge
          guard abs(push) > 0 else { continue }
          gtk_adjustment_set_value(
            adjustment, gtk_adjustment_get_value(adjustment) + push * Self.speed * seconds)
        }
      }
    }
  }
#endif
