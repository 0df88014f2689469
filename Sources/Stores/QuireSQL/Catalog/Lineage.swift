import QuireStore

/// What the builds that have opened a store called its properties. Names come and go, so this is what
/// gives each build its own values. Its coding keys are part of the file format.
struct Lineage: Codable, Equatable {
  /// One release of a program's models.
  struct Build: Codable, Equatable {
    let signature: String
    let version: [Int]

    init(_ schema: StoreSchema) { (signature, version) = (schema.signature, schema.version) }
  }

  /// One model, as some builds declare it.
  struct Declaration: Codable, Equatable {
    struct Entry: Codable, Equatable {
      let name: String
      var originalName: String?
      var id: Int
      var need: Need?
      /// Tells apart the Swift types that are stored alike.
      var typeName: String?
    }

    /// Why a build cannot read a row in which a property is null.
    enum Need: String, Codable {
      case value
      /// A required link, whose row is deleted with its target.
      case owner
    }

    /// Offsets in `builds`. Empty for what a store of format 1 held, which may be several builds' work.
    var builds: [Int] = []
    var entries: [Entry]

    var isRecorded: Bool { !builds.isEmpty }

    func declares(_ id: Int) -> Bool { entries.contains { $0.id == id } }
  }

  struct Shape: Codable, Equatable {
    let fingerprint: String
    let version: [Int]
    /// The build that gave the store this shape, if that is known.
    let build: Int?
  }

  var builds: [Build] = []
  /// By entity, oldest first.
  var declarations: [String: [Declaration]] = [:]
  /// The build whose version and fingerprint the catalog has.
  var currentBuild: Int?
  /// The shapes that the store has left without a plan, since a plan last ran, oldest first.
  var unplanned: [Shape] = []
  /// Names that columns and link tables have had, each with the only property that may take it again.
  var pastNames: [String: Int] = [:]
  /// For an attribute that was added to a table with rows, the highest key among those.
  var lastKeysBefore: [Int: Int64] = [:]
  /// The attributes whose values are still as an import found them.
  var imported: [Int] = []

  func versions(of declaration: Declaration) -> [[Int]] {
    declaration.builds.map { builds[$0].version }
  }

  /// The offset of a build, which is added if it is new.
  mutating func number(of build: Build) -> Int {
    if !builds.contains(build) { builds.append(build) }
    return builds.firstIndex(of: build) ?? 0
  }

  /// Has the builds that used one property use another.
  mutating func redirect(_ old: Int, to new: Int, in entity: String) {
    declarations[entity] = declarations[entity]?.map { declaration in
      var declaration: Declaration = declaration
      guard let offset = declaration.entries.firstIndex(where: { $0.id == old }) else {
        return declaration
      }
      if declaration.declares(new) {
        declaration.entries.remove(at: offset)
      } else {
        declaration.entries[offset].id = new
      }
      return declaration
    }
  }
}

extension Catalog {
  /// Oldest first. A table of format 1 has one, with all that it holds.
  func declarations(of table: Table) -> [Lineage.Declaration] {
    if let recorded = lineage.declarations[table.entity] { return recorded }
    let entries: [Lineage.Declaration.Entry] = table.properties.map {
      .init(name: $0.name, id: $0.id)
    }
    return entries.isEmpty ? [] : [Lineage.Declaration(entries: entries)]
  }
}

extension Lineage.Declaration {
  /// - Parameters:
  ///   - entity: The model that is declared.
  ///   - schema: The schema that has it.
  ///   - ids: The catalog's identifier for each of the entity's properties that is stored.
  init(_ entity: StoreSchema.Entity, of schema: StoreSchema, ids: [Int?]) {
    func need(of property: StoreSchema.Property) -> Need? {
      guard !property.isOptional, property.relationship?.isToMany != true else { return nil }
      guard let link = property.relationship, let inverse = link.inverse else { return .value }
      return schema.entities[link.destination].properties[inverse].relationship?.cascades == true
        ? .owner : .value
    }
    self.init(
      entries: zip(entity.properties, ids).compactMap { property, id in
        id.map {
          Entry(
            name: property.name, originalName: property.originalName, id: $0,
            need: need(of: property), typeName: property.typeName)
        }
      })
  }
}
