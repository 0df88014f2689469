import QuireStore
import Synchronization

/// What the engine knows of a model class: its properties, and where their fields lie in an
/// instance. There is one for each class, made at first use.
public final class _ModelType: @unchecked Sendable, Hashable {
  /// The class whose loading initialiser is running on this thread.
  static let loadingClass: ThreadLocal = ThreadLocal()
  /// The model that the default `==` last found equal to itself on this thread.
  static let lastDefaultEquality: ThreadLocal = ThreadLocal()
  private static let count: Atomic<Int> = Atomic(0)

  let modelClass: any PersistentModel.Type
  let classIdentifier: ObjectIdentifier
  let name: String
  /// The nearest model class that it inherits from.
  let superclass: _ModelType?
  /// Dense over the process, for tables that are indexed by type.
  let number: Int
  let rootNumber: Int
  let temporaryOrigin: PersistentIdentifier.Origin

  /// The inherited ones first, as in the lists below. They are the superclass's own objects.
  let properties: [Property]
  /// For each of those, its key path from this class.
  let keyPaths: [AnyKeyPath]
  /// Those that are stored.
  let attributes: [AttributeProperty]
  /// Those of `attributes` that are declared with `let`.
  let constants: [AttributeProperty]
  let ephemerals: [AttributeProperty]
  let relationships: [RelationshipProperty]
  let toOnes: [RelationshipProperty]
  /// The properties that a fetch reads, in the order of their columns.
  let loadedProperties: [Int]
  /// For `attributes`.
  let attributeFields: UnsafeBufferPointer<RowField>
  let rowLayout: RowLayout
  /// Whether a new instance needs more than its columns to be as its row says.
  let needsResetting: Bool
  let propertiesByKeyPath: [AnyKeyPath: Property]
  let identifierPaths: [AnyKeyPath]
  /// The arguments of `#Unique`. This and the next two leave out what it inherits.
  let compoundUniqueKeys: [[AnyKeyPath]]
  /// Those, and each property that is marked unique.
  let declaredUniqueKeys: [[AnyKeyPath]]
  let declaredIndexes: [[AnyKeyPath]]
  let hasUniqueKeys: Bool

  let stateOffset: Int
  /// Expansions number properties by slot. Slots have gaps where `#if` left a property out.
  private let slots: [Property?]
  /// An expansion counts from zero, and this class's slots follow its superclass's.
  let firstSlot: Int
  let slotOffsets: [Int]
  let observationPaths: UnsafeBufferPointer<Unmanaged<KeyPath<ObservationGroup, Int>>>

  /// The constants that have an initial value, which no initialiser may assign.
  let initializedConstants: [AttributeProperty]
  private let equality: Atomic<Int> = Atomic(0)

  init(_ modelClass: any PersistentModel.Type, name: String, declaration: ClassDeclaration) {
    let fields: FieldLayout = FieldLayout(of: modelClass)
    let superclass: _ModelType? = (_getSuperclass(modelClass) as? any PersistentModel.Type)?
      ._modelType
    let inherited: [Property] = superclass?.properties ?? []
    let firstSlot: Int = superclass?.slots.count ?? 0
    (self.modelClass, classIdentifier, self.name) = (modelClass, ObjectIdentifier(modelClass), name)
    (self.superclass, self.firstSlot) = (superclass, firstSlot)
    number = Self.count.add(1, ordering: .relaxed).oldValue
    rootNumber = superclass?.rootNumber ?? number
    temporaryOrigin = PersistentIdentifier.Origin(store: nil, entity: name)
    stateOffset = fields.offset(of: "_$state")

    let own: [Property] = zip(inherited.count..., declaration.properties).map { index, property in
      let place: Property.Place = Property.Place(
        owner: modelClass, ownerName: name, index: index,
        offset: fields.offset(of: property.isConstant ? property.name : "_" + property.name),
        slot: firstSlot + property.slot, isInRoot: superclass == nil)
      return property.shape.map { RelationshipProperty(property, place, shape: $0) }
        ?? AttributeProperty(property, place)
    }
    let properties: [Property] = inherited + own
    self.properties = properties
    attributes = properties.compactMap { $0 as? AttributeProperty }.filter { !$0.isEphemeral }
    constants = attributes.filter(\.isConstant)
    ephemerals = properties.compactMap { $0 as? AttributeProperty }.filter(\.isEphemeral)
    relationships = properties.compactMap { $0 as? RelationshipProperty }
    toOnes = relationships.filter { !$0.isToMany }
    let loadedBefore: [Int] = superclass?.loadedProperties ?? []
    let loaded: [Property] = (attributes.filter { !$0.isLazy } + toOnes).filter(own.contains)
    for (column, property) in zip((loadedBefore.count + 1)..., loaded) { property.column = column }
    loadedProperties = loadedBefore + loaded.map(\.index)
    attributeFields = RowField.table(attributes.map(RowField.init))
    needsResetting =
      !ephemerals.isEmpty || declaration.evaluatesDefaults || superclass?.needsResetting == true
    initializedConstants = constants.filter { $0.declaration.loadConstant != nil }
    rowLayout = RowLayout(
      modelClass, attributes: attributes, toOnes: toOnes,
      isPlain: !needsResetting && initializedConstants.isEmpty)

    keyPaths = declaration.allKeyPaths ?? properties.map(\.keyPath)
    propertiesByKeyPath = (superclass?.propertiesByKeyPath ?? [:])
      .merging(zip(keyPaths, properties)) { first, _ in first }
    identifierPaths = declaration.identifierPaths + (superclass?.identifierPaths ?? [])
    compoundUniqueKeys = declaration.uniqueKeys
    declaredUniqueKeys = compoundUniqueKeys + own.filter(\.isUnique).map { [$0.keyPath] }
    declaredIndexes = declaration.indexes
    hasUniqueKeys = !declaredUniqueKeys.isEmpty || superclass?.hasUniqueKeys == true

    var slots: [Property?] = Array(repeating: nil, count: (properties.map(\.slot).max() ?? -1) + 1)
    for property in properties { slots[property.slot] = property }
    self.slots = slots
    slotOffsets = slots.map { $0?.offset ?? 0 }
    observationPaths = ObservationGroup.keyPaths(slotsPerModel: slots.count + 1)
  }

