import Foundation
import QuireStore

/// Runs a query with a localized sort on a database that cannot place all text.
///
/// The database sorts the rows that it can place. Swift sorts the others and merges them in.
struct TextSort {
  private final class Row: StoreRow {
    let values: [StoreValue]

    init(_ values: [StoreValue]) { self.values = values }

    func value(at column: Int, as type: ValueType) -> StoreValue { values[column] }
  }

  private let query: StoreQuery
  private let isUnplaced: Condition

  /// Nil if the query has no localized sort.
  init?(_ query: StoreQuery) {
    let tests: [Condition] = query.order.filter { $0.type == .text && $0.collation != .lexical }
      .map { !.isNull($0.term) && .isNull(.placeable($0.term)) }
    if tests.isEmpty { return nil }
    self.query = query
    isUnplaced = .any(tests)
  }

  func fetch(
    _ properties: [Int], of entity: StoreSchema.Entity, from reader: some RowReader,
    visit: (any StoreRow) throws -> Void
  ) throws {
    // The sort's terms follow the columns that were asked for.
    let stored: [ValueType] = properties.map {
      if case .attribute(let type) = entity.properties[$0].kind { type } else { .integer }
    }
    let types: [ValueType] = [.integer] + stored + query.order.map(\.type)
    let (sum, overflows): (Int, Bool) = query.offset.addingReportingOverflow(query.limit ?? .max)
    let needed: Int = overflows ? .max : sum

    var rows: [Row] = []
    var cutoff: Row?
    func gather(_ stored: any StoreRow) throws {
      let row: Row = Row(try types.enumerated().map { try stored.value(at: $0, as: $1) })
      if let cutoff, precedes(cutoff, row) { return }
      rows.append(row)
      guard rows.count / 2 > needed else { return }
      rows = Array(rows.sorted(by: precedes).prefix(needed + 1))
      cutoff = rows.last
    }

    var part: StoreQuery = StoreQuery(entity: query.entity, filter: query.filter && isUnplaced)
    part.terms = query.order.map(\.term)
    try reader.fetch(part, properties: properties, visit: gather)
    if rows.isEmpty { return try reader.fetch(query, properties: properties, visit: visit) }
    (part.filter, part.order, part.limit) = (query.filter && !isUnplaced, query.order, needed)
    try reader.fetch(part, properties: properties, visit: gather)
    try rows.sorted(by: precedes).prefix(needed).dropFirst(query.offset).forEach(visit)
  }

  private func precedes(_ lhs: Row, _ rhs: Row) -> Bool {
    for (column, ordering) in zip((lhs.values.count - query.order.count)..., query.order) {
      let order: ComparisonResult = lhs.values[column].compare(
        to: rhs.values[column], collation: ordering.collation)
      if order != .orderedSame { return (order == .orderedAscending) != ordering.isReversed }
    }
    return lhs.values[0].compare(to: rhs.values[0], collation: .lexical) == .orderedAscending
  }
}
