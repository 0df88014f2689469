import QuireStore

/// Keeps one transaction of an older build from leaving rows that a newer build could not read.
struct RequirementCheck {
  private let layout: Layout
  private let lookup: RowLookup
  /// For each requirement, by offset, the rows that may have come to lack it.
  private var suspects: [Int: [Int64]] = [:]

  init(layout: Layout, rows: RowLookup) {
    self.layout = layout
    lookup = rows
  }

  /// Notes a row whose properties are being set. Nil stands for all those of a new row.
  mutating func noteWrite(of properties: [Int]?, to key: Int64, in entity: Int) {
    for (offset, requirement) in layout.requirements.enumerated()
    where requirement.entity == entity
      && properties?.contains(where: { $0 == requirement.property }) != false
    {
      suspects[offset, default: []].append(key)
    }
  }

  /// Call before deleting rows. Returns them, with those that the newer build would delete too.
  mutating func deletions(following keys: [Int64], in table: String) throws -> [String: [Int64]] {
    var found: [String: [Int64]] = [table: keys]
    var waiting: [(table: String, keys: [Int64])] = [(table, keys)]
    while let (table, keys) = waiting.popLast() {
      for (offset, requirement) in layout.requirements.enumerated()
      where requirement.target == table {
        let dependants: [Int64] = try rows(of: requirement, where: requirement.column, isIn: keys)
        guard requirement.cascades else {
          suspects[offset, default: []] += dependants
          continue
        }
        let new: [Int64] = Array(Set(dependants).subtracting(found[requirement.table] ?? []))
        if new.isEmpty { continue }
        found[requirement.table, default: []] += new
        waiting.append((requirement.table, new))
      }
    }
    return found
  }

  func verify() throws {
    for (offset, keys) in suspects where !keys.isEmpty {
      let requirement: Requirement = layout.requirements[offset]
      let lacking: [Int64] = try rows(
        of: requirement, where: Catalog.keyColumn, isIn: keys, and: "\(requirement.column) IS NULL")
      guard let key = lacking.first else { continue }
      throw StoreError(
        .schemaChanged,
        "Another build requires \(requirement.name), and this change would leave row \(key) without it.",
        remedy:
          "Make the change in that build. If this one replaces it, give its schema a higher version."
      )
    }
  }

  private func rows(
    of requirement: Requirement, where value: String, isIn keys: [Int64], and test: String = "1 = 1"
  ) throws
    -> [Int64]
  {
    var found: [Int64] = []
    try lookup.visit(
      [Catalog.keyColumn], from: requirement.table, where: value, isIn: keys,
      among: "\(requirement.rows) AND \(test)"
    ) { found.append(try $0.key()) }
    return found
  }
}
