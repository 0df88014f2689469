#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A window or a sheet.
  @MainActor
  final class Window: Presentation {
    private static let greatestFit: CGFloat = 640

    let widget: Object = Object(sharing: adw_window_new())
    private(set) lazy var presentations: Presentations = Presentations(parent: widget)
    private(set) var state: WindowState?
    /// The search field that came on show last.
    weak var searchField: Object?

    private let content: Children = Children(of: Layers().widget)
    private var element: Element?
    /// The height that the content last asked for, if the window was sized by that.
    private var fittedHeight: CGFloat?
    private var drops: DropController?

    /// The title of a page that has none.
    var defaultTitle: String { state?.title ?? (state?.role == .sheet ? "" : Application.name) }

    init() {
      adw_window_set_content(widget(), content.parent())
      drops = DropController(window: widget)
      widget.on("close-request") { [weak self] signal in
        Renderer.act { self?.requestClose() }
        signal.answer(handled: true)
      }
      widget.on("notify::is-active") { _ in Application.activityChanged() }
      // Plain keys go to the focused control first; shortcuts with Ctrl or Alt do not.
      widget.onKey(phase: GTK_PHASE_CAPTURE) { [weak self] in
        (!$0.modifiers.isSubset(of: .shift)
          || $0 == .defaultAction && self?.isToggleFocused == true) && self?.press($0) == true
      }
      widget.onKey { [weak self] in $0.modifiers.isSubset(of: .shift) && self?.press($0) == true }
    }

    func update(_ element: Element) {
      guard case .window(let new) = element.kind else { return }
      let old: WindowState? = exchange(&state, with: new)
      self.element = element
      content.show([element.children[0]], in: Surroundings(window: self))
      let title: String = element.children[0].pagesOnShow.first?.title ?? defaultTitle
      gtk_window_set_title(widget(), title.printable)
      gtk_window_set_deletable(widget(), (!new.isDismissDisabled).gboolean)
      if old == nil { applySize(new) }
      if old != nil, fittedHeight != nil {
        MainLoop.afterLayout(of: widget) { [weak self] in self?.growToFit() }
      }
      if old == nil, new.role == .sheet {
        widget.on("map") { [weak self] _ in self?.focusFirstField() }
      }
      if old?.colorScheme != new.colorScheme {
        let schemes: [ColorScheme?: AdwColorScheme] = [
          .light: ADW_COLOR_SCHEME_FORCE_LIGHT, .dark: ADW_COLOR_SCHEME_FORCE_DARK,
        ]
        adw_style_manager_set_color_scheme(
          adw_style_manager_get_default(), schemes[new.colorScheme] ?? ADW_COLOR_SCHEME_DEFAULT)
      }
      presentations.show(Array(element.children.dropFirst()))
    }

    func close() {
      presentations.show([])
      gtk_window_destroy(widget())
    }

    /// - Returns: Whether the keys did anything.
    @discardableResult
    func press(_ keys: KeyboardShortcut) -> Bool {
      let isUndoKey: Bool = ["z", "y"].contains(keys.key) && keys.modifiers.contains(.command)
      if isUndoKey, TextLink.lastEdited?.widget.hasFocusWithin == true { return false }
      if let command = element?.command(for: keys) {
        command()
      } else if keys == KeyboardShortcut("f"), let searchField,
        gtk_widget_get_mapped(searchField()) != 0
      {
        gtk_widget_grab_focus(searchField())
      } else if keys == KeyboardShortcut("w") {
        requestClose()
      } else if keys == KeyboardShortcut("q") {
        Application.quit()
      } else {
        return false
      }
      return true
    }

    /// The space bar is for those, and Return for the default button.
    private var isToggleFocused: Bool {
      [gtk_switch_get_type(), gtk_check_button_get_type()].contains {
        gtk_root_get_focus(widget())?.isInstance(of: $0) == true
      }
    }

    /// GTK would give the focus to the first button, which a space in what is typed then presses.
    private func focusFirstField() {
      func isOnShow(_ widget: WidgetPointer) -> Bool {
        gtk_widget_is_visible(widget) != 0 && gtk_widget_is_sensitive(widget) != 0
      }
      let field: Object? =
        content.parent.firstPart { gtk_widget_has_css_class($0, "text-field") != 0 && isOnShow($0) }
        ?? content.parent.firstPart {
          $0.isInstance(of: gtk_search_entry_get_type()) && isOnShow($0)
        }
      guard element?.asksForFocus != true else { return }
      if let field { gtk_widget_grab_focus(field()) } else { gtk_root_set_focus(widget(), nil) }
    }

    private func requestClose() {
      guard let state, !state.isDismissDisabled || state.role == .main else { return }
      state.role == .main ? Application.quit() : state.close()
    }

    /// A main window opens large. Others fit their content, unless it scrolls and so has no size.
    private func applySize(_ state: WindowState) {
      if state.fitsContent, element?.children[0].hasFixedSize == true {
        return gtk_window_set_resizable(widget(), 0)
      }
      if let size: CGSize = state.size
        ?? (state.role == .main ? CGSize(width: 900, height: 620) : nil)
      {
        return gtk_window_set_default_size(widget(), size.width.pixels, size.height.pixels)
      }
      let page: WidgetPointer = content.parent()
      let across: LayerLayout.Request = page.request(along: .horizontal)
      let width: CGFloat = max(across.minimum, min(max(across.natural, 440), 680))
      let scrolls: Bool = element?.children[0].scrollsFreely == true
      let height: CGFloat = max(
        page.request(along: .vertical, across: width).natural, scrolls ? 500 : 160)
      fittedHeight = scrolls ? nil : height
      gtk_window_set_default_size(widget(), width.pixels, min(height, Self.greatestFit).pixels)
    }

    /// Makes room for a row or a message that has been added.
    private func growToFit() {
      guard let former: CGFloat = fittedHeight, case let size = content.parent.size else { return }
      let height: CGFloat = (content.parent() as WidgetPointer).request(
        along: .vertical, across: size.width
      ).natural
      fittedHeight = height
      guard height > former, min(height, Self.greatestFit) > size.height else { return }
      var (width, current): (Int32, Int32) = (0, 0)
      gtk_window_get_default_size(widget(), &width, &current)
      gtk_window_set_default_size(
        widget(), width, current + (min(height, Self.greatestFit) - size.height).pixels)
    }
  }

  extension Element {
    /// Whether the element, or all that its page has, is in a frame of one size.
    fileprivate var hasFixedSize: Bool {
      for case .frame(let width, let height, _) in wrappings
      where width.fixed != nil && height.fixed != nil { return true }
      if case .page = kind { return children.count == 1 && children[0].hasFixedSize }
      return false
    }

    /// Whether a `FocusState` says where the focus goes.
    fileprivate var asksForFocus: Bool {
      descendantsAndRows.flatMap(\.wrappings).contains {
        if case .focus(let focus) = $0 { focus.value } else { false }
      }
    }

    /// Whether something in the element takes any height that it is given.
    fileprivate var scrollsFreely: Bool {
      for case .frame(_, let height, _) in wrappings
      where height.fixed != nil || height.ideal != nil { return false }
      switch kind {
      case .list(let list): return !list.isForm
      case .scroll, .measured: return true
      case .control(.field(let field)): return field.form == .editor
      default: return partsOnShow.contains(where: \.scrollsFreely)
      }
    }
  }
#endif
