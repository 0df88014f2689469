/// A list whose rows have columns, under a header that can sort them.
public struct Table<Value: Identifiable>: View {
  private let rows: [Value]
  private let columns: [TableColumn<Value>]
  private let selection: () -> Selection?
  private let sortOrder: Binding<[KeyPathComparator<Value>]>?
  var menus: [Value.ID: AnyView] = [:]

  public init(
    _ data: some RandomAccessCollection<Value>, selection: Binding<Value.ID?>? = nil,
    sortOrder: Binding<[KeyPathComparator<Value>]>? = nil,
    @TableColumnBuilder<Value> columns: () -> [TableColumn<Value>]
  ) {
    (rows, self.columns, self.sortOrder) = (Array(data), columns(), sortOrder)
    self.selection = { selection.map { Selection($0) } }
  }

  public init(
    _ data: some RandomAccessCollection<Value>, selection: Binding<Set<Value.ID>>,
    sortOrder: Binding<[KeyPathComparator<Value>]>? = nil,
    @TableColumnBuilder<Value> columns: () -> [TableColumn<Value>]
  ) {
    (rows, self.columns, self.sortOrder) = (Array(data), columns(), sortOrder)
    self.selection = { Selection(many: selection) }
  }

  public var body: some View {
    VStack(spacing: 0) {
      line(header).font(.headline).padding(.horizontal, 12).padding(.vertical, 8)
      Divider()
      ForEach(rows) { row in
        let cells: some View = line { $0.cell(row) }
        if let menu: AnyView = menus[row.id] { cells.contextMenu { menu } } else { cells }
      }
      .listed(isForm: false, selection: selection()).listStyle(.plain)
    }
  }

  private func line(_ cell: @escaping (TableColumn<Value>) -> some View) -> some View {
    HStack(spacing: 12) {
      ForEach(0..<columns.count) { index in
        HStack { cell(columns[index]) }
          .wrapped(
            in: .frame(width: columns[index].extent, height: Extent(), columns[index].placement))
      }
    }
    .lineLimit(1)
  }

  @ViewBuilder private func header(of column: TableColumn<Value>) -> some View {
    if let sortOrder, let comparator: KeyPathComparator<Value> = column.comparator {
      let order: SortOrder? = sortOrder.wrappedValue.first.flatMap {
        $0.keyPath == comparator.keyPath ? $0.order : nil
      }
      Button {
        var first: KeyPathComparator<Value> = comparator
        first.order = order == .forward ? .reverse : .forward
        sortOrder.wrappedValue =
          [first] + sortOrder.wrappedValue.filter { $0.keyPath != first.keyPath }
      } label: {
        column.title
        if let order { Image(systemName: order == .forward ? "chevron.up" : "chevron.down") }
      }
      .buttonStyle(.plain)
    } else {
      column.title
    }
  }
}

/// One column of a ``Table``.
@MainActor @preconcurrency
public struct TableColumn<RowValue: Identifiable> {
  fileprivate let title: Text
  fileprivate let comparator: KeyPathComparator<RowValue>?
  fileprivate let cell: (RowValue) -> AnyView
  /// Every row must come to the same widths, so what is in a cell has no say.
  fileprivate var extent: Extent = Extent(minimum: 40, ideal: 40, maximum: .infinity)
  fileprivate var placement: Alignment = .leading

  public init(_ title: String, @ViewBuilder content: @escaping (RowValue) -> some View) {
    self.title = Text(title)
    comparator = nil
    cell = { AnyView(content($0)) }
  }

  public init<Value: Comparable>(
    _ title: String, value: any KeyPath<RowValue, Value> & Sendable,
    @ViewBuilder content: @escaping (RowValue) -> some View
  ) {
    self.title = Text(title)
    comparator = KeyPathComparator(value)
    cell = { AnyView(content($0)) }
  }

  public init(_ title: String, value: any KeyPath<RowValue, String> & Sendable) {
    self.init(title, value: value) { Text($0[keyPath: value]) }
  }

  public func alignment(_ alignment: TableColumnAlignment) -> Self {
    var copy: Self = self
    copy.placement =
      [.center: .center, .trailing: .trailing, .numeric: .trailing][alignment] ?? .leading
    return copy
  }

  public func width(_ width: CGFloat? = nil) -> Self { self.width(min: width, max: width) }

  @_disfavoredOverload
  public func width(min: CGFloat? = nil, ideal: CGFloat? = nil, max: CGFloat? = nil) -> Self {
    var copy: Self = self
    copy.extent = Extent(minimum: min ?? 40, ideal: ideal ?? min ?? 40, maximum: max ?? .infinity)
    return copy
  }
}

/// Where the cells of a column lie.
public enum TableColumnAlignment: Sendable { case automatic, leading, center, trailing, numeric }

/// Builds the columns of a ``Table``.
@MainActor @preconcurrency @resultBuilder
public struct TableColumnBuilder<RowValue: Identifiable> {
  public typealias Columns = [TableColumn<RowValue>]

  public static func buildExpression(_ column: TableColumn<RowValue>) -> Columns { [column] }

  public static func buildBlock(_ columns: Columns...) -> Columns { Array(columns.joined()) }

  public static func buildOptional(_ columns: Columns?) -> Columns { columns ?? [] }

  public static func buildEither(first: Columns) -> Columns { first }

  public static func buildEither(second: Columns) -> Columns { second }
}
