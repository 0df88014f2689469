#if GTK
  import QuireCAdwaita
  import QuireViews

  /// One drawing area, under an empty widget for each caption that a screen reader can visit.
  final class DiagramWidget: Widget {
    private let area: Object = Object(gtk_drawing_area_new())
    private lazy var layers: Layers = Layers(children: [area])
    private var captions: [(widget: Object, text: String?)] = []

    var root: Object { layers.widget }

    init() {
      root.expansion = .both
      gtk_widget_set_can_target(root(), 0)
      quire_accessible_set_state(area(), GTK_ACCESSIBLE_STATE_HIDDEN, 1)
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .diagram(let diagram) = element.kind else { return }
      let drawings: [Drawing] = diagram.layers.map { $0.drawing(in: element.environment) }
      area.draw { _, context, _ in
        cairo_translate(context, Diagram.bleed, Diagram.bleed)
        for (layer, drawing) in zip(diagram.layers, drawings) {
          cairo_save(context)
          if let clip: CGRect = layer.clip {
            cairo_rectangle(context, clip.minX, clip.minY, clip.width, clip.height)
            cairo_clip(context)
          }
          if drawing.paint.spread != nil {
            cairo_translate(context, layer.frame.minX, layer.frame.minY)
          }
          drawing.draw(in: CGRect(origin: .zero, size: layer.frame.size), context)
          cairo_restore(context)
        }
      }
      show(diagram.captions)
    }

    private func show(_ new: [Diagram.Caption]) {
      while captions.count > new.count { gtk_widget_unparent(captions.removeLast().widget()) }
      while captions.count < new.count {
        let widget: Object = Layers(role: GTK_ACCESSIBLE_ROLE_IMG).widget
        gtk_widget_set_parent(widget(), root())
        captions.append((widget, nil))
      }
      for (index, caption) in new.enumerated()
      where exchange(&captions[index].text, with: caption.text) != caption.text {
        captions[index].widget.setAccessibleName(caption.text)
      }
      layers.arrange(by: DiagramArrangement(frames: new.map(\.frame)))
    }
  }

  extension Diagram.Layer {
    /// A gradient starts at the origin, so its figure is drawn relative to the layer's frame.
    fileprivate func drawing(in environment: EnvironmentValues) -> Drawing {
      let paint: _Paint = figure.style._paint(in: environment)
      return Drawing(figure: paint.spread == nil ? figure : figureInFrame, paint: paint)
    }
  }

  private struct DiagramArrangement: Arrangement {
    let frames: [CGRect]

    func measure(_ children: [WidgetPointer], along axis: Axis, across: CGFloat?) -> Request {
      (0, 0)
    }

    func allocate(_ children: [WidgetPointer], in size: CGSize) {
      let surface: CGRect = CGRect(origin: .zero, size: size)
        .insetBy(dx: -Diagram.bleed, dy: -Diagram.bleed)
      for (child, frame) in zip(children, [surface] + frames) { child.place(in: frame) }
    }
  }
#endif
