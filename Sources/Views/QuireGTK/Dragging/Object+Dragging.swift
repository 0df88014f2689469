#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Where a drop would land.
  @MainActor
  struct Landing {
    enum Mark: String {
      case inside = "drop-inside"
      case before = "drop-before"
      case after = "drop-after"
    }

    /// The widget that shows the mark.
    let widget: Object
    let mark: Mark
    var isTargeted: (Bool) -> Void = { _ in }
    let perform: @MainActor () -> Void
  }

  extension Object {
    typealias DropZone = @MainActor (Drag, CGPoint) -> Landing?

    /// The drag that began in this program, while it lasts.
    private(set) static var currentDrag: Drag?
    private static let zoneKey: GQuark = g_quark_from_string("quire-drop-zone")

    /// What the widget does with a drag at a point. The window asks the widgets under the pointer, innermost first.
    var dropZone: DropZone? {
      get { g_object_get_qdata(self(), Self.zoneKey).map { Boxed.value(at: $0) } }
      set {
        g_object_set_qdata_full(self(), Self.zoneKey, newValue.map { Boxed.retain($0) }) {
          Boxed.release($0)
        }
      }
    }

    /// Lets a drag begin on the widget, if `begin` has one. A picture of the widget follows the pointer, unless there is a
    /// preview.
    func onDrag(
      phase: GtkPropagationPhase = GTK_PHASE_BUBBLE,
      _ begin: @escaping @MainActor () -> (drag: Drag, preview: Element?)?
    ) {
      let source: Object = addController(gtk_drag_source_new(), phase: phase)
      gtk_drag_source_set_actions(
        source(), GdkDragAction(rawValue: GDK_ACTION_COPY.rawValue | GDK_ACTION_MOVE.rawValue))
      var (prepared, preview, icon): (Drag?, Element?, Children?) = (nil, nil, nil)
      source.on("prepare") { [weak self] signal in
        guard self?.followsPointer(at: signal.point(1)) == false else { return }
        // A row has begun the drag of a view inside it.
        guard Self.currentDrag == nil, let begun = begin() else { return }
        (prepared, preview) = (begun.drag, begun.preview)
        g_value_take_object(signal.result, DragContent.provider(of: begun.drag.items))
      }
      source.on("drag-begin") { [weak self] signal in
        guard let self else { return }
        Self.currentDrag = exchange(&prepared, with: nil)
        let drag: OpaquePointer = OpaquePointer(signal.object(1))
        let box: Object = .box(.horizontal, spacing: 6, style: "drag-icon")
        if let preview {
          icon = Children(of: box)
          Renderer.updating { icon?.show([preview], in: Surroundings()) }
        } else {
          // The widget itself may be given another row to show while the list scrolls.
          let live: Object = Object(gtk_widget_paintable_new(self()))
          let picture: Object = Object(
            gtk_picture_new_for_paintable(Object(gdk_paintable_get_current_image(live()))()))
          gtk_picture_set_can_shrink(picture(), 0)
          gtk_box_append(box(), picture())
        }
        if let count: Int = Self.currentDrag?.count, count > 1 {
          let label: Object = Object(gtk_label_new("\(count)"))
          label.setClasses(["drag-count": true])
          label.align(.center)
          gtk_box_append(box(), label())
        }
        // Under the pointer it would hide the mark of where the drop lands.
        gdk_drag_set_hotspot(drag, -12, -12)
        gtk_drag_icon_set_child(OpaquePointer(gtk_drag_icon_get_for_drag(drag)), box())
      }
      source.on("drag-end") { _ in (Self.currentDrag, preview, icon) = (nil, nil, nil) }
    }

    /// Whether a control there has its own use for a sweep of the pointer, as a field has for selecting text.
    private func followsPointer(at point: CGPoint) -> Bool {
      guard let top = gtk_widget_pick(self(), point.x, point.y, GTK_PICK_DEFAULT) else {
        return false
      }
      let types: [GType] = [
        gtk_text_get_type(), gtk_text_view_get_type(), gtk_range_get_type(), gtk_switch_get_type(),
      ]
      return sequence(first: top, next: gtk_widget_get_parent).prefix { $0 != self() }.contains {
        types.contains(where: $0.isInstance)
      }
    }

    /// A point of this widget, as another one has it.
    func convert(_ point: CGPoint, to other: Object) -> CGPoint {
      var (x, y): (Double, Double) = (0, 0)
      gtk_widget_translate_coordinates(self(), other(), point.x, point.y, &x, &y)
      return CGPoint(x: x, y: y)
    }

    var size: CGSize {
      CGSize(
        width: CGFloat(gtk_widget_get_width(self())), height: CGFloat(gtk_widget_get_height(self()))
      )
    }
  }
#endif
