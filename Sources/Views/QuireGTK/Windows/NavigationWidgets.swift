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

  /// The first column of a split view, and the rest beside it.
  final class SplitWidget: Widget {
    let root: Object = Object(gtk_paned_new(GTK_ORIENTATION_HORIZONTAL))
    private let first: Children = Children(of: Layers().widget)
    private let rest: Children = Children(of: Layers().widget)
    private var width: Extent??

    init() {
      gtk_paned_set_start_child(root(), first.parent())
      gtk_paned_set_end_child(root(), rest.parent())
      gtk_paned_set_resize_start_child(root(), 0)
      gtk_paned_set_shrink_start_child(root(), 0)
      gtk_paned_set_shrink_end_child(root(), 0)
      root.expansion = .both
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      let columns: [Element] = element.children
      let others: [Element] = Array(columns.dropFirst())
      let edges: Edge.Set =
        others.isEmpty ? surroundings.edges : surroundings.edges.subtracting(.trailing)
      first.show(
        [columns[0]], in: surroundings.with(\.edges, edges).with(\.isSidebar, !others.isEmpty))
      rest.show(
        others.count > 1 ? [element.with(children: others)] : others,
        in: surroundings.with(\.edges, surroundings.edges.subtracting(.leading)))
      rest.parent.isVisible = !others.isEmpty

      let wanted: Extent? = columns[0].pagesOnShow.first?.columnWidth
      guard exchange(&width, with: wanted) != .some(wanted) else { return }
      gtk_widget_set_size_request(first.parent(), max(0, (wanted?.minimum ?? 220).pixels), -1)
      gtk_paned_set_position(root(), max(0, (wanted?.ideal ?? 300).pixels))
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
