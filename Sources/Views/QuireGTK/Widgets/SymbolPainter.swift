#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Draws a symbol in a widget's text colour.
  @MainActor
  struct SymbolPainter {
    private struct Sized: Hashable {
      let symbol: Symbol
      let pixels: Int32
    }

    private static var drawings: [String: SymbolDrawing] = [:]
    private static var pictures: [Sized: Object] = [:]
    private static let mostPictures: Int = 1000

    private let context: OpaquePointer?
    private let widget: Object

    init(_ context: OpaquePointer?, for widget: Object) {
      (self.context, self.widget) = (context, widget)
    }

    static func drawing(of name: String) -> SymbolDrawing {
      let drawing: SymbolDrawing =
        drawings[name] ?? SymbolDrawing(name) { $0.isCharacter || $0.file != nil }
      drawings[name] = drawing
      return drawing
    }

    func paint(_ name: String, in size: CGSize) {
      let side: CGFloat = min(size.width, size.height)
      cairo_translate(
        context, ((size.width - side) / 2).rounded(), ((size.height - side) / 2).rounded())
      cairo_push_group(context)
      paint(Self.drawing(of: name), side: side)
      let mask: OpaquePointer = cairo_pop_group(context)
      var color: GdkRGBA = GdkRGBA()
      gtk_style_context_get_color(gtk_widget_get_style_context(widget()), &color)
      gdk_cairo_set_source_rgba(context, &color)
      cairo_mask(context, mask)
      cairo_pattern_destroy(mask)
    }

    private func paint(_ drawing: SymbolDrawing, side: CGFloat) {
      let line: CGFloat = max(1, side / 15)
      cairo_set_line_width(context, line)
      cairo_set_line_cap(context, CAIRO_LINE_CAP_ROUND)
      if let enclosure: SymbolDrawing.Enclosure = drawing.enclosure {
        outline(side: side, inset: line / 2, radius: enclosure == .circle ? side / 2 : side / 6)
        if drawing.isFilled { cairo_fill_preserve(context) }
        cairo_stroke(context)
        // Twice, since small lines come out faint.
        for _ in 0..<2 {
          erasing(drawing.isFilled) { paint(drawing.glyph, side: side * 0.6, at: side * 0.2) }
        }
      } else {
        if drawing.isFilled {
          outline(side: side, inset: 0, radius: side / 4)
          cairo_set_source_rgba(context, 0, 0, 0, 0.35)
          cairo_fill(context)
        }
        paint(drawing.glyph, side: side, at: 0)
      }
      cairo_set_source_rgb(context, 0, 0, 0)
      for width in drawing.isSlashed ? [line * 3.5, line * 1.2] : [] {
        cairo_set_line_width(context, width)
        cairo_move_to(context, line, line)
        cairo_line_to(context, side - line, side - line)
        erasing(width > line * 2) { cairo_stroke(context) }
      }
      guard let badge: String = drawing.badge else { return }
      cairo_arc(context, side * 0.72, side * 0.72, side * 0.35, 0, 2 * .pi)
      erasing(true) { cairo_fill(context) }
      cairo_translate(context, side * 0.44, side * 0.44)
      paint(Self.drawing(of: badge), side: side * 0.56)
    }

    private func paint(_ symbol: Symbol, side: CGFloat, at origin: CGFloat) {
      cairo_save(context)
      defer { cairo_restore(context) }
      cairo_translate(context, origin, origin)
      if case .character(let text) = symbol { return write(text, side: side) }
      let pixels: Int32 = max(
        1, min((side * CGFloat(gtk_widget_get_scale_factor(widget()))).pixels, 2048))
      guard let picture: Object = Self.picture(Sized(symbol: symbol, pixels: pixels)) else {
        return
      }
      cairo_scale(context, side / CGFloat(pixels), side / CGFloat(pixels))
      gdk_cairo_set_source_pixbuf(context, picture(), 0, 0)
      cairo_paint(context)
    }

    private func write(_ text: String, side: CGFloat) {
      let layout: Object = Object(gtk_widget_create_pango_layout(widget(), nil))
      pango_layout_set_markup(layout(), "<span font=\"100px\">\(text.escaped)</span>", -1)
      var ink: PangoRectangle = PangoRectangle()
      pango_layout_get_pixel_extents(layout(), &ink, nil)
      let scale: CGFloat = side * 0.9 / CGFloat(max(ink.width, ink.height, 1))
      cairo_translate(context, side / 2, side / 2)
      cairo_scale(context, scale, scale)
      cairo_move_to(
        context, -Double(ink.x) - Double(ink.width) / 2, -Double(ink.y) - Double(ink.height) / 2)
      cairo_set_source_rgb(context, 0, 0, 0)
      pango_cairo_layout_path(context, layout())
      cairo_fill(context)
    }

    private func outline(side: CGFloat, inset: CGFloat, radius: CGFloat) {
      let (near, far, radius): (CGFloat, CGFloat, CGFloat) = (radius, side - radius, radius - inset)
      cairo_new_sub_path(context)
      for (quarter, (x, y)) in [(far, far), (near, far), (near, near), (far, near)].enumerated() {
        cairo_arc(context, x, y, radius, Double(quarter) * .pi / 2, Double(quarter + 1) * .pi / 2)
      }
      cairo_close_path(context)
    }

    private func erasing(_ erases: Bool, _ draw: () -> Void) {
      cairo_set_operator(context, erases ? CAIRO_OPERATOR_DEST_OUT : CAIRO_OPERATOR_OVER)
      draw()
      cairo_set_operator(context, CAIRO_OPERATOR_OVER)
    }

    private static func picture(_ key: Sized) -> Object? {
      if let known: Object = pictures[key] { return known }
      if pictures.count > mostPictures { pictures = [:] }
      guard let file: Object = key.symbol.file,
        let stream = g_file_read(file(), nil, nil).map({ Object($0) })
      else { return nil }
      pictures[key] = gdk_pixbuf_new_from_stream_at_scale(
        stream(), key.pixels, key.pixels, 1, nil, nil
      ).map { Object($0) }
      return pictures[key]
    }
  }

  extension Symbol {
    fileprivate var isCharacter: Bool { if case .character = self { true } else { false } }

    @MainActor fileprivate var file: Object? {
      switch self {
      case .bootstrap(let name):
        let folders: [String] =
          [String(cString: g_get_user_data_dir())]
          + sequence(first: g_get_system_data_dirs()) { $0 + 1 }
          .prefix { $0.pointee != nil }.compactMap { $0.pointee.map { String(cString: $0) } }
        return folders.map { "\($0)/bootstrap-icons/svg/\(name).svg" }
          .first { !name.contains("/") && FileManager.default.fileExists(atPath: $0) }.map {
            Object(g_file_new_for_path($0))
          }
      case .icon(let name):
        let theme: OpaquePointer = gtk_icon_theme_get_for_display(gdk_display_get_default())
        guard gtk_icon_theme_has_icon(theme, name) != 0 else { return nil }
        let icon: Object = Object(
          gtk_icon_theme_lookup_icon(
            theme, name, nil, 128, 1, GTK_TEXT_DIR_NONE, GtkIconLookupFlags(rawValue: 0)))
        return gtk_icon_paintable_get_file(icon()).map { Object($0) }
      case .character:
        return nil
      }
    }
  }
#endif
