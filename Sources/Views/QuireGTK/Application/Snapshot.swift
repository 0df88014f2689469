#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Draws views in a window that is never shown.
  @MainActor
  enum Snapshot {
    /// More pixels than this on a side is more than Cairo takes.
    private static let sideLimit: CGFloat = 32_767
    private static let window: Object = Object(sharing: gtk_window_new())

    static func png(of view: DetachedView, in proposal: ProposedViewSize, scale: CGFloat) -> Data? {
      let holder: Object = Layers(LayerLayout(sizingChild: 0)).widget
      let children: Children = Children(of: holder)
      gtk_window_set_child(window(), holder())
      gtk_widget_realize(window())

      var size: CGSize = .zero
      // The second pass is for views that have been told their size in the first.
      for _ in 0..<2 {
        Renderer.updating { children.show(view.elements, in: Surroundings()) }
        gtk_widget_map(holder())
        size = self.size(of: holder(), expansion: children.mounts[0].root.expansion, in: proposal)
        gtk_widget_allocate(holder(), size.width.pixels, size.height.pixels, -1, nil)
      }
      defer { gtk_window_set_child(window(), nil) }
      let pixels: CGSize = CGSize(width: size.width * scale, height: size.height * scale)
      guard [pixels.width, pixels.height].allSatisfy((1...sideLimit).contains) else { return nil }

      let snapshot: OpaquePointer = gtk_snapshot_new()
      gtk_widget_snapshot_child(window(), holder(), snapshot)
      let surface: OpaquePointer = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, pixels.width.pixels, pixels.height.pixels)
      defer { cairo_surface_destroy(surface) }
      cairo_surface_set_device_scale(surface, scale, scale)
      if let drawing: OpaquePointer = gtk_snapshot_free_to_node(snapshot) {
        let context: OpaquePointer = cairo_create(surface)
        gsk_render_node_draw(drawing, context)
        cairo_destroy(context)
        gsk_render_node_unref(drawing)
      }
      return Pixbuf(
        taking: gdk_pixbuf_get_from_surface(
          surface, 0, 0, pixels.width.pixels, pixels.height.pixels))?.encoded()
    }

    private static func size(
      of widget: WidgetPointer, expansion: Axis.Set, in proposal: ProposedViewSize
    ) -> CGSize {
      func length(_ axis: Axis, offered: CGFloat?, across: CGFloat?) -> CGFloat {
        let request: Arrangement.Request = widget.request(along: axis, across: across)
        guard let offered, offered.isFinite else { return request.natural }
        return max(
          request.minimum, expansion.contains(axis.set) ? offered : min(offered, request.natural))
      }
      let width: CGFloat = length(.horizontal, offered: proposal.width, across: nil)
      return CGSize(
        width: width, height: length(.vertical, offered: proposal.height, across: width))
    }
  }
#endif
