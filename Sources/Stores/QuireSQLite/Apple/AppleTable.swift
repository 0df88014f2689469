import Foundation
import QuireSQL
import QuireStore

/// The table of one entity in one of Apple's stores. The store's model names no columns, so their names
/// are worked out, and must be just those that the table has.
struct AppleTable {
  private struct Column {
    let name: String
    /// The class and the top-level property that it belongs to.
    let owner: AppleModel.Class
    let property: String
  }

  let entity: AppleModel.Entity
  /// One for each attribute.
  private(set) var fields: [AppleField] = []
  /// In the order in which they are selected, after the key.
  private var columns: [Column] = []

  /// Quoted.
  var name: String { "Z\(entity.name.uppercased())".quoted }

  var selection: [String] { ["Z_PK"] + columns.map(\.name.quoted) }

  init(_ entity: AppleModel.Entity, externalFolder: URL) throws {
    self.entity = entity
    // Names that clash are numbered in the order of their classes, and then of their properties' names.
    var uses: [String: Int] = [:]
    var columns: [Column] = []
    func select(_ member: String, of property: String, in owner: AppleModel.Class) -> Int {
      let stem: String = "Z\(member.uppercased())"
      let count: Int = uses[stem] ?? 0
      uses[stem] = count + 1
      columns.append(
        Column(name: count == 0 ? stem : "\(stem)\(count)", owner: owner, property: property))
      return columns.count
    }
    for owner in entity.classes {
      let attributes: [AppleModel.Attribute] = entity.attributes.filter { $0.owner == owner }
      let toOnes: [String] = entity.relationships.filter { $0.owner == owner && !$0.isToMany }.map(
        \.name)
      for name in (attributes.map(\.name) + toOnes).sorted() {
        guard let attribute = attributes.first(where: { $0.name == name }) else {
          _ = select(name, of: name, in: owner)
          continue
        }
        fields.append(
          try AppleField(attribute, path: "\(owner.name).\(name)", externalFolder: externalFolder) {
            select($0, of: name, in: owner)
          })
      }
    }
    self.columns = columns
  }

  func has(_ name: String) -> Bool { entity.classes.contains { $0.name == name } }

  /// A to-one relationship's column, quoted.
  func column(of relationship: AppleModel.Relationship) -> String {
    columns.first { $0.owner == relationship.owner && $0.property == relationship.name }?.name
      .quoted ?? ""
  }

  /// SQL for the number of a row's class, which is null if its `Z_ENT` is none of them.
  var classNumber: String {
    "CASE Z_ENT \(entity.classes.enumerated().map { "WHEN \($1.number) THEN \($0)" }.joined(separator: " ")) END"
  }

  /// - Parameters:
  ///   - others: The columns that other entities' relationships have here.
  ///   - connection: A connection to the store.
  func check(allowing others: [String], on connection: any SQLConnection) throws {
    var found: Set<String> = []
    try connection.query(
      "SELECT name FROM pragma_table_info(?1)", [.text("Z\(entity.name.uppercased())")]
    ) {
      found.insert(try $0.value(at: 0, as: .text).text ?? "")
    }
    for column in columns where found.remove(column.name) == nil {
      throw StoreError.unconvertible(
        "\(column.owner.name).\(column.property)", "there is no column \(column.name)")
    }
    // A link to a class with subclasses has a second column, for its target's class.
    if let stray = found.subtracting(others + ["Z_PK", "Z_ENT", "Z_OPT"])
      .filter({ $0.prefixMatch(of: /Z[0-9]+_/) == nil }).min()
    {
      throw StoreError.unconvertible(entity.name, "no property accounts for the column \(stray)")
    }
    if entity.classes.count > 1 { try checkClasses(on: connection) }
  }

  /// Only the values show that two subclasses' columns of one name have been told apart rightly.
  private func checkClasses(on connection: any SQLConnection) throws {
    for owner in entity.classes {
      let numbers: [String] = entity.classes.filter { $0.isKind(of: owner) }.map {
        String($0.number)
      }
      let tests: [String] =
        owner.subclassName == nil
        ? ["1"] : columns.filter { $0.owner == owner }.map { "\($0.name.quoted) IS NOT NULL" }
      guard !tests.isEmpty,
        let key = try connection.value(
          """
          SELECT Z_PK FROM \(name) WHERE coalesce(Z_ENT, 0) NOT IN (\(numbers.joined(separator: ", "))) \
          AND (\(tests.joined(separator: " OR "))) LIMIT 1
          """, as: .integer
        ).integer
      else { continue }
      throw StoreError.unconvertible(
        owner.name, "row \(key) has its values, and is of another class")
    }
  }
}
