import QuireStore

/// Shows a row of a table that has subclasses as if the row's own class had been fetched.
final class SubclassRow: StoreRow {
  private let classes: [_ModelType]
  private let classColumn: Int
  /// For each class, where its columns are in the table's row.
  private let columns: [[Int]]
  private var row: (any StoreRow)?
  private var number: Int = 0

  /// Nil if the table has no subclasses.
  init?(in table: Table) {
    let hierarchy: ClassHierarchy = table.hierarchy
    guard hierarchy.classIndex != nil else { return nil }
    (classes, classColumn) = (hierarchy.classes, hierarchy.loadedProperties.count)
    columns = classes.map { type in
      let offsets: [Int] = type.loadedProperties.map { hierarchy.index(of: type.properties[$0]) }
      return [0] + offsets.compactMap(hierarchy.loadedProperties.firstIndex).map { $0 + 1 }
    }
  }

  /// Returns the row's class.
  func show(_ row: any StoreRow) throws -> _ModelType {
    (self.row, number) = (row, Int(try row.key(at: classColumn)))
    return classes[number]
  }

  func value(at column: Int, as type: ValueType) throws -> StoreValue {
    try row?.value(at: columns[number][column], as: type) ?? .null
  }
}
