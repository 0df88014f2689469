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
  let name: String
  /// Dense over the process, for tables that are indexed by type.
  let number: Int = count.add(1, ordering: .relaxed).oldValue
  let temporaryOrigin: PersistentIdentifier.Origin

  let properties: [Property]
  /// Those that are stored.
  let attributes: [AttributeProperty]
  /// Those of `attributes` that are declared with `let`.
  let constants: [AttributeProperty]
  let ephemerals: [AttributeProperty]
  let relationships: [RelationshipProperty]
  let toOnes: [RelationshipProperty]
  /// The properties that a fetch reads, in the order of their columns.
  let loadedProperties: [Int]
  /// For `attributes`, and for the to-one relationships.
  let attributeFields: UnsafeBufferPointer<RowField>
  let referenceFields: UnsafeBufferPointer<RowField>
  /// Whether a new instance needs more than those to be as its row says.
  let needsResetting: Bool
  let propertiesByKeyPath: [AnyKeyPath: Property]
  let identifierPaths: [AnyKeyPath]
  /// The arguments of `#Unique`.
  let compoundUniqueKeys: [[AnyKeyPath]]
  /// Those, and each property that is marked unique.
  let declaredUniqueKeys: [[AnyKeyPath]]
  let declaredIndexes: [[AnyKeyPath]]

  let stateOffset: Int
  /// Expansions number properties by slot. Slots have gaps where `#if` left a property out.
  private let slots: [Property?]
  let slotOffsets: [Int]
  let observationPaths: UnsafeBufferPointer<Unmanaged<KeyPath<ObservationGroup, Int>>>

  private let equality: Atomic<Int> = Atomic(0)

  init(_ modelClass: any PersistentModel.Type, name: String, declaration: ClassDeclaration) {
    let fields: FieldLayout = FieldLayout(of: modelClass)
    self.modelClass = modelClass
    self.name = name
    temporaryOrigin = PersistentIdentifier.Origin(store: nil, entity: name)
    stateOffset = fields.offset(of: "_$state")

    let properties: [Property] = declaration.properties.enumerated().map { index, property in
      let place: Property.Place = Property.Place(
        owner: modelClass, ownerName: name, index: index,
        offset: fields.offset(of: property.isConstant ? property.name : "_" + property.name))
      return property.shape.map { RelationshipProperty(property, place, shape: $0) }
        ?? AttributeProperty(property, place)
    }
    self.properties = properties
    attributes = properties.compactMap { $0 as? AttributeProperty }.filter { !$0.isEphemeral }
    constants = attributes.filter(\.isConstant)
    ephemerals = properties.compactMap { $0 as? AttributeProperty }.filter(\.isEphemeral)
    relationships = properties.compactMap { $0 as? RelationshipProperty }
    toOnes = relationships.filter { !$0.isToMany }
    let loaded: [Property] = attributes.filter { !$0.isLazy } + toOnes
    for (offset, property) in loaded.enumerated() { property.column = offset + 1 }
    loadedProperties = loaded.map(\.index)
    attributeFields = RowField.table(of: attributes)
    referenceFields = RowField.table(of: toOnes)
    needsResetting = !ephemerals.isEmpty || !constants.isEmpty

    propertiesByKeyPath = Dictionary(properties.map { ($0.keyPath, $0) }) { first, _ in first }
    identifierPaths = declaration.identifierPaths
    compoundUniqueKeys = declaration.uniqueKeys
    declaredUniqueKeys = compoundUniqueKeys + properties.filter(\.isUnique).map { [$0.keyPath] }
    declaredIndexes = declaration.indexes

    var slots: [Property?] = Array(repeating: nil, count: (properties.map(\.slot).max() ?? -1) + 1)
    for property in properties { slots[property.slot] = property }
    self.slots = slots
    slotOffsets = slots.map { $0?.offset ?? 0 }
    observationPaths = ObservationGroup.keyPaths(slotsPerModel: slots.count + 1)
  }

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

  /// This type and every one that relationships lead to, leaving out any that `isSame` as an earlier.
  static func closure(
    of roots: [_ModelType], isSame: (_ModelType, _ModelType) -> Bool = { $0 === $1 }
  ) -> [_ModelType] {
    var found: [_ModelType] = []
    var queue: ArraySlice<_ModelType> = roots[...]
    while let type = queue.popFirst() {
      guard !found.contains(where: { isSame($0, type) }) else { continue }
      found.append(type)
      queue += type.relationships.map(\.destination)
    }
    return found
  }

  /// Makes an instance that has its constants and nothing else yet.
  @inline(__always)
  func instantiate(from row: any StoreRow) throws -> AnyObject {
    let outer: Int = Self.loadingClass.value
    Self.loadingClass.value = Int(bitPattern: ObjectIdentifier(modelClass))
    defer { Self.loadingClass.value = outer }
    return try modelClass.init(_loading: _ConstantReader(type: self, row: row))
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
