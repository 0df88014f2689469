#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A header bar, an optional search field, the content, and an optional bar under it.
  final class PageWidget: Widget {
    private let header: Object = Object(adw_header_bar_new())
    private let back: Object = .iconButton("go-previous-symbolic", name: "Back")
    /// A detail may have something to show though nothing in the first column leads there.
    private let forward: Object = .iconButton("go-next-symbolic", name: "Show Details")
    private let title: Object = Object(adw_window_title_new("", ""))
    private let titleField: TextLink = TextLink(Object(gtk_entry_new()))
    private let search: TextLink = TextLink(Object(gtk_search_entry_new()))
    private let searchItems: Object = Object(gtk_scrolled_window_new())
    private let bottomBar: Object = .box(
      .vertical, [Object(gtk_separator_new(GTK_ORIENTATION_HORIZONTAL))])
    private let content: Children = Children(of: .box(.vertical, spacing: 8))
    private let items: [ToolbarItemPlacement.Place: Children] = Dictionary(
      uniqueKeysWithValues: [.start, .title, .end, .search, .bottom].map {
        ($0, Children(of: .box(.horizontal, spacing: 6)))
      })
    private lazy var menu: MenuButton = MenuButton { [weak self] in self?.window?.state?.menu ?? []
    }
    private lazy var searchBar: Object = .box(
      .vertical, spacing: 6, [search.widget, searchItems], style: "search-bar")
    private lazy var body: Object = Layers(children: [content.parent]).widget
    private(set) lazy var root: Object = .box(.vertical, [header, searchBar, body, bottomBar])

    private var surroundings: Surroundings = Surroundings()
    private var page: Page?

    private var window: Window? { surroundings.window }

    init() {
      let titles: [Object] = [title, titleField.widget] + [items[.title]?.parent].compactMap { $0 }
      adw_header_bar_set_title_widget(header(), Object.box(.horizontal, titles)())
      adw_header_bar_pack_start(header(), back())
      adw_header_bar_pack_start(header(), items[.start]?.parent())
      adw_header_bar_pack_end(header(), forward())
      adw_header_bar_pack_end(header(), menu.widget())
      adw_header_bar_pack_end(header(), items[.end]?.parent())
      gtk_box_append(bottomBar(), items[.bottom]?.parent())
      items[.bottom]?.parent.setClasses(["toolbar": true])
      gtk_scrolled_window_set_child(searchItems(), items[.search]?.parent())
      gtk_scrolled_window_set_policy(searchItems(), GTK_POLICY_EXTERNAL, GTK_POLICY_NEVER)
      items[.search]?.parent.align(.center)
      gtk_menu_button_set_icon_name(menu.widget(), "open-menu-symbolic")
      gtk_menu_button_set_primary(menu.widget(), 1)
      gtk_widget_set_tooltip_text(menu.widget(), "Main Menu")
      menu.widget.setAccessibleName("Main Menu")
      gtk_editable_set_alignment(titleField.widget(), 0.5)
      titleField.widget.setClasses(["page-title": true])
      titleField.widget.setAccessibleName("Title")
      body.expansion = .both
      body.setClasses(["page-body": true])
      // A view that is offset would otherwise be drawn over the bars.
      gtk_widget_set_overflow(body(), GTK_OVERFLOW_HIDDEN)
      root.expansion = .both

      back.onInput("clicked") { [weak self] _ in
        self?.page?.back?() ?? self?.surroundings.foldedSplit?.goBack()
      }
      root.onKey(phase: GTK_PHASE_CAPTURE) { [weak self] keys in
        guard keys == KeyboardShortcut(.leftArrow, modifiers: .option),
          let split = self?.surroundings.foldedSplit
        else { return false }
        split.goBack()
        return true
      }
      forward.onInput("clicked") { [weak self] _ in self?.surroundings.split?.advance() }
      search.widget.onInput("activate") { [weak self] _ in self?.page?.search?.submit() }
      search.widget.onInput("stop-search") { [weak self] _ in self?.page?.search?.text.set("") }
      search.widget.on("map") { [weak self] _ in self?.window?.searchField = self?.search.widget }
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .page(let page) = element.kind else { return }
      (self.page, self.surroundings) = (page, surroundings)
      content.show(
        element.children, in: surroundings.with(\.place, .content).with(\.axis, .vertical))
      content.align(.center)
      for (place, children) in items {
        children.show(
          page.toolbar.filter { $0.placement.place == place },
          in: surroundings.with(\.place, place == .search ? .content : .toolbar).with(
            \.axis, .horizontal))
        children.align(.center)
        children.parent.isVisible = !children.mounts.isEmpty
      }
      bottomBar.isVisible = items[.bottom]?.parent.isVisible == true
      searchItems.isVisible = items[.search]?.parent.isVisible == true
      searchBar.isVisible = page.search != nil
      if let field: SearchField = page.search {
        search.show(field.text)
        search.widget.setAccessibleName(field.prompt)
        quire_search_entry_set_placeholder(search.widget(), field.prompt.printable)
      }
      updateHeader(page, in: surroundings)
    }

    private func updateHeader(_ page: Page, in surroundings: Surroundings) {
      let isFirst: Bool = surroundings.edges.contains(.leading)
      let isSheet: Bool = window?.state?.role == .sheet
      header.isVisible = !page.hidesBar
      let hidesTitle: Bool = window?.state?.hidesTitle == true
      header.setClasses(["flat": hidesTitle || isSheet && page.title == nil && page.toolbar.isEmpty]
      )
      // A sheet with a button for cancelling needs no second way out.
      let hasOwnExit: Bool = isSheet && items[.start]?.parent.isVisible == true
      adw_header_bar_set_show_start_title_buttons(header(), (isFirst && !hasOwnExit).gboolean)
      adw_header_bar_set_show_end_title_buttons(
        header(), (surroundings.edges.contains(.trailing) && !hasOwnExit).gboolean)
      back.isVisible = page.back != nil || surroundings.foldedSplit != nil
      forward.isVisible = surroundings.hidesColumns
      menu.widget.isVisible = isFirst && window?.state?.menu.isEmpty == false

      let standIn: String? = isFirst && !back.isVisible && !hidesTitle ? window?.defaultTitle : nil
      adw_window_title_set_title(title(), (page.title ?? standIn ?? "").printable)
      adw_window_title_set_subtitle(title(), (page.subtitle ?? "").printable)
      if let input: Input<String> = page.editableTitle { titleField.show(input) }
      titleField.widget.isVisible = page.editableTitle != nil
      title.isVisible = page.editableTitle == nil && items[.title]?.parent.isVisible != true
    }
  }
#endif
