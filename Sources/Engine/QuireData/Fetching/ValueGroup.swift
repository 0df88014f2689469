import QuireStore

/// The stored values of one group of a summary, without the nulls. It is not generic, which keeps the work on each
/// row quick.
final class ValueGroup {
  /// For integers, in place of the two arrays.
  @exclusivity(unchecked) var totals: IntegerTotals = IntegerTotals()
  @exclusivity(unchecked) private var keys: [Int64] = []
  /// Floating-point values are kept bare, since there may be very many.
  @exclusivity(unchecked) private var reals: [Double] = []
  @exclusivity(unchecked) private var others: [StoreValue] = []
  @exclusivity(unchecked) private(set) var hasNulls: Bool = false

  convenience init(_ totals: IntegerTotals) {
    self.init()
    (self.totals, hasNulls) = (totals, totals.count < totals.rowCount)
  }

  convenience init(_ column: RealColumn) {
    self.init()
    (keys, reals, hasNulls) = (column.keys, column.values, column.hasNulls)
  }

  /// Reads the rows of a query whose terms are the value and, if there is a `groupType`, the group.
  static func scan(
    _ query: StoreQuery, in reader: any RowReader, type: ValueType, groupType: ValueType?
  ) throws -> [(StoreValue, ValueGroup)] {
    let only: ValueGroup = ValueGroup()
    var groups: [StoreValue: ValueGroup] = groupType == nil ? [.null: only] : [:]
    try reader.fetch(query, properties: []) { row in
      let key: Int64 = try row.key()
      guard let groupType else { return only.add(try row.value(at: 1, as: type), key: key) }
      let name: StoreValue = try row.value(at: 2, as: groupType)
      let group: ValueGroup = groups[name] ?? ValueGroup()
      if group.keys.isEmpty { groups[name] = group }
      group.add(try row.value(at: 1, as: type), key: key)
    }
    return groups.map { ($0, $1) }
  }

  /// `key` places the value among the others.
  @inline(__always)
  func add(_ value: consuming StoreValue, key: Int64) {
    switch consume value {
    case .null:
      hasNulls = true
      return
    case .real(let real): reals.append(real)
    case let other: others.append(other)
    }
    keys.append(key)
  }

  func add(_ other: ValueGroup) {
    totals.add(other.totals)
    (keys, reals, others) = (keys + other.keys, reals + other.reals, others + other.others)
  }

  /// In the order of their keys. One of the two is empty.
  var sortedValues: (reals: [Double], others: [StoreValue]) {
    if zip(keys, keys.dropFirst()).allSatisfy(<=) { return (reals, others) }
    let order: [Int] = keys.indices.sorted { (keys[$0], $0) < (keys[$1], $1) }
    return reals.isEmpty ? ([], order.map { others[$0] }) : (order.map { reals[$0] }, [])
  }
}
