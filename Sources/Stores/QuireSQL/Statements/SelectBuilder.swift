import QuireStore

/// Turns a query tree into one SELECT statement and its parameters.
struct SelectBuilder {
  /// A FROM clause, which grows a join for each to-one relationship that is followed.
  private struct Scope {
    let id: Int
    let row: (alias: String, entity: Int)
    var from: String
    var joins: [[Int]: (alias: String, entity: Int)] = [:]
  }

  /// The alias of the first table of a statement.
  static let rootAlias: String = "t1"
  private static let rootKey: String = "\(rootAlias).\(Catalog.keyColumn)"
  private static let keyOrders: [String] = [" ORDER BY \(rootKey)", " ORDER BY \(rootKey) + 0"]

  let layout: Layout
  let dialect: any SQLDialect
  private(set) var parameters: [StoreValue] = []
  /// The open ones, innermost last.
  private var scopes: [Scope] = []
  private var aliasCount: Int = 0

  init(layout: Layout, dialect: any SQLDialect) {
    self.layout = layout
    self.dialect = dialect
  }

  mutating func rows(_ query: StoreQuery, properties: [Int]) -> String {
    let root: String = open(scope: 0, over: query.entity)
    let filter: String = query.filter == .constant(true) ? "" : sql(query.filter)
    var order: String = ""
    for ordering in query.order {
      let direction: String = ordering.isReversed ? "DESC NULLS LAST" : "NULLS FIRST"
      order += "\(sortKey(ordering)) \(direction), "
    }
    // To spare a sort, a planner would walk the whole table in key order rather than use an index.
    // That pays only when a limit may stop it early.
    let avoidsKeyOrder: Bool = !filter.isEmpty && order.isEmpty && query.limit == nil
    let selection: String = layout.statements.selection(of: properties, in: query.entity) {
      self.selection(properties, of: query.entity, as: root)
    }
    let terms: String = query.terms.reduce("") { $0 + ", " + self.sql($1) }
    let ordering: String =
      !query.isOrdered
      ? ""
      : order.isEmpty ? Self.keyOrders[avoidsKeyOrder ? 1 : 0] : " ORDER BY " + order + Self.rootKey
    var sql: String = .joining(
      selection, terms, " FROM ", closeScope(), filter.isEmpty ? "" : " WHERE ", filter, ordering)
    if query.limit != nil || query.offset > 0 {
      sql += " " + dialect.limit(bind(.integer(Int64(query.limit ?? .max))))
    }
    return query.offset > 0 ? sql + " OFFSET \(bind(.integer(Int64(query.offset))))" : sql
  }

  mutating func count(_ query: StoreQuery) -> String {
    _ = open(scope: 0, over: query.entity)
    let filter: String = whereClause(query.filter)
    return .joining("SELECT count(*) FROM ", closeScope(), filter)
  }

  /// - Parameters:
  ///   - query: Has the rows.
  ///   - group: The second column, if there is one.
  ///   - aggregate: Builds the first.
  mutating func aggregate(
    _ query: StoreQuery, groupedBy group: Term?, _ aggregate: (inout Self) -> String
  ) -> String {
    _ = open(scope: 0, over: query.entity)
    let columns: String = aggregate(&self) + (group.map { ", " + sql($0) } ?? "")
    let filter: String = whereClause(query.filter)
    return "SELECT \(columns) FROM \(closeScope())\(filter)\(group == nil ? "" : " GROUP BY 2")"
  }

  mutating func members(
    of relationship: Int, in entity: Int, owners: [Int64], properties: [Int], limit: Int?
  ) -> String {
    let place: Layout.Place = layout.tables[entity].places[relationship]
    let (row, link): (String, String) = open(scope: 0, overMembersAt: place)
    let owner: String = "\(link).\(place.members.table.owner)"
    return """
      \(selection(properties, of: place.members.destination, as: row)), \(owner) \
      FROM \(closeScope()) WHERE \(membership(of: owner, in: owners.map(StoreValue.integer), .integer)) \
      ORDER BY \(owner), \(link).\(place.members.table.position) NULLS FIRST, \(row).\(Catalog.keyColumn)
      """ + (limit.map { " " + dialect.limit(bind(.integer(Int64($0)))) } ?? "")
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
      (SELECT \(selection) FROM \(closeScope()) \
      WHERE \(link).\(place.members.table.owner) = \(owner.alias).\(Catalog.keyColumn) AND \(filter))
      """
  }

  /// The alias and entity of a row, joining its table if this is its first mention.
  mutating func row(at path: RowPath) -> (alias: String, entity: Int) {
    guard let scope = scopes.lastIndex(where: { $0.id == path.scope }) else {
      preconditionFailure("A row path starts in an open scope.")
    }
    if let known = path.hops.isEmpty ? scopes[scope].row : scopes[scope].joins[path.hops] {
      return known
    }
    guard let (from, property) = path.lastHop, case let source = row(at: from),
      case .reference(let column, _, let entity) = layout.tables[source.entity].places[property]
    else { preconditionFailure("A row path follows to-one relationships.") }
    let alias: String = makeAlias()
    scopes[scope].joins[path.hops] = (alias, entity)
    let join: String = """
       LEFT JOIN \(layout.tables[entity].name) \(alias) \
      ON \(alias).\(Catalog.keyColumn) = \(source.alias).\(column)
      """
    scopes[scope].from += join
    return (alias, entity)
  }

  private mutating func whereClause(_ filter: Condition) -> String {
    if case .constant(true) = filter { "" } else { " WHERE " + sql(filter) }
  }

  private func selection(_ properties: [Int], of entity: Int, as alias: String) -> String {
    let places: [Layout.Place] = layout.tables[entity].places
    return
      (["SELECT \(alias).\(Catalog.keyColumn)"] + properties.map { places[$0].value(in: alias) })
      .joined(separator: ", ")
  }

  private mutating func open(scope: Int, over entity: Int) -> String {
    let alias: String = makeAlias()
    scopes.append(
      Scope(id: scope, row: (alias, entity), from: .joining(layout.tables[entity].name, " ", alias))
    )
    return alias
  }

  private mutating func open(scope: Int, overMembersAt place: Layout.Place) -> (
    row: String, link: String
  ) {
    let row: String = open(scope: scope, over: place.members.destination)
    guard place.members.table.isLinkTable else { return (row, row) }
    let link: String = makeAlias()
    scopes[scopes.count - 1].from +=
      " JOIN \(place.members.table.name) \(link) ON \(link).member = \(row).\(Catalog.keyColumn)"
    return (row, link)
  }

  private mutating func closeScope() -> String { scopes.removeLast().from }

  private mutating func makeAlias() -> String {
    aliasCount += 1
    return aliasCount == 1 ? Self.rootAlias : "t\(aliasCount)"
  }
}
