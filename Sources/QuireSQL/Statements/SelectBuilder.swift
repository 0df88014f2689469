import QuireStore

/// Turns a query tree into one SELECT statement and its parameters.
struct SelectBuilder {
  /// A FROM clause, which grows a join for each to-one relationship that is followed.
  private struct Scope {
    var from: String
    var rows: [[Int]: (alias: String, entity: Int)]
  }

  let layout: Layout
  let dialect: any SQLDialect
  private(set) var parameters: [StoreValue] = []
  private var scopes: [Int: Scope] = [:]
  private var aliasCount: Int = 0

  init(layout: Layout, dialect: any SQLDialect) {
    self.layout = layout
    self.dialect = dialect
  }

  mutating func rows(_ query: StoreQuery, properties: [Int]) -> String {
    let root: String = open(scope: 0, over: query.entity)
    let filter: String = whereClause(query.filter)
    var order: String = ""
    for ordering in query.order {
      let direction: String = ordering.isReversed ? "DESC NULLS LAST" : "NULLS FIRST"
      order += "\(sortKey(ordering)) \(direction), "
    }
    // To spare a sort, a planner would walk the whole table in key order rather than use an index.
    // That pays only when a limit may stop it early.
    let avoidsKeyOrder: Bool = !filter.isEmpty && order.isEmpty && query.limit == nil
    let key: String = "\(root).\(Catalog.keyColumn)\(avoidsKeyOrder ? " + 0" : "")"
    var sql: String = """
      SELECT \(columns(properties, of: query.entity, as: root)) FROM \(close(scope: 0))\(filter) \
      ORDER BY \(order)\(key)
      """
    if query.limit != nil || query.offset > 0 {
      sql += " " + dialect.limit(bind(.integer(Int64(query.limit ?? .max))))
    }
    return query.offset > 0 ? sql + " OFFSET \(bind(.integer(Int64(query.offset))))" : sql
  }

  mutating func count(_ query: StoreQuery) -> String {
    _ = open(scope: 0, over: query.entity)
    let filter: String = whereClause(query.filter)
    return "SELECT count(*) FROM \(close(scope: 0))\(filter)"
  }

  mutating func members(of relationship: Int, in entity: Int, owners: [Int64], properties: [Int])
    -> String
  {
    let place: Layout.Place = layout.tables[entity].places[relationship]
    let (row, link): (String, String) = open(scope: 0, overMembersAt: place)
    let owner: String = "\(link).\(place.members.table.owner)"
    return """
      SELECT \(columns(properties, of: place.members.destination, as: row)), \(owner) \
      FROM \(close(scope: 0)) WHERE \(membership(of: owner, in: owners.map(StoreValue.integer), .integer)) \
      ORDER BY \(owner), \(link).\(place.members.table.position) NULLS FIRST, \(row).\(Catalog.keyColumn)
      """
  }

  mutating func bind(_ value: StoreValue) -> String {
    if value.isNull { return "NULL" }
    parameters.append(value)
    return dialect.placeholder(parameters.count)
  }

  /// A SELECT over the members that pass a test.
  mutating func subquery(_ selection: String, over members: Members, where test: Condition)
    -> String
  {
    let owner: (alias: String, entity: Int) = row(at: members.owner)
    let place: Layout.Place = layout.tables[owner.entity].places[members.property]
    let link: String = open(scope: members.scope, overMembersAt: place).link
    let filter: String = sql(test)
    return """
      (SELECT \(selection) FROM \(close(scope: members.scope)) \
      WHERE \(link).\(place.members.table.owner) = \(owner.alias).\(Catalog.keyColumn) AND \(filter))
      """
  }

  /// The alias and entity of a row, joining its table if this is its first mention.
  mutating func row(at path: RowPath) -> (alias: String, entity: Int) {
    if let known = scopes[path.scope]?.rows[path.hops] { return known }
    guard let (from, property) = path.lastHop, case let source = row(at: from),
      case .reference(let column, _, let entity) = layout.tables[source.entity].places[property]
    else { preconditionFailure("A row path follows to-one relationships from an open scope.") }
    let alias: String = makeAlias()
    scopes[path.scope]?.rows[path.hops] = (alias, entity)
    let join: String = """
       LEFT JOIN \(layout.tables[entity].name) \(alias) \
      ON \(alias).\(Catalog.keyColumn) = \(source.alias).\(column)
      """
    scopes[path.scope]?.from += join
    return (alias, entity)
  }

  private mutating func whereClause(_ filter: Condition) -> String {
    if case .constant(true) = filter { "" } else { " WHERE " + sql(filter) }
  }

  private func columns(_ properties: [Int], of entity: Int, as alias: String) -> String {
    var list: String = "\(alias).\(Catalog.keyColumn)"
    for property in properties {
      list += ", \(alias).\(layout.tables[entity].places[property].column)"
    }
    return list
  }

  private mutating func open(scope: Int, over entity: Int) -> String {
    let alias: String = makeAlias()
    scopes[scope] = Scope(
      from: "\(layout.tables[entity].name) \(alias)", rows: [[]: (alias, entity)])
    return alias
  }

  private mutating func open(scope: Int, overMembersAt place: Layout.Place) -> (
    row: String, link: String
  ) {
    let row: String = open(scope: scope, over: place.members.destination)
    guard place.members.table.isLinkTable else { return (row, row) }
    let link: String = makeAlias()
    scopes[scope]?.from +=
      " JOIN \(place.members.table.name) \(link) ON \(link).member = \(row).\(Catalog.keyColumn)"
    return (row, link)
  }

  private mutating func close(scope: Int) -> String {
    scopes.removeValue(forKey: scope)?.from ?? ""
  }

  private mutating func makeAlias() -> String {
    aliasCount += 1
    return "t\(aliasCount)"
  }
}
