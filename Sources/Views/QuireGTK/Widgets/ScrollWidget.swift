#if GTK
  import QuireCAdwaita
  import QuireViews

  final class ScrollWidget: Widget {
    private let scroller: Object = .scroller()
    private lazy var header: PinnedHeader = PinnedHeader(over: scroller, content: content.widget)
    private let content: Layers = Layers()
    private lazy var children: Children = Children(of: content.widget)
    private lazy var positioners: [ScrollPositioner] = Axis.allCases.map {
      ScrollPositioner(of: scroller, content: content.widget, along: $0)
    }

    var root: Object { header.layers.widget }

    init() {
      let viewport: Object = Object(gtk_viewport_new(nil, nil))
      gtk_scrollable_set_hscroll_policy(viewport(), GTK_SCROLL_NATURAL)
      gtk_scrollable_set_vscroll_policy(viewport(), GTK_SCROLL_NATURAL)
      gtk_viewport_set_scroll_to_focus(viewport(), 1)
      gtk_viewport_set_child(viewport(), content.widget())
      gtk_scrolled_window_set_child(scroller(), viewport())
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .scroll(let axes) = element.kind else { return }
      scroller.setScrolling(axes, environment: element.environment)
      gtk_scrollable_set_hscroll_policy(
        OpaquePointer(gtk_scrolled_window_get_child(scroller())),
        axes.contains(.horizontal) ? GTK_SCROLL_NATURAL : GTK_SCROLL_MINIMUM)
      let overflow: GtkOverflow =
        element.environment.styling.scrolling.clips ? GTK_OVERFLOW_HIDDEN : GTK_OVERFLOW_VISIBLE
      for widget in [scroller(), gtk_scrolled_window_get_child(scroller())] as [WidgetPointer] {
        gtk_widget_set_overflow(widget, overflow)
      }
      gtk_scrolled_window_set_propagate_natural_height(scroller(), 1)
      let anchor: UnitPoint = element.environment.styling.scrolling.defaultAnchor ?? .topLeading
      content.layout.alignment =
        axes == .horizontal
        ? [0.5: .center, 1: .trailing][anchor.x] ?? .leading
        : [0.5: .center, 1: .bottom][anchor.y] ?? .top
      children.show(element.children, in: surroundings)
      for positioner in positioners where axes.contains(positioner.axis.set) {
        positioner.update(element)
      }
      // A divider or a shape would take any height too, but is not what a strip should grow for.
      let parts: [Element] = element.children.flatMap(\.descendants)
      let wantsHeight: Bool = parts.contains(where: \.wantsAllHeight)
      header.axis =
        parts.contains(where: \.isPinned) ? (axes == .horizontal ? .horizontal : .vertical) : nil
      scroller.expansion = axes.union(.horizontal).union(
        wantsHeight ? content.widget.expansion : [])
    }
  }

  extension Element {
    fileprivate var isPinned: Bool {
      wrappings.contains { if case .pinned = $0 { true } else { false } }
    }

    fileprivate var wantsAllHeight: Bool {
      switch kind {
      case .list, .scroll(.vertical), .scroll(.both), .measured: true
      default:
        wrappings.contains {
          if case .frame(_, let height, _) = $0 { height.maximum == .infinity } else { false }
        }
      }
    }
  }

  extension Object {
    /// A scrolled window for ``setScrolling(_:environment:)``.
    static func scroller() -> Object {
      let scroller: Object = Object(gtk_scrolled_window_new())
      scroller.addController(
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
        phase: GTK_PHASE_CAPTURE
      ).on("scroll") { [weak scroller] signal in
        signal.answer(handled: scroller.map { gtk_widget_has_css_class($0(), "still") } == 1)
      }
      return scroller
    }

    /// Scrolls the nearest scroll view to this widget, once it has been laid out.
    func scrollIntoView(anchor: UnitPoint?) {
      MainLoop.afterLayout(of: self) { [self] in
        guard
          let viewport = gtk_widget_get_ancestor(self(), gtk_viewport_get_type()).map(
            OpaquePointer.init)
        else { return }
        var box: graphene_rect_t = graphene_rect_t()
        guard gtk_widget_compute_bounds(self(), gtk_viewport_get_child(viewport), &box) != 0 else {
          return
        }
        for (adjustment, start, length, fraction) in [
          (
            gtk_scrollable_get_hadjustment(viewport), Double(box.origin.x), Double(box.size.width),
            anchor?.x
          ),
          (
            gtk_scrollable_get_vadjustment(viewport), Double(box.origin.y), Double(box.size.height),
            anchor?.y
          ),
        ] {
          if let fraction {
            gtk_adjustment_set_value(
              adjustment, start + (length - gtk_adjustment_get_page_size(adjustment)) * fraction)
          } else {
            gtk_adjustment_clamp_page(adjustment, start, start + length)
          }
        }
      }
    }

    func setScrolling(_ axes: Axis.Set, environment: EnvironmentValues) {
      let hasBars: Bool =
        environment.isScrollEnabled && environment.styling.scrollIndicators != .hidden
      let policy: GtkPolicyType = hasBars ? GTK_POLICY_AUTOMATIC : GTK_POLICY_EXTERNAL
      setClasses(["still": !environment.isScrollEnabled])
      gtk_scrolled_window_set_policy(
        self(), axes.contains(.horizontal) ? policy : GTK_POLICY_NEVER,
        axes.contains(.vertical) ? policy : GTK_POLICY_NEVER)
    }
  }
#endif
