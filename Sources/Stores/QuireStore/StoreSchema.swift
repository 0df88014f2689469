import Foundation

/// The shape of the data in one store. Entities and properties are named by their offsets.
package struct StoreSchema {
  /// A class that inherits from no other, and its subclasses.
  package struct Entity {
    package let name: String
    /// Their class numbers start at one, after the root's.
    package let subclasses: [Subclass]
    package let properties: [Property]
    package let indexes: [Index]
    /// The names of the types that its class is nested in.
    package let scope: String

    package init(
      name: String, subclasses: [Subclass] = [], properties: [Property], indexes: [Index],
      scope: String = ""
    ) {
      self.name = name
      self.subclasses = subclasses
      self.scope = scope
      self.properties = properties
      self.indexes = indexes
    }
  }

  package struct Subclass {
    package let name: String
    package let superclass: String

    package init(name: String, superclass: String) {
      self.name = name
      self.superclass = superclass
    }
  }

  package struct Property {
    /// The property that an entity with subclasses has last.
    package static var classNumber: Property {
      Property(name: "", originalName: nil, isOptional: false, kind: .classNumber, makeDefault: nil)
    }

    /// Both names start with `subclass` and a dot, if there is one.
    package private(set) var name: String
    package private(set) var originalName: String?
    /// The class that declares it, unless that is the root. Only that class's rows have it.
    package private(set) var subclass: String?
    /// Whether the history keeps its value when a row is deleted.
    package var isPreserved: Bool = false
    package let isOptional: Bool
    package let kind: Kind
    /// An attribute's Swift type, inside any optionals.
    package let typeName: String?
    /// Evaluates the declared default, which may differ from call to call.
    package let makeDefault: (() throws -> StoreValue)?
    /// Gives zero, or another plain value of the type, where a row must have something.
    package let makePlaceholder: () -> StoreValue?
    /// Decodes a value as the property's own type, and encodes it again.
    package let normalize: (StoreValue) throws -> StoreValue

    package init(
      name: String, originalName: String?, isOptional: Bool, kind: Kind, typeName: String? = nil,
      makeDefault: (() throws -> StoreValue)?,
      makePlaceholder: @escaping () -> StoreValue? = { nil },
      normalize: @escaping (StoreValue) throws -> StoreValue = { $0 }
    ) {
      self.name = name
      self.originalName = originalName
      self.isOptional = isOptional
      self.kind = kind
      self.typeName = typeName
      self.makeDefault = makeDefault
      self.makePlaceholder = makePlaceholder
      self.normalize = normalize
    }

    package func declared(in subclass: String?) -> Property {
      guard let subclass else { return self }
      var property: Property = self
      (property.subclass, property.name) = (subclass, "\(subclass).\(name)")
      property.originalName = originalName.map { "\(subclass).\($0)" }
      return property
    }

    /// Whether the catalog lists it.
    package var isStored: Bool {
      switch kind {
      case .attribute, .relationship: true
      case .ephemeral, .classNumber: false
      }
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
    /// Tells the class of a row, as an integer.
    case classNumber
  }

  package struct Relationship {
    package let destination: Int
    /// The class that its members must have, unless that is the destination's root.
    package let subclass: String?
    package let inverse: Int?
    package let isToMany: Bool
    /// Whether deleting its owner deletes its members.
    package let cascades: Bool

    package init(
      destination: Int, subclass: String? = nil, inverse: Int?, isToMany: Bool,
      cascades: Bool = false
    ) {
      self.subclass = subclass
      self.cascades = cascades
      self.destination = destination
      self.inverse = inverse
      self.isToMany = isToMany
    }
  }

  package struct Index {
    package let properties: [Int]
    package let isUnique: Bool
    /// The class whose rows a unique key is for, unless it is for all.
    package let subclass: String?

    package init(properties: [Int], isUnique: Bool, subclass: String? = nil) {
      self.subclass = subclass
      self.properties = properties
      self.isUnique = isUnique
    }
  }

  package let entities: [Entity]
  /// Major, minor and patch.
  package var version: [Int]
  /// False if `version` is only the default.
  package var statesVersion: Bool
  /// Tells one release's models from another's, even where they have the same shape.
  package private(set) var signature: String = ""

  package init(entities: [Entity], version: [Int], statesVersion: Bool = true) {
    self.entities = entities
    self.version = version
    self.statesVersion = statesVersion
    let spellings: [String] = entities.map { entity in
      let names: [String] = entity.properties.map {
        "\($0.name)<\($0.originalName ?? ""):\($0.typeName ?? "")"
      }
      return "\(entity.scope).\(entity.name):\(names.joined(separator: ","))"
    }
    signature = ([fingerprint] + spellings.sorted()).joined(separator: "\n").stableHash
  }

  /// Equal for schemas of the same shape, whatever their versions and the order of declaration.
  package var fingerprint: String {
    let lines: [String] = entities.flatMap { entity in
      let properties: [String] = entity.properties.compactMap { property in
        describe(property.kind).map { "\(property.name):\($0):\(property.isOptional)" }
      }
      let keys: [String] = entity.indexes.filter(\.isUnique).map { index in
        "unique\(index.subclass ?? ""):"
          + index.properties.map { entity.properties[$0].name }.joined(separator: ",")
      }
      return (entity.classNames + properties + keys).map { "\(entity.name).\($0)" }
    }
    return lines.sorted().joined(separator: "\n").stableHash
  }

  /// Equal for schemas with the same names. An imported store has this for a fingerprint, since its
  /// file does not tell how Swift types would be stored.
  package var namesFingerprint: String {
    let names: [String] = entities.flatMap { entity in
      (entity.classNames + entity.properties.filter(\.isStored).map(\.name)).map {
        "\(entity.name).\($0)"
      }
    }
    return Self.namesPrefix + names.sorted().joined(separator: "\n").stableHash
  }

  package static let namesPrefix: String = "names "

  private func describe(_ kind: Kind) -> String? {
    switch kind {
    case .attribute(let type): type.rawValue
    case .relationship(let link):
      "\(link.isToMany ? "many" : "one") \(link.subclass ?? entities[link.destination].name)"
    case .ephemeral, .classNumber: nil
    }
  }
}

extension StoreSchema.Entity {
  /// A line of a fingerprint for each class.
  fileprivate var classNames: [String] { [""] + subclasses.map { "\($0.name)<\($0.superclass)" } }
}

extension String {
  /// A property's name without the subclass that it starts with.
  package func withoutPrefix(for subclass: String?) -> String {
    subclass.map { String(trimmingPrefix($0 + ".")) } ?? self
  }
}

// The default closures are generated from declarations and capture nothing.
extension StoreSchema: @unchecked Sendable {}
