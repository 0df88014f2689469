import Foundation
import QuireSQL
import QuireStore

/// The table of one entity in one of Apple's stores. The store's model names no columns, so their names
/// are worked out, and must be just those that the table has.
struct AppleTable {
  private struct Column {
    let name: String
    /// The top-level property that it belongs to.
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
    // Names that clash are numbered in the order of their properties' names.
    var uses: [String: Int] = [:]
    var columns: [Column] = []
    func select(_ member: String, of property: String) -> Int {
      let stem: String = "Z\(member.uppercased())"
      let count: Int = uses[stem] ?? 0
      uses[stem] = count + 1
      columns.append(Column(name: count == 0 ? stem : "\(stem)\(count)", property: property))
      return columns.count
    }
    let toOnes: [String] = entity.relationships.filter { !$0.isToMany }.map(\.name)
    for name in (entity.attributes.map(\.name) + toOnes).sorted() {
      guard let attribute = entity.attributes.first(where: { $0.name == name }) else {
        _ = select(name, of: name)
        continue
      }
      fields.append(
        try AppleField(attribute, path: "\(entity.name).\(name)", externalFolder: externalFolder) {
          select($0, of: name)
        })
    }
    self.columns = columns
  }

  /// A to-one relationship's column, quoted.
  func column(of relationship: AppleModel.Relationship) -> String {
    columns.first { $0.property == relationship.name }?.name.quoted ?? ""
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
        "\(entity.name).\(column.property)", "there is no column \(column.name)")
    }
    if let stray = found.subtracting(others + ["Z_PK", "Z_ENT", "Z_OPT"]).min() {
      throw StoreError.unconvertible(entity.name, "no property accounts for the column \(stray)")
    }
  }
}
