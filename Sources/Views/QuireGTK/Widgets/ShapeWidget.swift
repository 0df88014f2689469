#if GTK
  import QuireCAdwaita
  import QuireViews

  final class ShapeWidget: Widget {
    let root: Object = Object(gtk_drawing_area_new())

    private var style: InlineStyle = InlineStyle()

    init() {
      root.expansion = .both
      quire_accessible_set_state(root(), GTK_ACCESSIBLE_STATE_HIDDEN, 1)
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .shape(let figure) = element.kind else { return }
      // An outline laid over a control must let clicks through.
      gtk_widget_set_can_target(root(), (figure.stroke == nil).gboolean)
      let drawing: Drawing = Drawing(
        figure: figure, paint: figure.style._paint(in: element.environment))
      let shadows: [String] = drawing.paint.shadows.filter { !$0.isInner }.map {
        Color.shadowCSS($0.color, radius: $0.radius, offset: $0.offset, in: element.environment)
      }
      style.apply([shadows.isEmpty ? nil : "filter: \(shadows.joined(separator: " "))"], to: root)
      root.draw { _, context, size in drawing.draw(in: CGRect(origin: .zero, size: size), context) }
    }
  }

  extension Object {
    typealias Painter = @MainActor (_ widget: Object, _ context: OpaquePointer?, CGSize) -> Void

    /// Sets what a drawing area shows.
    func draw(_ painter: @escaping Painter) {
      gtk_drawing_area_set_draw_func(
        self(),
        { area, context, width, height, box in
          let painter: Painter = Boxed.value(at: box)
          nonisolated(unsafe) let (area, context): (gpointer?, OpaquePointer?) = (
            .init(area), context
          )
          MainActor.assumeIsolated {
            if let area {
              painter(
                Object(sharing: area), context, CGSize(width: Int(width), height: Int(height)))
            }
          }
        }, Boxed.retain(painter), { Boxed.release($0) })
    }
  }

  struct Drawing {
    let figure: Figure
    let paint: _Paint

    func draw(in frame: CGRect, _ context: OpaquePointer?) {
      let inset: CGFloat = min(
        (figure.stroke?.lineWidth ?? 0) / 2, frame.width / 2, frame.height / 2)
      for line in figure.path(frame.insetBy(dx: inset, dy: inset)).lines {
        cairo_new_sub_path(context)
        for point in line.points { cairo_line_to(context, point.x, point.y) }
        if line.isClosed { cairo_close_path(context) }
      }
      let pattern: OpaquePointer = pattern(in: frame)
      cairo_set_source(context, pattern)
      cairo_pattern_destroy(pattern)

      guard let stroke: StrokeStyle = figure.stroke else { return fill(context) }
      cairo_set_miter_limit(context, stroke.miterLimit)
      cairo_set_line_width(context, stroke.lineWidth)
      cairo_set_line_cap(
        context,
        [.round: CAIRO_LINE_CAP_ROUND, .square: CAIRO_LINE_CAP_SQUARE][stroke.lineCap]
          ?? CAIRO_LINE_CAP_BUTT)
      cairo_set_line_join(
        context,
        [.round: CAIRO_LINE_JOIN_ROUND, .bevel: CAIRO_LINE_JOIN_BEVEL][stroke.lineJoin]
          ?? CAIRO_LINE_JOIN_MITER)
      let dashes: [Double] = stroke.dash.filter { $0 > 0 }.map { Double($0) }
      cairo_set_dash(context, dashes, Int32(dashes.count), stroke.dashPhase)
      cairo_stroke(context)
    }

    private func fill(_ context: OpaquePointer?) {
      // Restoring a context keeps its path, which the next figure would then paint again.
      defer { cairo_new_path(context) }
      cairo_set_fill_rule(
        context, figure.fill.isEOFilled ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING)
      cairo_fill_preserve(context)
      cairo_clip_preserve(context)
      let outline: UnsafeMutablePointer<cairo_path_t> = cairo_copy_path(context)
      defer { cairo_path_destroy(outline) }
      // Cairo cannot blur, so an inner shadow is a few faint strokes of growing width.
      for shadow in paint.shadows where shadow.isInner {
        let color: Color.Resolved = shadow.color.light
        cairo_new_path(context)
        cairo_translate(context, shadow.offset.width, shadow.offset.height)
        cairo_append_path(context, outline)
        cairo_translate(context, -shadow.offset.width, -shadow.offset.height)
        cairo_set_source_rgba(
          context, Double(color.red), Double(color.green), Double(color.blue),
          Double(color.opacity) / 10)
        for step in 1...6 {
          cairo_set_line_width(context, max(shadow.radius, 1) * Double(step) * 0.6)
          cairo_stroke_preserve(context)
        }
      }
    }

    /// Cairo has no such gradient, so it is a fan of thin triangles.
    private func fan(around center: CGPoint, radius: CGFloat, from start: Angle, to end: Angle)
      -> OpaquePointer
    {
      let (mesh, count): (OpaquePointer, Int) = (cairo_pattern_create_mesh(), 180)
      for step in 0..<count {
        let angles: [Double] = [step, step + 1].map {
          start.radians + 2 * .pi * Double($0) / Double(count)
        }
        cairo_mesh_pattern_begin_patch(mesh)
        cairo_mesh_pattern_move_to(mesh, center.x, center.y)
        for angle in angles {
          cairo_mesh_pattern_line_to(
            mesh, center.x + cos(angle) * radius, center.y + sin(angle) * radius)
        }
        let color: Color.Resolved = paint.color(
          at: (angles[0] - start.radians) / (end.radians - start.radians))
        for corner: UInt32 in 0..<4 {
          cairo_mesh_pattern_set_corner_color_rgba(
            mesh, corner, Double(color.red), Double(color.green), Double(color.blue),
            Double(color.opacity))
        }
        cairo_mesh_pattern_end_patch(mesh)
      }
      return mesh
    }

    private func pattern(in frame: CGRect) -> OpaquePointer {
      let pattern: OpaquePointer
      switch paint.spread {
      case .linear(let start, let end):
        pattern = cairo_pattern_create_linear(
          start.x * frame.width, start.y * frame.height, end.x * frame.width, end.y * frame.height)
      case .radial(let center, let inner, let outer):
        let (x, y): (CGFloat, CGFloat) = (center.x * frame.width, center.y * frame.height)
        pattern = cairo_pattern_create_radial(x, y, inner, x, y, outer)
      case .angular(let center, let start, let end):
        let middle: CGPoint = CGPoint(x: center.x * frame.width, y: center.y * frame.height)
        return fan(around: middle, radius: hypot(frame.width, frame.height), from: start, to: end)
      case nil:
        pattern = cairo_pattern_create_linear(0, 0, 1, 0)
      }
      for (color, location) in paint.stops {
        cairo_pattern_add_color_stop_rgba(
          pattern, location, Double(color.red), Double(color.green), Double(color.blue),
          Double(color.opacity))
      }
      return pattern
    }
  }
#endif
