#if GTK
  import QuireCAdwaita
  import QuireViews

  extension Object {
    private static let spaceKey: GQuark = g_quark_from_string("quire-coordinate-space")

    /// The name of the space that starts at this widget.
    var coordinateSpace: CoordinateSpace? {
      get {
        isScroller
          ? .scrollView : g_object_get_qdata(self(), Self.spaceKey).map { Boxed.value(at: $0) }
      }
      set {
        g_object_set_qdata_full(self(), Self.spaceKey, newValue.map { Boxed.retain($0) }) {
          Boxed.release($0)
        }
      }
    }

    var isScroller: Bool {
      (self() as WidgetPointer).isInstance(of: gtk_scrolled_window_get_type())
    }

    /// The nearest comes first.
    var ancestors: [Object] {
      sequence(first: self() as WidgetPointer, next: gtk_widget_get_parent).dropFirst().map {
        Object(sharing: $0)
      }
    }

    /// The widget's origin in each of the spaces around it.
    var origins: [CoordinateSpace: CGPoint] {
      let ancestors: [Object] = ancestors
      var origins: [CoordinateSpace: CGPoint] =
        ancestors.last.map { [.global: convert(.zero, to: $0)] } ?? [:]
      for ancestor in ancestors.reversed() {
        if let space: CoordinateSpace = ancestor.coordinateSpace {
          origins[space] = convert(.zero, to: ancestor)
        }
      }
      return origins
    }

    /// The room in the scroll view, list or page that the widget is in.
    var containerSize: CGSize? {
      ancestors.first { $0.isScroller || gtk_widget_has_css_class($0(), "page-body") != 0 }?.size
    }

    /// Calls `handler` after each frame in which the widget is on screen, and so may have moved.
    func afterEachFrame(_ handler: @escaping @MainActor () -> Void) {
      var isFollowing: Bool = false
      let follow: @MainActor () -> Void = { [weak self] in
        guard let self, !exchange(&isFollowing, with: true) else { return }
        Object(sharing: UnsafeMutableRawPointer(gtk_widget_get_frame_clock(self()))).on(
          "after-paint", owner: self
        ) { [weak self] _ in
          if let self, gtk_widget_get_mapped(self()) != 0 { handler() }
        }
      }
      if gtk_widget_get_realized(self()) != 0 { follow() } else { on("realize") { _ in follow() } }
    }
  }
#endif
