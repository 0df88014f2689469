#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A stack of pages. Covered ones stay, so that they keep their scroll position and their focus.
  final class NavigationWidget: Widget {
    private let pages: Children = Children(of: Layers().widget)
    /// What had the focus in each covered page.
    private var focus: [Int: Object] = [:]

    var root: Object { pages.parent }

    func update(_ element: Element, in surroundings: Surroundings) {
      let oldTop: Int? = pages.mounts.last?.element.id
      let focused: Object? = root.focusWithin
      pages.show(element.children, in: surroundings)
      for page in pages.mounts { page.root.isVisible = page === pages.mounts.last }
      guard let oldTop, let top: Mount = pages.mounts.last, top.element.id != oldTop else { return }

      focus[oldTop] = focused
      focus = focus.filter { id, _ in element.children.contains { $0.id == id } }
      if let remembered: Object = focus.removeValue(forKey: top.element.id),
        gtk_widget_is_ancestor(remembered(), root()) != 0
      {
        gtk_widget_grab_focus(remembered())
      } else if focused != nil {
        gtk_widget_child_focus(top.root(), GTK_DIR_TAB_FORWARD)
      }
    }
  }

  final class TabsWidget: Widget {
    private let tabs: Children = Children(of: Layers().widget)
    private let switcher: ChoiceButtons = ChoiceButtons()
    private(set) lazy var root: Object = .box(
      .vertical, [tabs.parent, Object(gtk_separator_new(GTK_ORIENTATION_HORIZONTAL)), switcher.box])

    init() {
      tabs.parent.expansion = .both
      switcher.box.setClasses(["toolbar": true, "tab-bar": true])
      switcher.box.align(.center)
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .tabs(let selection) = element.kind else { return }
      tabs.show(element.children, in: surroundings)
      for mount in tabs.mounts { mount.root.isVisible = mount.element.id == selection.value }
      switcher.show(element.choices, in: surroundings)
    }
  }
#endif
