import Foundation

/// The shape of the data in one store. Entities and properties are named by their offsets.
package struct StoreSchema {
  package struct Entity {
    package let name: String
    package let properties: [Property]
    package let indexes: [Index]

    package init(name: String, properties: [Property], indexes: [Index]) {
      self.name = name
      self.properties = properties
      self.indexes = indexes
    }
  }

  package struct Property {
    package let name: String
    package let originalName: String?
    package let isOptional: Bool
    package let kind: Kind
    /// Evaluates the declared default, which may differ from call to call.
    package let makeDefault: (() throws -> StoreValue)?
    /// Gives zero, or another plain value of the type, where a row must have something.
    package let makePlaceholder: () -> StoreValue?

    package init(
      name: String, originalName: String?, isOptional: Bool, kind: Kind,
      makeDefault: (() throws -> StoreValue)?,
      makePlaceholder: @escaping () -> StoreValue? = { nil }
    ) {
      self.name = name
      self.originalName = originalName
      self.isOptional = isOptional
      self.kind = kind
      self.makeDefault = makeDefault
      self.makePlaceholder = makePlaceholder
    }

    package var relationship: Relationship? {
      if case .relationship(let relationship) = kind { relationship } else { nil }
    }
  }

  package enum Kind {
    case attribute(ValueType)
    case relationship(Relationship)
    /// Has an offset like any property, but nothing in the store.
    case ephemeral
  }

  package struct Relationship {
    package let destination: Int
    package let inverse: Int?
    package let isToMany: Bool

    package init(destination: Int, inverse: Int?, isToMany: Bool) {
      self.destination = destination
      self.inverse = inverse
      self.isToMany = isToMany
    }
  }

  package struct Index {
    package let properties: [Int]
    package let isUnique: Bool

    package init(properties: [Int], isUnique: Bool) {
      self.properties = properties
      self.isUnique = isUnique
    }
  }

  package let entities: [Entity]
  /// Major, minor and patch.
  package var version: [Int]

  package init(entities: [Entity], version: [Int]) {
    self.entities = entities
    self.version = version
  }

  /// Equal for schemas of the same shape, whatever their versions and the order of declaration.
  package var fingerprint: String {
    let lines: [String] = entities.flatMap { entity in
      let properties: [String] = entity.properties.compactMap { property in
        describe(property.kind).map { "\(property.name):\($0):\(property.isOptional)" }
      }
      let keys: [String] = entity.indexes.filter(\.isUnique).map { index in
        "unique:" + index.properties.map { entity.properties[$0].name }.joined(separator: ",")
      }
      return ([""] + properties + keys).map { "\(entity.name).\($0)" }
    }
    return lines.sorted().joined(separator: "\n").stableHash
  }

  private func describe(_ kind: Kind) -> String? {
    switch kind {
    case .attribute(let type): type.rawValue
    case .relationship(let link):
      "\(link.isToMany ? "many" : "one") \(entities[link.destination].name)"
    case .ephemeral: nil
    }
  }
}

// The default closures are generated from declarations and capture nothing.
extension StoreSchema: @unchecked Sendable {}
