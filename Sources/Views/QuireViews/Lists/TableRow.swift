/// Values for the rows of a ``Table``.
@MainActor @preconcurrency
public protocol TableRowContent<TableRowValue> {
  associatedtype TableRowValue: Identifiable

  var _rows: [TableRow<TableRowValue>] { get }
}

/// One row of a ``Table``. It is a view only so that a `ForEach` can make it.
public struct TableRow<Value: Identifiable>: TableRowContent, View {
  let value: Value
  private(set) var menu: AnyView?

  public init(_ value: Value) { self.value = value }

  public var _rows: [Self] { [self] }

  /// Adds a menu that a secondary click opens.
  public func contextMenu(@ViewBuilder menuItems: () -> some View) -> Self {
    var copy: Self = self
    copy.menu = AnyView(menuItems())
    return copy
  }

  public var body: some View { EmptyView() }
}

extension ForEach: TableRowContent where Content: TableRowContent {
  public var _rows: [TableRow<Content.TableRowValue>] { data.flatMap { content($0)._rows } }
}

extension Table {
  public init(
    of type: Value.Type = Value.self, selection: Binding<Value.ID?>? = nil,
    sortOrder: Binding<[KeyPathComparator<Value>]>? = nil,
    @TableColumnBuilder<Value> columns: () -> [TableColumn<Value>],
    rows: () -> some TableRowContent<Value>
  ) {
    let rows: [TableRow<Value>] = rows()._rows
    self.init(rows.map(\.value), selection: selection, sortOrder: sortOrder, columns: columns)
    for row in rows { menus[row.value.id] = row.menu }
  }

  public init(
    of type: Value.Type = Value.self, selection: Binding<Set<Value.ID>>,
    sortOrder: Binding<[KeyPathComparator<Value>]>? = nil,
    @TableColumnBuilder<Value> columns: () -> [TableColumn<Value>],
    rows: () -> some TableRowContent<Value>
  ) {
    let rows: [TableRow<Value>] = rows()._rows
    self.init(rows.map(\.value), selection: selection, sortOrder: sortOrder, columns: columns)
    for row in rows { menus[row.value.id] = row.menu }
  }
}
