#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Gestures that last. Each asks for its present form whenever it moves, and gets nil while it is disabled.
  extension Object {
    func followDrags(_ current: @escaping @MainActor () -> DragGesture?) {
      let drag: Object = addController(gtk_gesture_drag_new())
      // The view may move with the pointer, so distances are taken in the window.
      func place(_ signal: Signal) -> CGPoint {
        var (x, y): (Double, Double) = (0, 0)
        if let event = gtk_event_controller_get_current_event(OpaquePointer(signal.object(0))) {
          gdk_event_get_position(event, &x, &y)
        }
        return CGPoint(x: x, y: y)
      }
      var (start, origin): (CGPoint, CGPoint) = (.zero, .zero)
      var latest: (gesture: DragGesture, value: DragGesture.Value)?
      let follow: @MainActor (Signal) -> Void = { signal in
        guard let gesture: DragGesture = current() else { return }
        let distance: CGSize = CGSize(
          width: place(signal).x - origin.x, height: place(signal).y - origin.y)
        guard latest != nil || hypot(distance.width, distance.height) >= gesture.minimumDistance
        else { return }
        let value: DragGesture.Value = DragGesture.Value(
          startLocation: start, translation: distance)
        latest = (gesture, value)
        gesture.changed(value)
      }
      drag.onInput("drag-begin") { signal in
        (start, origin, latest) = (signal.point(1), place(signal), nil)
        follow(signal)
      }
      drag.onInput("drag-update", follow)
      drag.onInput("drag-end") { _ in
        if let (gesture, value) = latest.take() { (current() ?? gesture).ended(value) }
      }
    }

    /// GTK's own gesture waits a second at most.
    func followLongPresses(_ current: @escaping @MainActor () -> LongPress?) {
      let drag: Object = addController(gtk_gesture_drag_new(), phase: GTK_PHASE_CAPTURE)
      var held: (press: LongPress, timer: Task<Void, Never>)?
      let end: @MainActor () -> Void = {
        guard let (press, timer) = held.take() else { return }
        timer.cancel()
        press.pressing(false)
      }
      drag.onInput("drag-begin") { signal in
        guard let press: LongPress = current() else { return }
        let gesture: Object = Object(sharing: signal.object(0))
        let timer: Task<Void, Never> = Task {
          let seconds: Double =
            (0...3600).contains(press.duration) ? press.duration : press.duration > 0 ? 3600 : 0
          guard (try? await Task.sleep(for: .seconds(seconds))) != nil, !Task.isCancelled else {
            return
          }
          // The release is then no click.
          gtk_gesture_set_state(gesture(), GTK_EVENT_SEQUENCE_CLAIMED)
          Renderer.act {
            end()
            current()?.action()
          }
        }
        held = (press, timer)
        press.pressing(true)
      }
      drag.onInput("drag-update") { signal in
        if hypot(signal.double(1), signal.double(2)) > held?.press.distance ?? .infinity { end() }
      }
      for signal in ["end", "cancel"] { drag.onInput(signal) { _ in end() } }
    }

    /// A pinch on a touchpad or a screen, or one click of the wheel with Ctrl held.
    func followPinches(_ current: @escaping @MainActor () -> MagnifyGesture?) {
      let zoom: Object = addController(gtk_gesture_zoom_new())
      var latest: MagnifyGesture.Value?
      zoom.onInput("scale-changed") { signal in
        latest = MagnifyGesture.Value(magnification: signal.double(1))
        latest.map { current()?.changed($0) }
      }
      zoom.onInput("end") { _ in latest.take().map { current()?.ended($0) } }
      addController(gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL)).onInput(
        "scroll"
      ) { signal in
        let keys: GdkModifierType = gtk_event_controller_get_current_event_state(
          OpaquePointer(signal.object(0)))
        guard keys.rawValue & GDK_CONTROL_MASK.rawValue != 0,
          let gesture: MagnifyGesture = current()
        else { return }
        let value: MagnifyGesture.Value = MagnifyGesture.Value(
          magnification: pow(1.1, -signal.double(2)))
        gesture.changed(value)
        gesture.ended(value)
        signal.answer(handled: true)
      }
    }
  }
#endif
