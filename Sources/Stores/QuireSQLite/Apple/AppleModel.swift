import Foundation
import QuireSQL
import QuireStore

/// The model that wrote one of Apple's stores, as the store's own tables describe it.
struct AppleModel {
  /// A class that inherits from no other, and its subclasses, whose rows share its table.
  struct Entity {
    /// The root first, and each after the one that it inherits from.
    var classes: [Class]
    let highestKey: Int64
    /// Both by class, and then in the order of their names.
    var attributes: [Attribute] = []
    var relationships: [Relationship] = []

    var name: String { classes[0].name }
  }

  struct Class: Equatable {
    let name: String
    /// Its `Z_ENT`, which is part of some columns' names.
    let number: Int64
    /// Those that it inherits from, nearest first.
    let ancestors: [String]

    /// Nil for a root class.
    var subclassName: String? { ancestors.isEmpty ? nil : name }

    func isKind(of other: Class) -> Bool { self == other || ancestors.contains(other.name) }
  }

  struct Attribute {
    /// The values of `NSAttributeType`.
    enum Code: Int {
      case int16 = 100
      case int32 = 200
      case int64 = 300
      case decimal = 400
      case double = 500
      case float = 600
      case string = 700
      case boolean = 800
      case date = 900
      case data = 1000
      case uuid = 1100
      case url = 1200
      case transformable = 1800
      case composite = 2100
    }

    let owner: Class
    let name: String
    let originalName: String?
    /// Nil for one that is not known.
    let code: Code?
    let isOptional: Bool
    let isExternal: Bool
    let isEnum: Bool
    /// Whether it is an enum whose members are its cases, rather than its raw value.
    let listsCases: Bool
    let members: [Attribute]
  }

  struct Relationship {
    let owner: Class
    let name: String
    let originalName: String?
    let destination: String
    let inverse: String?
    let isToMany: Bool
  }

  /// No real model's description comes near this, and a damaged one could inflate without end.
  private static let mostBytes: Int = 256 << 20

  let entities: [Entity]
  let version: [Int]
  let identifier: UUID

  static func isDescribed(in connection: any SQLConnection) throws -> Bool {
    try connection.integer(
      "SELECT count(*) FROM sqlite_master WHERE name IN ('Z_PRIMARYKEY', 'Z_METADATA')") == 2
  }

  init(reading connection: any SQLConnection) throws {
    guard
      case .blob(let packed)? = try? connection.value(
        "SELECT Z_CONTENT FROM Z_MODELCACHE", as: .blob),
      let archive = packed.inflated(limit: Self.mostBytes),
      let described = try? ArchivedObject(propertyList: archive)["NSEntities"]?.entries,
      case .blob(let plist) = try connection.value("SELECT Z_PLIST FROM Z_METADATA", as: .blob),
      let metadata = try? ArchivedObject(propertyList: plist)
    else {
      throw StoreError(
        .notAStore,
        "The file is one of Apple's stores, but has no readable description of its model.",
        remedy:
          "Open it once with its own app on a recent system, and copy it again with its -wal file.")
    }
    let stated: [Int]? = metadata["NSStoreModelVersionIdentifiers"]?.elements?.first?.text?
      .split(separator: ".").compactMap { Int($0) }
    version = stated.flatMap { $0.count == 3 ? $0 : nil } ?? [1, 0, 0]
    identifier =
      try connection.value("SELECT Z_UUID FROM Z_METADATA", as: .text).text
      .flatMap(UUID.init(uuidString:)) ?? UUID()

    entities = try Self.entities(described, on: connection)
  }

