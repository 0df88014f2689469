#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A GTK menu made from menu items at the moment that it opens.
  @MainActor
  private struct MenuModel {
    let actions: Object = Object(g_simple_action_group_new())
    private var count: Int = 0
    /// GTK finds a submenu by its title, and calls the first page "main".
    private var submenuTitles: Set<String> = ["main"]

    /// Makes the menu, and puts its actions on `widget`.
    static func make(_ items: [MenuItem], on widget: Object) -> Object {
      var model: MenuModel = MenuModel()
      let menu: Object = model.menu(of: items)
      gtk_widget_insert_action_group(widget(), "menu", model.actions())
      return menu
    }

    private mutating func menu(of items: [MenuItem]) -> Object {
      let menu: Object = Object(g_menu_new())
      for item in items {
        let title: String = item.title.withoutMnemonics
        switch item.content {
        case .submenu(let items):
          var unique: String = title
          while !submenuTitles.insert(unique).inserted { unique += "\u{200B}" }
          g_menu_append_submenu(menu(), unique, self.menu(of: items)())
        case .section(let items):
          g_menu_append_section(
            menu(), title.isEmpty ? nil : item.title.printable, self.menu(of: items)())
        default:
          let entry: Object = Object(g_menu_item_new(title, addAction(for: item)))
          if let keys: KeyboardShortcut = item.shortcut {
            g_menu_item_set_attribute_value(
              entry(), "accel", g_variant_new_string(keys.accelerator))
          }
          g_menu_append_item(menu(), entry())
        }
      }
      return menu
    }

    /// - Returns: The action's detailed name. Its state is what gives the item a check or a dot.
    private mutating func addAction(for item: MenuItem) -> String {
      count += 1
      let name: String = "item\(count)"
      var target: String = ""
      let action: Object
      switch item.content {
      case .check(let isOn, _):
        action = Object(
          g_simple_action_new_stateful(name, nil, g_variant_new_boolean(isOn.gboolean)))
      case .choice(let isSelected, _):
        let state: OpaquePointer = g_variant_new_string(isSelected ? "on" : "off")
        action = Object(g_simple_action_new_stateful(name, g_variant_get_type(state), state))
        target = "::on"
      default:
        action = Object(g_simple_action_new(name, nil))
      }
      g_simple_action_set_enabled(action(), item.isEnabled.gboolean)
      action.onInput("activate") { _ in item.perform?() }
      g_action_map_add_action(actions(), action())
      return "menu.\(name)\(target)"
    }
  }

  /// A button whose menu is read each time that it opens.
  @MainActor
  final class MenuButton {
    let widget: Object = Object(gtk_menu_button_new())

    init(items: @escaping @MainActor () -> [MenuItem]) {
      let prepare: @MainActor () -> Void = { [weak self] in
        guard let widget: Object = self?.widget else { return }
        gtk_menu_button_set_menu_model(widget(), MenuModel.make(items(), on: widget)())
      }
      gtk_menu_button_set_create_popup_func(
        widget(),
        { _, box in
          let prepare: @MainActor () -> Void = Boxed.value(at: box)
          MainActor.assumeIsolated(prepare)
        }, Boxed.retain(prepare), { Boxed.release($0) })
    }
  }

  /// A context menu.
  @MainActor
  enum PopUpMenu {
    /// - Parameter layers: A ``Layers`` widget, since only that places a popover.
    /// - Returns: Whether there was anything to show.
    @discardableResult
    static func show(_ items: [MenuItem], over layers: Object, at point: CGPoint) -> Bool {
      if items.isEmpty { return false }
      let popover: Object = Object(
        gtk_popover_menu_new_from_model(MenuModel.make(items, on: layers)()))
      var spot: GdkRectangle = GdkRectangle(
        x: point.x.pixels, y: point.y.pixels, width: 1, height: 1)
      gtk_widget_set_parent(popover(), layers())
      gtk_widget_set_halign(popover(), GTK_ALIGN_START)
      gtk_popover_set_has_arrow(popover(), 0)
      gtk_popover_set_pointing_to(popover(), &spot)
      let focus: Object? = layers.focusWithin
      popover.on("closed") { signal in
        if let focus, gtk_widget_get_root(focus()) != nil { gtk_widget_grab_focus(focus()) }
        // The chosen item is activated after this, and needs its parent's actions.
        let closed: Object = Object(sharing: signal.object(0))
        MainLoop.schedule { gtk_widget_unparent(closed()) }
      }
      gtk_popover_popup(popover())
      return true
    }
  }
#endif
