#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A widget whose children lie one over the other, as a ``LayerLayout`` says.
  @MainActor
  final class Layers {
    /// What the widget's virtual functions need. The widget owns it, and may outlive this object.
    fileprivate final class State {
      var layout: LayerLayout = LayerLayout()
      var arrangement: (any Arrangement)?
      var isSolid: Bool = false
      var compositing: Compositing?
      var onResize: ((CGSize) -> Void)?
    }

    let widget: Object
    private let state: State = State()

    init(
      _ layout: LayerLayout = LayerLayout(), role: GtkAccessibleRole = GTK_ACCESSIBLE_ROLE_GROUP,
      children: [Object] = []
    ) {
      widget = Object(quire_widget_new(layersType, role))
      state.layout = layout
      g_object_set_qdata_full(widget(), stateKey, Unmanaged.passRetained(state).toOpaque()) {
        if let state = $0 { Unmanaged<State>.fromOpaque(state).release() }
      }
      for child in children { gtk_widget_set_parent(child(), widget()) }
    }

    var layout: LayerLayout {
      get { state.layout }
      set {
        if exchange(&state.layout, with: newValue) != newValue { gtk_widget_queue_resize(widget()) }
      }
    }

    /// Places the children in some other way than ``layout``.
    func arrange(by arrangement: some Arrangement) {
      state.arrangement = arrangement
      gtk_widget_queue_resize(widget())
    }

    /// Whether a click between the children lands on this widget, and not on what is behind it.
    var isSolid: Bool {
      get { state.isSolid }
      set { state.isSolid = newValue }
    }

    var compositing: Compositing? {
      get { state.compositing }
      set {
        guard exchange(&state.compositing, with: newValue) != newValue else { return }
        gtk_widget_queue_draw(widget())
      }
    }

    /// Called during layout, when widgets must not be changed.
    var onResize: ((CGSize) -> Void)? {
      get { state.onResize }
      set { state.onResize = newValue }
    }
  }

  private let stateKey: GQuark = g_quark_from_string("quire-layers")

  private let layersType: GType = g_type_register_static_simple(
    gtk_widget_get_type(), "QuireLayers", guint(MemoryLayout<GtkWidgetClass>.size),
    { type, _ in
      guard let type = type?.assumingMemoryBound(to: GtkWidgetClass.self) else { return }
      gtk_widget_class_set_css_name(type, "layers")
      type.pointee.get_request_mode = { _ in GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH }
      type.pointee.measure = { widget, orientation, across, minimum, natural, _, _ in
        guard let widget, let state: Layers.State = widget.state else { return }
        let request: LayerLayout.Request = (state.arrangement ?? state.layout).measure(
          widget.laidOutChildren,
          along: orientation == GTK_ORIENTATION_HORIZONTAL ? .horizontal : .vertical,
          across: across < 0 ? nil : CGFloat(across))
        minimum?.pointee = request.minimum.pixels
        natural?.pointee = request.natural.pixels
      }
      type.pointee.size_allocate = { widget, width, height, _ in
        guard let widget, let state: Layers.State = widget.state else { return }
        let size: CGSize = CGSize(width: CGFloat(width), height: CGFloat(height))
        (state.arrangement ?? state.layout).allocate(widget.laidOutChildren, in: size)
        for child in widget.children where child.isInstance(of: gtk_popover_get_type()) {
          gtk_popover_present(UnsafeMutablePointer(OpaquePointer(child)))
        }
        state.onResize?(size)
      }
      type.pointee.snapshot = { widget, snapshot in
        widget?.drawChildren(in: snapshot)
      }
      type.pointee.compute_expand = { widget, horizontal, vertical in
        let children: [WidgetPointer] = widget?.laidOutChildren ?? []
        horizontal?.pointee = children.contains { $0.expands(.horizontal) }.gboolean
        vertical?.pointee = children.contains { $0.expands(.vertical) }.gboolean
      }
      type.pointee.contains = { widget, x, y in
        let isInside: Bool =
          x >= 0 && y >= 0 && x < Double(gtk_widget_get_width(widget))
          && y < Double(gtk_widget_get_height(widget))
        return (isInside && widget?.state?.isSolid == true).gboolean
      }
      type.pointee.parent_class.dispose = { object in
        for child in UnsafeMutablePointer<GtkWidget>(OpaquePointer(object))?.children ?? [] {
          gtk_widget_unparent(child)
        }
        g_type_class_peek(gtk_widget_get_type()).assumingMemoryBound(to: GObjectClass.self).pointee
          .dispose(object)
      }
    }, guint(MemoryLayout<GtkWidget>.size), nil, GTypeFlags(rawValue: 0))

  extension WidgetPointer {
    fileprivate var state: Layers.State? {
      g_object_get_qdata(.init(OpaquePointer(self)), stateKey).map {
        Unmanaged<Layers.State>.fromOpaque($0).takeUnretainedValue()
      }
    }

    var compositing: Compositing? { state?.compositing }

    func place(in frame: CGRect) {
      // GTK wants every widget measured before it is placed.
      _ = request(along: .horizontal)
      var place: GtkAllocation = GtkAllocation(
        x: frame.minX.pixels, y: frame.minY.pixels, width: frame.width.pixels,
        height: frame.height.pixels)
      gtk_widget_size_allocate(self, &place, -1)
    }

    var isLayers: Bool { state != nil }

    var children: [Self] {
      gtk_widget_get_first_child(self).map {
        Array(sequence(first: $0, next: gtk_widget_get_next_sibling))
      } ?? []
    }

    fileprivate var laidOutChildren: [Self] {
      children.filter { gtk_widget_should_layout($0) != 0 }
    }

    func isInstance(of type: GType) -> Bool {
      g_type_check_instance_is_a(.init(OpaquePointer(self)), type) != 0
    }
  }
#endif
