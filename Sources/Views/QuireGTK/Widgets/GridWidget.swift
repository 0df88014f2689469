#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A grid. The names here are for one that grows downwards; the other kind is its transpose.
  final class GridWidget: Widget {
    private let grid: Object = Object(gtk_grid_new())
    private lazy var layers: Layers = Layers(children: [grid])
    private lazy var children: Children = Children(of: grid)
    /// The elements of each line, and whether the line is one cell as wide as the grid.
    private var lines: [(cells: [Element], isWide: Bool)] = []
    private var layout: GridLayout?
    private var size: CGSize = .zero

    var root: Object { layers.widget }

    init() {
      layers.onResize = { [weak self] new in
        guard let self, case let old = columnCount else { return }
        size = new
        if columnCount != old { MainLoop.schedule { [weak self] in self?.arrange() } }
      }
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .grid(let layout) = element.kind else { return }
      self.layout = layout
      lines = []
      for child in element.children { add(child, layout: layout) }
      gtk_grid_set_column_spacing(grid(), guint(max(0, layout.spacing.width.pixels)))
      gtk_grid_set_row_spacing(grid(), guint(max(0, layout.spacing.height.pixels)))
      children.show(lines.flatMap(\.cells), in: surroundings.with(\.axis, layout.axis))
      if layout.columns != .rows, layout.limitedColumns == nil {
        gtk_grid_set_column_homogeneous(grid(), (layout.axis == .vertical).gboolean)
        gtk_grid_set_row_homogeneous(grid(), (layout.axis == .horizontal).gboolean)
        grid.expansion = layout.axis.other.set
      }
      if case .adaptive = layout.columns { layers.layout.yieldingAxes = layout.axis.other.set }
      arrange()
    }

    private func add(_ element: Element, layout: GridLayout) {
      if case .section = element.kind {
        let parts: SectionParts = SectionParts(element)
        if let header: Element = parts.header { lines.append(([header], true)) }
        for row in parts.rows { add(row, layout: layout) }
        if let footer: Element = parts.footer { lines.append(([footer], true)) }
      } else if layout.columns == .rows {
        let isRow: Bool = element.decorations.contains {
          if case .gridRow = $0 { true } else { false }
        }
        lines.append((isRow ? element.children : [element], !isRow))
      } else {
        if lines.last?.isWide != false { lines.append(([], false)) }
        let last: Int = lines.count - 1
        lines[last].cells.append(layout.fitting(element, at: lines[last].cells.count))
      }
    }

    private var columnCount: Int {
      switch layout?.columns {
      case .fixed(let sizes):
        return max(1, sizes.count)
      case .adaptive(let minimum):
        let side: KeyPath<CGSize, CGFloat> = layout?.axis == .vertical ? \.width : \.height
        let gap: CGFloat = layout?.spacing[keyPath: side] ?? 0
        return max(
          1, Int(((size[keyPath: side] + gap) / max(minimum + gap, 1)).rounded(.down).pixels))
      default:
        return max(1, lines.map { $0.cells.map(\.columnSpan).reduce(0, +) }.max() ?? 1)
      }
    }

    private func arrange() {
      guard let layout else { return }
      let columns: Int = columnCount
      var mounts: ArraySlice<Mount> = children.mounts[...]
      var members: [Int: [Mount]] = [:]
      var row: Int = 0
      for line in lines {
        var column: Int = 0
        for cell in line.cells {
          if column >= columns { (row, column) = (row + 1, 0) }
          let span: Int = line.isWide ? columns : cell.columnSpan
          let mount: Mount = mounts.removeFirst()
          place(mount.root, row: row, column: column, span: span)
          members[column, default: []].append(mount)
          column += span
        }
        row += 1
      }
      for column in members.values {
        var alignment: Alignment = layout.alignment
        alignment.horizontal =
          column.compactMap(\.element.columnAlignment).first ?? alignment.horizontal
        for mount in column {
          let inRow: VerticalAlignment? =
            layout.columns == .rows ? mount.element.environment.styling.rowAlignment : nil
          mount.root.align(
            Alignment(horizontal: alignment.horizontal, vertical: inRow ?? alignment.vertical))
        }
      }
    }

    private func place(_ widget: Object, row: Int, column: Int, span: Int) {
      let isUpright: Bool = layout?.axis == .vertical
      let cell: OpaquePointer = OpaquePointer(
        gtk_layout_manager_get_layout_child(gtk_widget_get_layout_manager(grid()), widget()))
      gtk_grid_layout_child_set_row(cell, Int32(isUpright ? row : column))
      gtk_grid_layout_child_set_column(cell, Int32(isUpright ? column : row))
      gtk_grid_layout_child_set_column_span(cell, Int32(isUpright ? span : 1))
      gtk_grid_layout_child_set_row_span(cell, Int32(isUpright ? 1 : span))
    }
  }

  extension GridLayout {
    /// The width of each column, unless they all simply share the room.
    fileprivate var limitedColumns: [Extent]? {
      guard case .fixed(let sizes) = columns else { return nil }
      let extents: [Extent] = sizes.map {
        switch $0 {
        case .fixed(let length): Extent(minimum: length, maximum: length)
        case .flexible(let least, let most), .adaptive(let least, let most):
          Extent(minimum: least, maximum: most)
        }
      }
      return extents.contains { $0.maximum?.isFinite == true } ? extents : nil
    }

    /// The cell in a frame of its column's width.
    @MainActor fileprivate func fitting(_ cell: Element, at offset: Int) -> Element {
      guard let extents: [Extent] = limitedColumns else { return cell }
      let extent: Extent = extents[offset % extents.count]
      let frame: Wrapping =
        axis == .vertical
        ? .frame(width: extent, height: Extent(), alignment)
        : .frame(width: Extent(), height: extent, alignment)
      return cell.with(adding: [.wrapping(frame)])
    }
  }

  extension Element {
    fileprivate var columnSpan: Int {
      max(1, decoration { if case .columnSpan(let span) = $0 { span } else { nil } } ?? 1)
    }

    fileprivate var columnAlignment: HorizontalAlignment? {
      decoration { if case .columnAlignment(let guide) = $0 { guide } else { nil } }
    }
  }
#endif
