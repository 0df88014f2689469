import Foundation
import QuireStore

/// The store's own record of its tables. It is kept as JSON, so its coding keys are part of the
/// file format.
///
/// It lists all that the store holds, which may be more than any one build's models name.
struct Catalog: Codable, Equatable {
  struct Table: Codable, Equatable {
    let entity: String
    let name: String
    var properties: [Property] = []
    var indexes: [Index] = []
  }

  struct Property: Codable, Equatable {
    /// Survives renaming.
    let id: Int
    var name: String
    /// Lets a build from before a rename find its data.
    var formerNames: [String] = []
    var attribute: Attribute?
    var relationship: Relationship?
  }

  struct Attribute: Codable, Equatable {
    var column: String
    let type: ValueType
    var isRequired: Bool
    /// For indexed text: holds the composed spelling where that differs from the column's.
    var composedColumn: String?
    /// What a build that does not know this attribute stores in its new rows.
    var filler: Filler?
  }

  struct Relationship: Codable, Equatable {
    /// Which of the places below holds the links now. The others are left over from earlier models.
    enum Storage: String, Codable {
      case column, inverseColumn, linkTable
    }

    let destination: String
    var storage: Storage
    var isRequired: Bool = false
    /// The property that was kept in step with this one when it was last written.
    var inverse: Int?
    var column: String?
    /// Beside `column`: the row's place in the to-many inverse.
    var positionColumn: String?
    var linkTable: String?
  }

  struct Index: Codable, Equatable {
    let name: String
    let properties: [Int]
    let isUnique: Bool
    /// The indexed expressions, as SQL.
    let definition: String
  }

  static let keyColumn: String = "quire_id"

  var version: [Int] = []
  var fingerprint: String = ""
  var tables: [Table] = []
  var lastPropertyID: Int = 0

  func tableIndex(of entity: String) -> Int? {
    tables.firstIndex { $0.entity == entity }
  }

  func property(_ id: Int) -> Property? {
    tables.lazy.flatMap(\.properties).first { $0.id == id }
  }
}

extension Catalog.Table {
  var columnNames: [String] {
    [Catalog.keyColumn] + properties.flatMap(\.columnNames)
  }

  /// For each of the entity's properties, the offset of the stored property that holds its data.
  func matches(for entity: StoreSchema.Entity) -> [Int?] {
    typealias Rule = (StoreSchema.Property, Catalog.Property) -> Bool
    // A pending rename goes first, so that a new property may take over the old name.
    let rules: [Rule] = [
      { new, old in
        new.originalName == old.name && !old.formerNames.contains(new.name)
          && !properties.contains { $0.name == new.name }
      },
      { new, old in new.name == old.name },
      { new, old in old.formerNames.contains(new.name) },
    ]
    var matches: [Int?] = entity.properties.map { _ in nil }
    var unclaimed: [Int] = Array(properties.indices)
    for rule in rules {
      for (offset, property) in entity.properties.enumerated() where matches[offset] == nil {
        if case .ephemeral = property.kind { continue }
        matches[offset] = unclaimed.firstIndex { rule(property, properties[$0]) }
          .map { unclaimed.remove(at: $0) }
      }
    }
    return matches
  }
}

extension Catalog.Property {
  var columnNames: [String] {
    [
      attribute?.column, attribute?.composedColumn, relationship?.column,
      relationship?.positionColumn,
    ]
    .compactMap(\.self)
  }
}

extension Catalog.Relationship.Storage {
  init(_ relationship: StoreSchema.Relationship, in schema: StoreSchema) {
    let inverse: StoreSchema.Relationship? = relationship.inverse.flatMap {
      schema.entities[relationship.destination].properties[$0].relationship
    }
    self =
      !relationship.isToMany ? .column : inverse?.isToMany == false ? .inverseColumn : .linkTable
  }
}
