#if GTK
  import QuireCAdwaita
  import QuireViews

  /// The first column of a split view, and the rest beside it. Without room for both, it shows one at a time.
  final class SplitWidget: Widget {
    /// The least width at which the rest is worth showing beside the first column.
    private static let leastDetail: CGFloat = 340

    private let paned: Object = Object(gtk_paned_new(GTK_ORIENTATION_HORIZONTAL))
    private let first: Children = Children(of: Layers().widget)
    private let rest: Children = Children(of: Layers().widget)
    private lazy var layers: Layers = Layers(children: [paned])
    private var width: Extent??
    private var shown: (element: Element, surroundings: Surroundings)?
    private var isFolded: Bool = false
    /// What the columns last needed side by side. Folded, their bars have other buttons.
    private var foldingWidth: CGFloat = 0
    /// Which of the two shows while it is folded.
    private var showsRest: Bool = false

    var root: Object { layers.widget }

    init() {
      gtk_paned_set_start_child(paned(), first.parent())
      gtk_paned_set_end_child(paned(), rest.parent())
      gtk_paned_set_resize_start_child(paned(), 0)
      gtk_paned_set_shrink_start_child(paned(), 0)
      gtk_paned_set_shrink_end_child(paned(), 0)
      paned.expansion = .both
      gtk_widget_set_overflow(root(), GTK_OVERFLOW_HIDDEN)
      layers.onResize = { [weak self] size in
        guard let self, needsFolding(at: size.width) != isFolded else { return }
        MainLoop.schedule(priority: G_PRIORITY_HIGH) { [weak self] in self?.refold() }
      }
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      shown = (element, surroundings)
      let columns: [Element] = isFolded ? element.children : element.columnsSideBySide
      let others: [Element] = Array(columns.dropFirst())
      var (left, right): (Surroundings, Surroundings) = (surroundings, surroundings)
      if !others.isEmpty {
        (left.isSidebar, left.split, left.hidesColumns) = (true, self, isFolded)
      }
      if isFolded {
        right.foldedSplit = self
      } else if !others.isEmpty {
        left.edges.remove(.trailing)
        right.edges.remove(.leading)
        right.foldedSplit = nil
      }
      first.show([columns[0]], in: left)
      rest.show(others.count > 1 ? [element.with(children: others)] : others, in: right)
      rest.parent.isVisible = !others.isEmpty && (!isFolded || showsRest)
      first.parent.isVisible = !isFolded || !rest.parent.isVisible
      layers.arrange(by: Folding(columns: (first.mounts + rest.mounts).map { $0.root() }))

      let wanted: Extent? = columns[0].pagesOnShow.first?.columnWidth
      guard exchange(&width, with: wanted) != .some(wanted) else { return }
      gtk_widget_set_size_request(first.parent(), max(0, (wanted?.minimum ?? 220).pixels), -1)
      gtk_paned_set_position(paned(), max(0, (wanted?.ideal ?? 300).pixels))
    }

    /// Call when something has been chosen in the first column.
    func advance() { show(rest: true) }

    func goBack() { show(rest: false) }

    private func show(rest new: Bool) {
      guard exchange(&showsRest, with: new) != new, isFolded else { return }
      Renderer.afterRender { [weak self] in
        self?.showAgain()
        gtk_widget_child_focus(self?.paned(), GTK_DIR_TAB_FORWARD)
      }
    }

    private func needsFolding(at width: CGFloat) -> Bool {
      guard let sidebar: WidgetPointer = first.mounts.first?.root(),
        let detail: WidgetPointer = rest.mounts.first?.root()
      else { return false }
      let least: CGFloat =
        max(sidebar.request(along: .horizontal).minimum, self.width??.minimum ?? 220)
        + max(detail.request(along: .horizontal).minimum, Self.leastDetail)
      if !isFolded { foldingWidth = least }
      return width < foldingWidth
    }

    private func refold() {
      guard case let new = needsFolding(at: root.size.width), exchange(&isFolded, with: new) != new
      else { return }
      showAgain()
    }

    private func showAgain() {
      if let (element, surroundings) = shown {
        Renderer.updating { update(element, in: surroundings) }
      }
    }
  }

  /// Asks only for the width of the widest column.
  private struct Folding: Arrangement {
    let columns: [WidgetPointer]

    func measure(_ children: [WidgetPointer], along axis: Axis, across: CGFloat?) -> Request {
      guard axis == .horizontal else {
        return LayerLayout().measure(children, along: axis, across: across)
      }
      let least: CGFloat = columns.map { $0.request(along: axis).minimum }.max() ?? 0
      return (least, max(least, children[0].request(along: axis).natural))
    }

    func allocate(_ children: [WidgetPointer], in size: CGSize) {
      LayerLayout(alignment: .topLeading).allocate(children, in: size)
    }
  }
#endif
