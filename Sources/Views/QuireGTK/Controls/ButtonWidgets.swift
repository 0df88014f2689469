#if GTK
  import QuireCAdwaita
  import QuireViews

  /// The face of a button or a menu button: its label, and the classes that give its style.
  @MainActor
  private struct Face {
    let label: Children = Children(of: .box(.horizontal, spacing: 6))
    private var style: InlineStyle = InlineStyle()

    mutating func show(
      _ parts: [Element], of element: Element, on button: Object, in surroundings: Surroundings
    ) {
      let environment: EnvironmentValues = element.environment
      let isRow: Bool = surroundings.place == .wholeRow
      let place: Surroundings.Place =
        isRow ? .row : surroundings.place == .toolbar ? .toolbar : .button
      let inside: Surroundings = surroundings.with(\.place, place).with(\.axis, .horizontal).with(
        \.isInTarget, true)
      label.show(parts, in: inside)
      label.align(.center)
      label.parent.align(isRow ? .leading : .center)

      let isIcon: Bool = !parts.isEmpty && parts.allSatisfy { $0.showsIconOnly(in: inside) }
      let look: Look.Button = Self.look(
        of: element, parts: parts, isIcon: isIcon, in: surroundings)
      let isDestructive: Bool = element.action?.role == .destructive
      let isFilled: Bool = look == .borderedProminent
      let isColored: Bool =
        look == .link || look == .borderless && place != .toolbar
        || isRow && environment.styling.button == .automatic && element.action?.link == nil
      button.setClasses([
        "plain": look == .plain || look == .link, "flat": look == .borderless,
        "image-button": isIcon,
        "text-button": !isIcon, "suggested-action": isFilled && !isDestructive,
        "destructive-action": isDestructive && (isFilled || look == .bordered),
        "accent": isColored && !isDestructive, "error": isDestructive && isColored,
        "whole-row": isRow,
        "small": [.mini, .small].contains(environment.controlSize),
        "large": [.large, .extraLarge].contains(environment.controlSize),
      ])
      let tint: String? = environment.tintColor.map {
        "\(isFilled ? "background-color" : "color"): \($0.css)"
      }
      let outline: String? = environment.styling.buttonShape.cornerRadius.map {
        "border-radius: \(max(0, min($0.pixels, 999)))px"
      }
      style.apply(
        [isDestructive || look == .plain && !isColored ? nil : tint, outline], to: button)
      if isIcon, place == .toolbar {
        gtk_widget_set_tooltip_text(button(), element.spokenName.printable)
      }
    }

    private static func look(
      of element: Element, parts: [Element], isIcon: Bool, in surroundings: Surroundings
    ) -> Look.Button {
      guard element.environment.styling.button == .automatic else {
        return element.environment.styling.button
      }
      // A label that draws its own background needs no second one.
      let hasOwnLook: Bool = (parts.flatMap(\.descendants) + [element]).contains { part in
        if case .shape = part.kind {
          true
        } else {
          part.wrappings.contains { if case .background = $0 { true } else { false } }
        }
      }
      if surroundings.place == .wholeRow || hasOwnLook { return .plain }
      if surroundings.place == .toolbar, element.placement.isSuggested, !isIcon {
        return .borderedProminent
      }
      return isIcon ? .borderless : .bordered
    }
  }

  extension Element {
    fileprivate func showsIconOnly(in surroundings: Surroundings) -> Bool {
      switch kind {
      case .image: true
      case .label: labelParts(in: surroundings).allSatisfy { $0 === children[0] }
      default: false
      }
    }
  }

  /// Buttons, and toggles that look like them.
  final class ButtonWidget: Widget {
    let root: Object = Object(gtk_button_new())
    private var face: Face = Face()
    private var perform: @MainActor () -> Void = {}

    init() {
      gtk_button_set_child(root(), face.label.parent())
      root.onInput("clicked") { [weak self] _ in self?.perform() }
      // GTK lets a button take a click before the controls in its label can.
      let controllers: Object = Object(gtk_widget_observe_controllers(root()))
      for index in 0..<g_list_model_get_n_items(controllers()) {
        let controller: Object = Object(OpaquePointer(g_list_model_get_item(controllers(), index)))
        gtk_event_controller_set_propagation_phase(controller(), GTK_PHASE_BUBBLE)
      }
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      face.show(
        element.children.flatMap { element.action == nil ? $0.children : [$0] }, of: element,
        on: root, in: surroundings)
      if let action: ButtonAction = element.action {
        perform = {
          action.perform()
          if action.link != nil { surroundings.split?.advance() }
        }
      }
      if case .control(.toggle(let input)) = element.kind {
        perform = { input.set(!input.value) }
        input.value
          ? gtk_widget_set_state_flags(root(), GTK_STATE_FLAG_CHECKED, 0)
          : gtk_widget_unset_state_flags(root(), GTK_STATE_FLAG_CHECKED)
        quire_accessible_set_state(root(), GTK_ACCESSIBLE_STATE_PRESSED, input.value.gboolean)
      }
      // The row takes the keyboard for a button that fills it.
      gtk_widget_set_focusable(root(), (surroundings.place != .wholeRow).gboolean)
      if surroundings.place == .wholeRow { root.expansion = .horizontal }
    }
  }

  final class MenuWidget: Widget {
    private lazy var button: MenuButton = MenuButton { [weak self] in self?.element?.menuItems ?? []
    }
    private var face: Face = Face()
    private var element: Element?

    var root: Object { button.widget }

    init() { gtk_menu_button_set_child(root(), face.label.parent()) }

    func update(_ element: Element, in surroundings: Surroundings) {
      self.element = element
      gtk_menu_button_set_always_show_arrow(
        root(), element.environment.styling.showsMenuArrow.gboolean)
      face.show(element.children[0].children, of: element, on: root, in: surroundings)
    }
  }
#endif
