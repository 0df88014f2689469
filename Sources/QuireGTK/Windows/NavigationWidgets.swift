#if GTK
  import CAdwaita
  import QuireViews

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
