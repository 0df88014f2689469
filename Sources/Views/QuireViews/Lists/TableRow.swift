/// Values for the rows of a ``Table``.
@MainActor @preconcurrency
public protocol TableRowContent<TableRowValue> {
  associatedtype TableRowValue: Identifiable

  var _values: [TableRowValue] { get }
}

/// One row of a ``Table``. It is a view only so that a `ForEach` can make it.
public struct TableRow<Value: Identifiable>: TableRowContent, View {
  public let _values: [Value]

  public init(_ value: Value) { _values = [value] }

  public var body: some View { EmptyView() }
}

extension ForEach: TableRowContent where Content: TableRowContent {
  public var _values: [Content.TableRowValue] { data.flatMap { content($0)._values } }
}

extension Table {
  public init(
    of type: Value.Type = Value.self, selection: Binding<Value.ID?>? = nil,
    sortOrder: Binding<[KeyPathComparator<Value>]>? = nil,
    @TableColumnBuilder<Value> columns: () -> [TableColumn<Value>],
    rows: () -> some TableRowContent<Value>
  ) {
    self.init(rows()._values, selection: selection, sortOrder: sortOrder, columns: columns)
  }

  public init(
    of type: Value.Type = Value.self, selection: Binding<Set<Value.ID>>,
    sortOrder: Binding<[KeyPathComparator<Value>]>? = nil,
    @TableColumnBuilder<Value> columns: () -> [TableColumn<Value>],
    rows: () -> some TableRowContent<Value>
  ) {
    self.init(rows()._values, selection: selection, sortOrder: sortOrder, columns: columns)
  }
}