  // MARK: Inheritance

  /// The class at the top, which stands for all its subclasses in tables, registries and plans.
  var root: _ModelType { superclass?.root ?? self }

  /// From the root down to this class.
  var ancestry: [_ModelType] { (superclass?.ancestry ?? []) + [self] }

  var ownProperties: ArraySlice<Property> {
    properties.dropFirst(superclass?.properties.count ?? 0)
  }

  func isKind(of other: _ModelType) -> Bool {
    self === other || superclass?.isKind(of: other) == true
  }

  /// The property must be one of a class with the same root.
  @inline(__always)
  func has(_ property: Property) -> Bool {
    property.isInRoot
      || (property.index < properties.count && properties[property.index] === property)
  }

  /// The key path that this class has for the same property. Any other is returned as it is.
  func ownKeyPath(for keyPath: AnyKeyPath) -> AnyKeyPath {
    propertiesByKeyPath[keyPath].map { keyPaths[$0.index] } ?? keyPath
  }

  /// An override has a key path of its own, which takes the inherited one's place in a subclass's list.
  public func _override(_ name: String, with keyPath: AnyKeyPath, in keyPaths: inout [AnyKeyPath]) {
    if let property = properties.last(where: { $0.name == name }) {
      keyPaths[property.index] = keyPath
    }
  }

  /// The type of an instance of any class with the same root.
  func dynamicType(of object: AnyObject) -> _ModelType {
    func find<Root: PersistentModel>(_: Root.Type) -> _ModelType {
      type(of: unsafeDowncast(object, to: Root.self))._modelType
    }
    return find(root.modelClass)
  }

  // MARK: Slots

  /// The slot under which insertion and deletion are observed.
  var lifecycleSlot: Int { slots.count }

  /// Nil for `lifecycleSlot`.
  func property(_ slot: Int) -> Property? { slot < slots.count ? slots[slot] : nil }

  func attribute(_ slot: Int) -> AttributeProperty {
    unsafeDowncast(slots[slot]!, to: AttributeProperty.self)
  }

  func relationship(_ slot: Int) -> RelationshipProperty {
    unsafeDowncast(slots[slot]!, to: RelationshipProperty.self)
  }

  // MARK: Schemas and instances

  /// Some types, and all that they inherit from or are related to, leaving out any that `isSame` as an
  /// earlier.
  static func closure(
    of roots: [_ModelType], isSame: (_ModelType, _ModelType) -> Bool = { $0 === $1 }
  ) -> [_ModelType] {
    var found: [_ModelType] = []
    var queue: ArraySlice<_ModelType> = roots[...]
    while let type = queue.popFirst() {
      guard !found.contains(where: { isSame($0, type) }) else { continue }
      found.append(type)
      queue += type.ancestry + type.relationships.map(\.memberType)
    }
    return found
  }

  /// A model may declare `==` in an extension, out of the macro's sight, so this tries it once.
  func usesDefaultEquality<Model: Equatable & AnyObject>(_ model: Model) -> Bool {
    if equality.load(ordering: .relaxed) == 0 {
      // An `==` that compares hashes comes back here.
      let probe: ThreadLocal = Self.lastDefaultEquality
      guard probe.value != -1 else { return false }
      probe.value = -1
      let isDefault: Bool =
        model == model && probe.value == Int(bitPattern: ObjectIdentifier(model))
      probe.value = 0
      equality.store(isDefault ? 1 : -1, ordering: .relaxed)
    }
    return equality.load(ordering: .relaxed) == 1
  }

  public static func == (lhs: _ModelType, rhs: _ModelType) -> Bool { lhs === rhs }

  public func hash(into hasher: inout Hasher) { hasher.combine(number) }
}
