#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Conveniences for objects that are widgets.
  extension Object {
    static func box(
      _ axis: Axis, spacing: Int32 = 0, _ children: [Object] = [], style: String? = nil
    ) -> Object {
      let box: Object = Object(gtk_box_new(axis.orientation, spacing))
      for child in children { gtk_box_append(box(), child()) }
      if let style { gtk_widget_add_css_class(box(), style) }
      return box
    }

    static func iconButton(_ icon: String, name: String) -> Object {
      let button: Object = Object(gtk_button_new_from_icon_name(icon))
      button.setAccessibleName(name)
      gtk_widget_set_tooltip_text(button(), name)
      return button
    }

    var isVisible: Bool {
      get { gtk_widget_get_visible(self()) != 0 }
      set { gtk_widget_set_visible(self(), newValue.gboolean) }
    }

    var isSensitive: Bool {
      get { gtk_widget_get_sensitive(self()) != 0 }
      set { gtk_widget_set_sensitive(self(), newValue.gboolean) }
    }

    /// The directions in which the widget takes spare room.
    var expansion: Axis.Set {
      get {
        Axis.allCases.reduce(into: []) {
          if gtk_widget_compute_expand(self(), $1.orientation) != 0 { $0.insert($1.set) }
        }
      }
      set {
        gtk_widget_set_hexpand(self(), newValue.contains(.horizontal).gboolean)
        gtk_widget_set_vexpand(self(), newValue.contains(.vertical).gboolean)
      }
    }

    /// The widget that has the focus, if it is this one or inside it.
    var focusWithin: Object? {
      guard let focus = gtk_widget_get_root(self()).flatMap(gtk_root_get_focus),
        focus == self() || gtk_widget_is_ancestor(focus, self()) != 0
      else { return nil }
      return Object(sharing: focus)
    }

    var hasFocusWithin: Bool { focusWithin != nil }

    /// The widget inside this one that CSS knows by a name.
    func part(named name: String) -> Object? {
      firstPart { String(cString: gtk_widget_get_css_name($0)) == name }
    }

    /// The first widget inside this one that passes a test.
    func firstPart(where test: (WidgetPointer) -> Bool) -> Object? {
      for child in (self() as WidgetPointer).children {
        let part: Object = Object(sharing: child)
        if let found: Object = test(child) ? part : part.firstPart(where: test) { return found }
      }
      return nil
    }

    /// Fills the directions in which the widget expands, and keeps to `alignment` in the others.
    func align(_ alignment: Alignment) {
      let expansion: Axis.Set = expansion
      gtk_widget_set_halign(
        self(),
        expansion.contains(.horizontal) ? GTK_ALIGN_FILL : alignment.horizontal.placement.align)
      gtk_widget_set_valign(
        self(), expansion.contains(.vertical) ? GTK_ALIGN_FILL : alignment.vertical.placement.align)
    }

    func setClasses(_ classes: KeyValuePairs<String, Bool>) {
      for (name, isOn) in classes {
        isOn ? gtk_widget_add_css_class(self(), name) : gtk_widget_remove_css_class(self(), name)
      }
    }

    func setAccessibleName(_ name: String) {
      quire_accessible_set_text(self(), GTK_ACCESSIBLE_PROPERTY_LABEL, name.printable)
    }

    /// Hands the widget a new event controller, and returns it.
    func addController(_ new: OpaquePointer, phase: GtkPropagationPhase = GTK_PHASE_BUBBLE)
      -> Object
    {
      let controller: Object = Object(sharing: UnsafeMutableRawPointer(new))
      gtk_event_controller_set_propagation_phase(new, phase)
      gtk_widget_add_controller(self(), new)
      return controller
    }

    /// Calls `handler` with the place of each secondary click.
    func onSecondaryClick(_ handler: @escaping @MainActor (CGPoint) -> Bool) {
      let click: Object = addController(gtk_gesture_click_new())
      gtk_gesture_single_set_button(click(), guint(GDK_BUTTON_SECONDARY))
      click.on("pressed") { signal in
        if handler(signal.point(2)) { signal.claimGesture() }
      }
    }

    /// Calls `handler` with each key that is pressed, until it takes one.
    func onKey(
      phase: GtkPropagationPhase = GTK_PHASE_BUBBLE,
      _ handler: @escaping @MainActor (KeyboardShortcut) -> Bool
    ) {
      addController(gtk_event_controller_key_new(), phase: phase).onInput("key-pressed") { signal in
        let event: OpaquePointer? = gtk_event_controller_get_current_event(
          OpaquePointer(signal.object(0)))
        signal.answer(
          handled: event.map(KeyboardShortcut.meanings)?.contains(where: handler) == true)
      }
    }
  }

  extension Axis {
    var orientation: GtkOrientation {
      self == .horizontal ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL
    }

    var set: Axis.Set { self == .horizontal ? .horizontal : .vertical }
  }

  extension Axis.Set {
    static let both: Axis.Set = [.horizontal, .vertical]
  }

  extension Placement {
    var align: GtkAlign {
      switch self {
      case .start: GTK_ALIGN_START
      case .center: GTK_ALIGN_CENTER
      case .end: GTK_ALIGN_END
      }
    }
  }
#endif
