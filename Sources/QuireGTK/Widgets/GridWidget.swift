#if GTK
  import CAdwaita
  import QuireViews

  final class GridWidget: Widget {
    private let grid: Object = Object(gtk_grid_new())
    private lazy var layers: Layers = Layers(children: [grid])
    private lazy var children: Children = Children(of: grid)
    /// The elements of each line, and whether the line is one cell as wide as the grid.
    private var lines: [(cells: [Element], isWide: Bool)] = []
    private var layout: GridLayout?
    private var width: CGFloat = 0

    var root: Object { layers.widget }

    init() {
      layers.onResize = { [weak self] size in
        guard let self, case let old = columnCount else { return }
        width = size.width
        if columnCount != old { MainLoop.schedule { [weak self] in self?.arrange() } }
      }
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .grid(let layout) = element.kind else { return }
      self.layout = layout
      lines = []
      for child in element.children { add(child, isTable: layout.columns == .rows) }
      gtk_grid_set_column_spacing(grid(), guint(max(0, layout.spacing.width.pixels)))
      gtk_grid_set_row_spacing(grid(), guint(max(0, layout.spacing.height.pixels)))
      children.show(lines.flatMap(\.cells), in: surroundings.with(\.axis, .vertical))
      children.align(layout.alignment)
      if layout.columns != .rows {
        gtk_grid_set_column_homogeneous(grid(), 1)
        grid.expansion = .horizontal
      }
      if case .adaptive = layout.columns { layers.layout.yieldingAxes = .horizontal }
      arrange()
    }

    private func add(_ element: Element, isTable: Bool) {
      if case .section = element.kind {
        let parts: SectionParts = SectionParts(element)
        if let header: Element = parts.header { lines.append(([header], true)) }
        for row in parts.rows { add(row, isTable: isTable) }
        if let footer: Element = parts.footer { lines.append(([footer], true)) }
      } else if isTable {
        let isRow: Bool = element.decorations.contains {
          if case .gridRow = $0 { true } else { false }
        }
        lines.append((isRow ? element.children : [element], !isRow))
      } else if lines.last?.isWide == false {
        lines[lines.count - 1].cells.append(element)
      } else {
        lines.append(([element], false))
      }
    }

    private var columnCount: Int {
      switch layout?.columns {
      case .fixed(let sizes):
        return max(1, sizes.count)
      case .adaptive(let minimum):
        let gap: CGFloat = layout?.spacing.width ?? 0
        return max(1, Int(((width + gap) / max(minimum + gap, 1)).rounded(.down).pixels))
      default:
        return max(1, lines.map { $0.cells.map(\.columnSpan).reduce(0, +) }.max() ?? 1)
      }
    }

    private func arrange() {
      let columns: Int = columnCount
      var mounts: ArraySlice<Mount> = children.mounts[...]
      var row: Int = 0
      for line in lines {
        var column: Int = 0
        for cell in line.cells {
          if column >= columns { (row, column) = (row + 1, 0) }
          let span: Int = line.isWide ? columns : cell.columnSpan
          let place: OpaquePointer = OpaquePointer(
            gtk_layout_manager_get_layout_child(
              gtk_widget_get_layout_manager(grid()), mounts.removeFirst().root()))
          gtk_grid_layout_child_set_row(place, Int32(row))
          gtk_grid_layout_child_set_column(place, Int32(column))
          gtk_grid_layout_child_set_column_span(place, Int32(span))
          column += span
        }
        row += 1
      }
    }
  }

  extension Element {
    fileprivate var columnSpan: Int {
      max(1, decoration { if case .columnSpan(let span) = $0 { span } else { nil } } ?? 1)
    }
  }
#endif
