#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A way to draw layers other than one over the other.
  enum Compositing: Equatable {
    /// The first child shows only as far as the second is opaque.
    case mask
    /// The widget is blended with its earlier siblings.
    case blend(BlendMode)
    case multiply(Color.Resolved)
  }

  extension WidgetPointer {
    func drawChildren(in snapshot: OpaquePointer?) {
      let children: [Self] = children
      if compositing == .mask, children.count == 2 {
        // GTK has masks of its own only from 4.10.
        return paint(children, with: [CAIRO_OPERATOR_OVER, CAIRO_OPERATOR_DEST_IN], in: snapshot)
      }
      if children.count > 1, children.contains(where: { $0.blendMode != nil }) {
        return paint(
          children, with: children.map { $0.blendMode?.cairo ?? CAIRO_OPERATOR_OVER }, in: snapshot)
      }
      guard case .multiply(let color) = compositing else {
        for child in children { gtk_widget_snapshot_child(self, child, snapshot) }
        return
      }
      var (matrix, offset): (graphene_matrix_t, graphene_vec4_t) = (
        graphene_matrix_t(), graphene_vec4_t()
      )
      graphene_matrix_init_from_float(
        &matrix,
        [color.red, 0, 0, 0, 0, color.green, 0, 0, 0, 0, color.blue, 0, 0, 0, 0, color.opacity])
      gtk_snapshot_push_color_matrix(snapshot, &matrix, &offset)
      for child in children { gtk_widget_snapshot_child(self, child, snapshot) }
      gtk_snapshot_pop(snapshot)
    }

    /// Its own, or that of the one view inside it.
    private var blendMode: BlendMode? {
      if case .blend(let mode) = compositing { return mode }
      guard isLayers, let only = gtk_widget_get_first_child(self),
        only == gtk_widget_get_last_child(self)
      else { return nil }
      return only.blendMode
    }

    private func paint(
      _ children: [Self], with operators: [cairo_operator_t], in snapshot: OpaquePointer?
    ) {
      let nodes: [OpaquePointer?] = children.map {
        let part: OpaquePointer = gtk_snapshot_new()
        gtk_widget_snapshot_child(self, $0, part)
        return gtk_snapshot_free_to_node(part)
      }
      var bounds: graphene_rect_t = graphene_rect_t()
      for case let node? in nodes {
        var (own, earlier): (graphene_rect_t, graphene_rect_t) = (graphene_rect_t(), bounds)
        gsk_render_node_get_bounds(node, &own)
        graphene_rect_union(&own, &earlier, &bounds)
      }
      let context: OpaquePointer = gtk_snapshot_append_cairo(snapshot, &bounds)
      defer { cairo_destroy(context) }
      cairo_push_group(context)
      for (node, blending) in zip(nodes, operators) {
        cairo_push_group(context)
        cairo_set_operator(context, CAIRO_OPERATOR_OVER)
        if let node {
          gsk_render_node_draw(node, context)
          gsk_render_node_unref(node)
        }
        cairo_pop_group_to_source(context)
        cairo_set_operator(context, blending)
        cairo_paint(context)
      }
      cairo_pop_group_to_source(context)
      cairo_paint(context)
    }
  }

  extension BlendMode {
    fileprivate var cairo: cairo_operator_t {
      switch self {
      case .normal: CAIRO_OPERATOR_OVER
      case .multiply: CAIRO_OPERATOR_MULTIPLY
      case .screen: CAIRO_OPERATOR_SCREEN
      case .overlay: CAIRO_OPERATOR_OVERLAY
      case .darken: CAIRO_OPERATOR_DARKEN
      case .lighten: CAIRO_OPERATOR_LIGHTEN
      case .colorDodge: CAIRO_OPERATOR_COLOR_DODGE
      case .colorBurn: CAIRO_OPERATOR_COLOR_BURN
      case .softLight: CAIRO_OPERATOR_SOFT_LIGHT
      case .hardLight: CAIRO_OPERATOR_HARD_LIGHT
      case .difference: CAIRO_OPERATOR_DIFFERENCE
      case .exclusion: CAIRO_OPERATOR_EXCLUSION
      case .hue: CAIRO_OPERATOR_HSL_HUE
      case .saturation: CAIRO_OPERATOR_HSL_SATURATION
      case .color: CAIRO_OPERATOR_HSL_COLOR
      case .luminosity: CAIRO_OPERATOR_HSL_LUMINOSITY
      case .sourceAtop: CAIRO_OPERATOR_ATOP
      case .destinationOver: CAIRO_OPERATOR_DEST_OVER
      case .destinationOut: CAIRO_OPERATOR_DEST_OUT
      case .plusLighter: CAIRO_OPERATOR_ADD
      }
    }
  }
#endif
