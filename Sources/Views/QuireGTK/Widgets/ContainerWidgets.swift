#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Stacks, labels, and groups that find themselves without a container.
  final class StackWidget: Widget {
    let root: Object = .box(.vertical)
    private lazy var children: Children = Children(of: root)

    func update(_ element: Element, in surroundings: Surroundings) {
      var (axis, alignment, spacing): (Axis, Alignment, CGFloat) = (.vertical, .leading, 2)
      var parts: [Element] = element.children
      switch element.kind {
      case .stack(let own, let ownAlignment, let ownSpacing):
        (axis, alignment, spacing) = (own ?? axis, ownAlignment, ownSpacing ?? 8)
      case .label:
        (axis, spacing) = (.horizontal, surroundings.isInRow ? 12 : 6)
        parts = element.labelParts(in: surroundings)
      case .section:
        let section: SectionParts = SectionParts(element)
        parts =
          [section.header].compactMap { $0 } + section.rows + [section.footer].compactMap { $0 }
        (axis, alignment, spacing) = (surroundings.axis ?? axis, .center, 8)
      default:
        break
      }
      gtk_orientable_set_orientation(root(), axis.orientation)
      gtk_box_set_spacing(root(), max(0, spacing.pixels))
      children.show(parts, in: surroundings.with(\.axis, axis))
      children.align(alignment)
    }
  }

  extension Element {
    /// The icon and the title of a label, or the one of them that is shown.
    func labelParts(in surroundings: Surroundings) -> [Element] {
      let isKnown: Bool = !children[0].descendants.contains {
        if case .image(let image) = $0.kind {
          image.source == .symbol && !SymbolPainter.drawing(of: image.name).isKnown
        } else {
          false
        }
      }
      return switch environment.styling.label {
      case .titleOnly: [children[1]]
      case .iconOnly: [children[isKnown ? 0 : 1]]
      case .automatic where surroundings.place == .toolbar: [children[isKnown ? 0 : 1]]
      default: children
      }
    }
  }

  /// A stack in which some view has a layout priority.
  final class RankedStackWidget: Widget {
    private let layers: Layers = Layers()
    private lazy var children: Children = Children(of: root)

    var root: Object { layers.widget }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .stack(let axis?, let alignment, let spacing) = element.kind else { return }
      children.show(element.children, in: surroundings.with(\.axis, axis))
      let priorities: [Double] = element.children.map { child in
        // A spacer takes only what no other view wants.
        if case .spacer = child.kind {
          child.layoutPriority ?? -.infinity
        } else {
          child.layoutPriority ?? 0
        }
      }
      layers.arrange(
        by: RankedStack(
          axis: axis, alignment: alignment, spacing: max(0, spacing ?? 8), priorities: priorities))
    }
  }

  /// Z-stacks, geometry readers and alternatives.
  final class LayersWidget: Widget {
    private let layers: Layers = Layers()
    private lazy var children: Children = Children(of: root)

    var root: Object { layers.widget }

    func update(_ element: Element, in surroundings: Surroundings) {
      func depth(_ element: Element) -> Double {
        element.decoration { if case .zIndex(let depth) = $0 { depth } else { nil } } ?? 0
      }
      children.show(
        element.children.sorted { depth($0) < depth($1) }, in: surroundings.with(\.axis, nil))
      switch element.kind {
      case .stack(_, let alignment, _):
        layers.layout.alignment = alignment
      case .alternatives(let axes):
        layers.arrange(by: FirstThatFits(axes: axes))
      case .measured(let report):
        layers.layout = LayerLayout(alignment: .topLeading, yieldingAxes: .both)
        layers.onResize = report
        root.expansion = .both
      default:
        break
      }
    }
  }

  final class ScrollWidget: Widget {
    let root: Object = .scroller()
    private let content: Layers = Layers()
    private lazy var children: Children = Children(of: content.widget)

    init() {
      let viewport: Object = Object(gtk_viewport_new(nil, nil))
      gtk_scrollable_set_hscroll_policy(viewport(), GTK_SCROLL_NATURAL)
      gtk_scrollable_set_vscroll_policy(viewport(), GTK_SCROLL_NATURAL)
      gtk_viewport_set_scroll_to_focus(viewport(), 1)
      gtk_viewport_set_child(viewport(), content.widget())
      gtk_scrolled_window_set_child(root(), viewport())
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .scroll(let axes) = element.kind else { return }
      root.setScrolling(axes, environment: element.environment)
      gtk_scrollable_set_hscroll_policy(
        OpaquePointer(gtk_scrolled_window_get_child(root())),
        axes.contains(.horizontal) ? GTK_SCROLL_NATURAL : GTK_SCROLL_MINIMUM)
      gtk_scrolled_window_set_propagate_natural_height(root(), 1)
      content.layout.alignment = axes == .horizontal ? .leading : .top
      children.show(element.children, in: surroundings)
      root.expansion = axes.union(.horizontal).union(content.widget.expansion)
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