  private static func entities(
    _ described: [String: ArchivedObject], on connection: any SQLConnection
  ) throws -> [Entity] {
    var rows: [(name: String, number: Int64, highestKey: Int64, superclass: Int64)] = []
    try connection.query("SELECT Z_NAME, Z_ENT, Z_MAX, Z_SUPER FROM Z_PRIMARYKEY ORDER BY 2", []) {
      row in
      // The others are history.
      guard let name = try row.value(at: 0, as: .text).text, described[name] != nil else { return }
      rows.append(try (name, row.key(at: 1), row.key(at: 2), row.key(at: 3)))
    }
    var entities: [Entity] = []
    var waiting: [(Class, highestKey: Int64)] = rows.filter { $0.superclass == 0 }.reversed()
      .map { (Class(name: $0.name, number: $0.number, ancestors: []), $0.highestKey) }
    while let (next, highestKey) = waiting.popLast() {
      if next.ancestors.isEmpty { entities.append(Entity(classes: [], highestKey: highestKey)) }
      entities[entities.count - 1].add(next, described[next.name])
      waiting += rows.filter { $0.superclass == next.number && next.number != 0 }.reversed().map {
        (Class(name: $0.name, number: $0.number, ancestors: [next.name] + next.ancestors), 0)
      }
    }
    if let lost = Set(described.keys).subtracting(entities.flatMap(\.classes).map(\.name)).min() {
      throw StoreError.unconvertible(lost, "it has no table")
    }
    return entities
  }
}

extension AppleModel.Entity {
  /// A subclass's description may repeat the properties that it inherits.
  fileprivate mutating func add(_ owner: AppleModel.Class, _ description: ArchivedObject?) {
    classes.append(owner)
    let inherited: [String] =
      attributes.filter { owner.isKind(of: $0.owner) }.map(\.name)
      + relationships.filter { owner.isKind(of: $0.owner) }.map(\.name)
    let properties: [String: ArchivedObject] = description?["NSProperties"]?.entries ?? [:]
    for (key, property) in properties.sorted(by: { $0.key < $1.key })
    where !inherited.contains(key) && property["NSIsTransient"]?.isTrue != true {
      guard let destination = property["NSDestinationEntity"]?["NSEntityName"]?.text else {
        attributes.append(AppleModel.Attribute(key, property, in: owner, depth: 0))
        continue
      }
      relationships.append(
        AppleModel.Relationship(
          owner: owner, name: key, originalName: property.originalName(of: key),
          destination: destination,
          inverse: property["NSInverseRelationship"]?["NSPropertyName"]?.text,
          isToMany: property["NSMaxCount"]?.integer != 1))
    }
  }
}

extension AppleModel.Attribute {
  fileprivate init(
    _ name: String, _ description: ArchivedObject, in owner: AppleModel.Class, depth: Int
  ) {
    let notes: [String: ArchivedObject] = description["NSUserInfo"]?.entries ?? [:]
    // A damaged archive could make a struct its own member.
    let members: [ArchivedObject] =
      depth < 8 ? description["NSCompositeElements"]?.elements ?? [] : []
    self.init(
      owner: owner, name: name, originalName: description.originalName(of: name),
      code: description["NSAttributeType"]?.integer.flatMap(Code.init),
      isOptional: description["NSIsOptional"]?.isTrue == true,
      isExternal: (description["NSFlagsKey"]?.integer ?? 0) & 4 != 0,
      isEnum: notes["EnumType"]?.isTrue == true, listsCases: notes["enum"] != nil,
      members: members.map {
        Self($0["NSPropertyName"]?.text ?? "", $0, in: owner, depth: depth + 1)
      })
  }
}

extension ArchivedObject {
  fileprivate func originalName(of name: String) -> String? {
    self["NSRenamingIdentifier"]?.text.flatMap { $0 == name ? nil : $0 }
  }
}

extension StoreError {
  /// For a part of one of Apple's stores that cannot be read with certainty.
  static func unconvertible(_ name: String, _ reason: String) -> StoreError {
    StoreError(
      .migrationRefused, "\(name) cannot be read from Apple's store: \(reason).",
      remedy:
        "Export those values with the app that wrote them, or store them in a plainer form first.")
  }
}
