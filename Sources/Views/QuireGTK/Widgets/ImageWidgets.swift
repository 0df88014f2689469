#if GTK
  import QuireCAdwaita
  import QuireViews

  final class SymbolWidget: Widget {
    private let area: Object = Object(gtk_drawing_area_new())
    private lazy var layers: Layers = Layers(role: GTK_ACCESSIBLE_ROLE_IMG, children: [area])
    private var style: InlineStyle = InlineStyle()
    private var name: String?

    var root: Object { layers.widget }

    init() { quire_accessible_set_state(area(), GTK_ACCESSIBLE_STATE_HIDDEN, 1) }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .image(let image) = element.kind else { return }
      let environment: EnvironmentValues = element.environment
      if case let new = image.name + environment.styling.symbolSuffix,
        exchange(&name, with: new) != new
      {
        area.draw { widget, context, size in
          SymbolPainter(context, for: widget).paint(new, in: size)
        }
      }
      let scale: CGFloat = [.small: 0.8, .large: 1.3][environment.imageScale] ?? 1
      let size: CGFloat = max(1, (environment.typography.size ?? 16) * scale)
      let side: Extent =
        image.isResizable ? Extent(ideal: 24) : Extent(minimum: size, maximum: size)
      layers.layout = LayerLayout(width: side, height: side, sizingChild: 0)
      style.apply([environment.foregroundColor.map { "color: \($0.css)" }], to: root)
      root.expansion = image.isResizable ? .both : []
    }
  }

  final class PictureWidget: Widget {
    let control: Object = Object(gtk_picture_new())
    private let missing: Object = Object(gtk_image_new_from_icon_name("image-missing-symbolic"))
    private lazy var layers: Layers = Layers(children: [control, missing])
    private var shown: (source: Image.Source?, ink: Color.Resolved?)

    var root: Object { layers.widget }

    init() {
      gtk_picture_set_content_fit(control(), GTK_CONTENT_FIT_FILL)
      control.expansion = .both
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .image(let image) = element.kind else { return }
      let scale: CGFloat =
        switch image.source {
        case .file(_, let scale), .data(_, let scale): scale
        case .symbol: 1
        }
      let environment: EnvironmentValues = element.environment
      let ink: Color.Resolved? =
        image.isTemplate
        ? environment.foregroundColor ?? Color.primary.resolve(in: environment) : nil
      if exchange(&shown, with: (image.source, ink)) != (image.source, ink) {
        load(image.source, ink: ink)
      }
      let paintable: OpaquePointer? = gtk_picture_get_paintable(control())
      missing.isVisible = paintable == nil
      layers.layout = LayerLayout()
      if let paintable, !image.isResizable {
        let width: CGFloat = CGFloat(gdk_paintable_get_intrinsic_width(paintable)) / scale
        let height: CGFloat = CGFloat(gdk_paintable_get_intrinsic_height(paintable)) / scale
        layers.layout = LayerLayout(
          width: Extent(minimum: width, maximum: width),
          height: Extent(minimum: height, maximum: height))
      }
      root.expansion = image.isResizable && paintable != nil ? .both : []
    }

    /// - Parameter ink: The colour for every pixel, of which only the opacity is then kept.
    private func load(_ source: Image.Source, ink: Color.Resolved?) {
      // GTK draws an SVG file anew at each size.
      if case .file(let file, _) = source, ink == nil {
        return gtk_picture_set_filename(control(), file?.path)
      }
      guard let original = source.data.flatMap(Pixbuf.init) else {
        return gtk_picture_set_paintable(control(), nil)
      }
      guard let ink else { return gtk_picture_set_pixbuf(control(), original.pointer) }
      let copy: Object = Object(gdk_pixbuf_add_alpha(original.pointer, 0, 0, 0, 0))
      let pixels: UnsafeMutablePointer<UInt8> = gdk_pixbuf_get_pixels(copy())
      let channels: [UInt8] = [ink.red, ink.green, ink.blue].map { UInt8(ink.byte($0)) }
      for start in stride(from: 0, to: Int(gdk_pixbuf_get_byte_length(copy())), by: 4) {
        (pixels + start).update(from: channels, count: channels.count)
      }
      gtk_picture_set_pixbuf(control(), copy())
    }
  }
#endif
