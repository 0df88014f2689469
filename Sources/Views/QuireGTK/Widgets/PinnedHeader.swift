#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Shows a picture of the last pinned header that has scrolled away, at the edge of a scroll view.
  @MainActor
  final class PinnedHeader {
    let layers: Layers
    /// Nil if there are no such headers.
    var axis: Axis? {
      didSet { if axis != nil, !exchange(&isFollowing, with: true) { follow() } }
    }

    private let content: Object
    private let picture: Object = Object(gtk_picture_new())
    private let paintable: Object = Object(OpaquePointer(gtk_widget_paintable_new(nil)))
    private var isFollowing: Bool = false
    private var frame: CGRect?

    init(over scroller: Object, content: Object) {
      self.content = content
      layers = Layers(LayerLayout(sizingChild: 0), children: [scroller])
    }

    private func follow() {
      gtk_picture_set_paintable(picture(), paintable())
      gtk_widget_set_can_target(picture(), 0)
      gtk_widget_set_overflow(layers.widget(), GTK_OVERFLOW_HIDDEN)
      quire_accessible_set_state(picture(), GTK_ACCESSIBLE_STATE_HIDDEN, 1)
      picture.setClasses(["background": true])
      picture.isVisible = false
      gtk_widget_set_parent(picture(), layers.widget())
      layers.widget.afterEachFrame { [weak self] in self?.place() }
    }

    private func headers(in widget: WidgetPointer) -> [Object] {
      gtk_widget_has_css_class(widget, "pinned") != 0
        ? [Object(sharing: widget)] : widget.children.flatMap(headers)
    }

    private func place() {
      let along: WritableKeyPath<CGPoint, CGFloat> = axis == .horizontal ? \.x : \.y
      let all: [(widget: Object, origin: CGPoint)] = headers(in: content()).map {
        ($0, $0.convert(.zero, to: layers.widget))
      }
      let index: Int? = axis == nil ? nil : all.lastIndex { $0.origin[keyPath: along] < 0 }
      let new: CGRect? = index.map { index in
        var (origin, size): (CGPoint, CGSize) = (all[index].origin, all[index].widget.size)
        // The next header pushes it out.
        let next: CGFloat = all.dropFirst(index + 1).first?.origin[keyPath: along] ?? .infinity
        origin[keyPath: along] = min(0, next - (axis == .horizontal ? size.width : size.height))
        return CGRect(origin: origin, size: size)
      }
      gtk_widget_paintable_set_widget(paintable(), index.map { all[$0].widget() })
      guard exchange(&frame, with: new) != new else { return }
      picture.isVisible = new != nil
      layers.arrange(by: Pinning(frame: new ?? .zero))
    }
  }

  private struct Pinning: Arrangement {
    let frame: CGRect

    func measure(_ children: [WidgetPointer], along axis: Axis, across: CGFloat?) -> Request {
      children[0].request(along: axis, across: across)
    }

    func allocate(_ children: [WidgetPointer], in size: CGSize) {
      for (child, frame) in zip(children, [CGRect(origin: .zero, size: size), frame]) {
        child.place(in: frame)
      }
    }
  }
#endif
