import Foundation
import QuireStore

/// Reads one schema's rows on one connection, as far as the database can evaluate a query.
struct SQLReader: RowReader {
  let connection: any SQLConnection
  let layout: Layout
  let dialect: any SQLDialect
  var locksRows: Bool = false

  func fetch(_ query: StoreQuery, properties: [Int], visit: (any StoreRow) throws -> Void) throws {
    // The tables that a filter joins are no part of the result.
    let lock: String = locksRows ? " \(RowLock.edit.clause) OF \(SelectBuilder.rootAlias)" : ""
    try select({ $0.rows(query, properties: properties) + lock }, visit: visit)
  }

  func count(_ query: StoreQuery) throws -> Int {
    var count: Int = 0
    try select({ $0.count(query) }, visit: { count = Int(try $0.key()) })
    return count
  }

  func totals(of term: Term, groupedBy group: (term: Term, type: ValueType)?, in query: StoreQuery)
    throws -> [(group: StoreValue, totals: IntegerTotals)]
  {
    var groups: [(group: StoreValue, totals: IntegerTotals)] = []
    try select { builder in
      builder.aggregate(query, groupedBy: group?.term) { dialect.totals(of: $0.sql(term)) }
    } visit: { row in
      let totals: IntegerTotals? = try row.value(at: 0, as: .text).text.flatMap(IntegerTotals.init)
      groups.append(
        (try group.map { try row.value(at: 1, as: $0.type) } ?? .null, totals ?? IntegerTotals()))
    }
    return groups
  }

  func reals(of term: Term, in query: StoreQuery) throws -> RealColumn {
    var packed: Data = Data()
    try select { builder in
      builder.aggregate(query, groupedBy: nil) {
        dialect.packed(key: $0.sql(.key(.root)), real: $0.sql(term))
      }
    } visit: {
      if case .blob(let bytes) = try $0.value(at: 0, as: .blob) { packed = bytes }
    }
    return RealColumn(packed: packed)
  }

  func fetchMembers(
    of relationship: Int, in entity: Int, owners: [Int64], properties: [Int], limit: Int?,
    visit: (any StoreRow) throws -> Void
  ) throws {
    let lock: String = locksRows ? " \(RowLock.edit.clause)" : ""
    try select(
      {
        $0.members(
          of: relationship, in: entity, owners: owners, properties: properties, limit: limit) + lock
      }, visit: visit)
  }

  private func select(
    _ build: (inout SelectBuilder) -> String, visit: (any StoreRow) throws -> Void
  ) throws {
    var builder: SelectBuilder = SelectBuilder(layout: layout, dialect: dialect)
    let sql: String = build(&builder)
    try connection.query(sql, builder.parameters, visit: visit)
  }
}
