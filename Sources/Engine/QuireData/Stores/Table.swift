import QuireStore

/// Where a container keeps a model class and its subclasses.
final class Table {
  /// Properties that no two rows of a class, or of its subclasses, have the same values for.
  struct UniqueKey {
    let type: _ModelType
    let properties: [Property]
  }

  /// The root class.
  let type: _ModelType
  let hierarchy: ClassHierarchy
  let store: any Store
  let storeIndex: Int
  /// The offset in its store's schema.
  let entity: Int
  let storeIdentifier: String
  let uniqueKeys: [UniqueKey]
  /// By class number.
  private let origins: [PersistentIdentifier.Origin]

  init(_ hierarchy: ClassHierarchy, store: any Store, storeIndex: Int, entity: Int) throws {
    type = hierarchy.root
    self.hierarchy = hierarchy
    self.store = store
    self.storeIndex = storeIndex
    self.entity = entity
    storeIdentifier = store.identifier.uuidString
    origins = hierarchy.classes.map {
      PersistentIdentifier.Origin(store: store.identifier.uuidString, entity: $0.name)
    }
    uniqueKeys = try hierarchy.classes.flatMap { type in
      try type.declaredUniqueKeys.map {
        UniqueKey(type: type, properties: try type.indexedProperties($0))
      }
    }
  }

  /// Those of every class.
  var relationships: [RelationshipProperty] { hierarchy.relationships }

  @inline(__always)
  func index(of property: Property) -> Int { hierarchy.index(of: property) }

  /// The properties that have changed, if its rows have only been updated.
  func properties(changedBy changes: ChangeSet) -> [Property]? {
    changes.properties[entity]?.map { hierarchy.properties[$0] }
  }

  func identifier(_ key: Int64, classNumber: Int) -> PersistentIdentifier {
    PersistentIdentifier(origins[classNumber], key: .stored(key))
  }

  /// Whether a row's class passes a test. It says nothing of a row that is absent.
  func condition(on row: RowPath = .root, classPasses test: (_ModelType) -> Bool) -> Condition {
    let numbers: [Int] = hierarchy.classes.indices.filter { test(hierarchy.classes[$0]) }
    guard let index = hierarchy.classIndex, (1..<hierarchy.classes.count).contains(numbers.count)
    else {
      return .constant(!numbers.isEmpty)
    }
    return .isIn(.attribute(row, index), numbers.map { .integer(Int64($0)) }, .integer)
  }

  /// Selects the rows of a class and of its subclasses.
  func rows(ofKind type: _ModelType) -> Condition {
    type === self.type ? .constant(true) : condition { $0.isKind(of: type) }
  }
}
