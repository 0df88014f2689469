import QuireStore

/// An INSERT or UPDATE of one row, and where each of its parameters comes from.
struct RowStatement {
  /// The offsets are into the arrays that `run` is given, or into `fillers`.
  private enum Source {
    case value(Int)
    case position(Int)
    case filler(Int)
    case className
    /// The composed spelling of the parameter before.
    case composed
  }

  let entity: Int
  /// The properties that an UPDATE sets.
  private(set) var properties: [Int] = []
  private var sql: String = ""
  private var columns: [String] = []
  private var sources: [Source] = []
  private var fillers: [Layout.ForeignAttribute] = []
  /// By class number. Empty for a model without subclasses.
  private var classNames: [StoreValue] = []
  private var parameters: [StoreValue] = []

  init(insertingInto entity: Int, _ layout: Layout, _ dialect: any SQLDialect) {
    self.entity = entity
    let table: Layout.Table = layout.tables[entity]
    for (property, place) in table.places.enumerated() {
      add(place, from: .value(property))
      guard case .reference(_, let position?, _) = place else { continue }
      columns.append(position)
      sources.append(.position(property))
    }
    if let column = table.classColumn {
      columns.append(column.name)
      sources.append(.className)
      classNames = column.values
    }
    fillers = table.foreignAttributes
    for offset in fillers.indices { add(.attribute(fillers[offset].column), from: .filler(offset)) }
    sql = """
      INSERT INTO \(table.name) (\(([Catalog.keyColumn] + columns).joined(separator: ", "))) \
      VALUES (\((1...columns.count + 1).map(dialect.placeholder).joined(separator: ", ")))
      """
  }

  init(updating properties: [Int], of entity: Int, _ layout: Layout, _ dialect: any SQLDialect) {
    self.entity = entity
    self.properties = properties
    let table: Layout.Table = layout.tables[entity]
    for (offset, property) in properties.enumerated() {
      add(table.places[property], from: .value(offset))
    }
    sql = dialect.update(table.name, setting: columns)
  }

  mutating func run(
    key: Int64, values: [StoreValue], positions: [Int64?], on connection: any SQLConnection
  ) throws {
    if parameters.isEmpty { parameters = Array(repeating: .null, count: sources.count + 1) }
    parameters[0] = .integer(key)
    let classNumber: Int = classNames.isEmpty ? 0 : Int(values.last?.integer ?? 0)
    for index in sources.indices {
      parameters[index + 1] =
        switch sources[index] {
        case .value(let offset): values[offset]
        case .position(let offset): positions[offset].map(StoreValue.integer) ?? .null
        case .filler(let offset): fillers[offset].value(forClass: classNumber)
        case .className: classNames[classNumber]
        case .composed: parameters[index].composedIfDifferent
        }
    }
    try connection.execute(sql, parameters)
  }

  private mutating func add(_ place: Layout.Place, from source: Source) {
    switch place {
    case .attribute(let column):
      columns += column.names
      sources += column.composed == nil ? [source] : [source, .composed]
    case .reference(let column, _, _):
      columns.append(column)
      sources.append(source)
    case .members, .classNumber, .nowhere:
      break
    }
  }
}

extension Layout.ForeignAttribute {
  fileprivate func value(forClass number: Int) -> StoreValue {
    classNumbers.contains(number) ? filler.value(as: column.type) : .null
  }
}

extension StoreValue {
  /// What goes in the column beside indexed text.
  var composedIfDifferent: StoreValue {
    guard let text, case let composed = text.composed, !composed.hasSameBytes(as: text) else {
      return .null
    }
    return .text(composed)
  }
}

extension SQLDialect {
  /// Updates one row. Its key is the first parameter, and the columns' values follow.
  func update(_ table: String, setting columns: [String]) -> String {
    let assignments: [String] = columns.enumerated().map { "\($1) = \(placeholder($0 + 2))" }
    return """
      UPDATE \(table) SET \(assignments.joined(separator: ", ")) \
      WHERE \(Catalog.keyColumn) = \(placeholder(1))
      """
  }
}
