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
    /// Nil until the model has a subclass.
    var hierarchy: Hierarchy?
  }

  struct Property: Codable, Equatable {
    /// Survives renaming.
    let id: Int
    /// It starts with `subclass` and a dot, if there is one.
    var name: String
    var subclass: String?
    /// Lets a build from before a rename find its data.
    var formerNames: [String] = []
    var attribute: Attribute?
    var relationship: Relationship?
  }

  struct Attribute: Codable, Equatable {
    var column: String
    var type: ValueType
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
    var definition: String
  }

  static let keyColumn: String = "quire_id"

  var version: [Int] = []
  var fingerprint: String = ""
  var tables: [Table] = []
  var lastPropertyID: Int = 0
  /// Format 1 has none.
  var lineage: Lineage = Lineage()

  var shape: Lineage.Shape {
    Lineage.Shape(fingerprint: fingerprint, version: version, build: lineage.currentBuild)
  }

  /// Whether a build of a higher version has opened the store. An import's version is no build's.
  func isNewer(than schema: StoreSchema) -> Bool {
    schema.version.lexicographicallyPrecedes(version)
      && !fingerprint.hasPrefix(StoreSchema.namesPrefix)
  }

  func tableIndex(of entity: String) -> Int? {
    tables.firstIndex { $0.entity == entity }
  }

  func table(of entity: String) -> Table? { tables.first { $0.entity == entity } }

  func property(_ id: Int) -> Property? {
    tables.lazy.flatMap(\.properties).first { $0.id == id }
  }

  /// Where a relationship's links are kept up to date. Nil once its inverse has gone on without it.
  func storageInUse(by id: Int) -> Relationship.Storage? {
    guard let link = property(id)?.relationship else { return nil }
    guard let inverse = link.inverse else { return link.storage }
    return property(inverse)?.relationship?.inverse == id ? link.storage : nil
  }
}

extension KeyedDecodingContainer {
  /// The catalog's synthesised initialiser calls this in place of the one that needs the key.
  fileprivate func decode(_: Lineage.Type, forKey key: Key) throws -> Lineage {
    try decodeIfPresent(Lineage.self, forKey: key) ?? Lineage()
  }
}

extension Catalog.Table {
  var columnNames: [String] {
    [Catalog.keyColumn, hierarchy?.column].compactMap(\.self) + properties.flatMap(\.columnNames)
  }

  /// The class and the property, for errors.
  func name(of property: Catalog.Property) -> String {
    property.subclass == nil ? "\(entity).\(property.name)" : property.name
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

  /// Whether this is stored as the property's type, or leads to the property's model.
  func holds(_ property: StoreSchema.Property, of schema: StoreSchema) -> Bool {
    switch property.kind {
    case .attribute(let type): attribute?.type == type
    case .relationship(let link):
      relationship?.destination == schema.entities[link.destination].name
    case .ephemeral, .classNumber: false
    }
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
