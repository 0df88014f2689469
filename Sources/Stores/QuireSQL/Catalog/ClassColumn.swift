import QuireStore

/// The column that names each row's class, and the numbers by which one build knows those classes.
struct ClassColumn {
  /// Quoted.
  let name: String
  /// What the column holds for each number.
  let values: [StoreValue]
  /// For each stored name. A class that the build lacks counts as its nearest ancestor that it has.
  let numbers: [String: Int]

  /// Nil unless the table knows each of the entity's subclasses.
  init?(for entity: StoreSchema.Entity, in table: Catalog.Table) {
    let known: [String] = entity.subclasses.map(\.name)
    guard let hierarchy = table.hierarchy, known.allSatisfy(hierarchy.superclasses.keys.contains)
    else { return nil }
    name = hierarchy.column.quoted
    values = [.null] + known.map(StoreValue.text)
    numbers = Dictionary(
      uniqueKeysWithValues: hierarchy.superclasses.keys.compactMap { stored in
        hierarchy.ancestry(of: stored).lazy.compactMap(known.firstIndex).first.map {
          (stored, $0 + 1)
        }
      })
  }

  /// SQL for the number of a row's class.
  func number(in alias: String) -> String {
    let cases: [String] = numbers.sorted { $0.key < $1.key }.map { "WHEN \($0.literal) THEN \($1)" }
    return "CASE \(alias).\(name) \(cases.joined(separator: " ")) ELSE 0 END"
  }

  /// SQL that can use the column's index. Nil if the root class is among those wanted.
  func test(of wanted: [StoreValue], in alias: String) -> String? {
    guard !wanted.isEmpty, !wanted.contains(.integer(0)) else { return nil }
    let names: [String] = numbers.filter { wanted.contains(.integer(Int64($0.value))) }.keys
      .sorted()
    return "\(alias).\(name) IN (\(names.map(\.literal).joined(separator: ", ")))"
  }
}
