import QuireStore

/// A list of sort descriptors, for the store as far as it can follow them, and for memory.
struct ModelOrder {
  private enum Key {
    case attribute(AttributeProperty, Collation, isReversed: Bool)
    case custom((AnyObject, AnyObject) -> ComparisonResult)
  }

  /// Breaks ties, in place of the order of insertion.
  let imitation: Imitation?
  private let includesPending: Bool
  private var keys: [Key] = []
  /// What decides the order. Nil if anything else may.
  private(set) var paths: [StoredPath]? = []
  /// Nil if the store cannot sort this way.
  private(set) var orderings: [StoreQuery.Ordering]? = []

  /// Whether the store's rows come in this order, ties included.
  var isStoreOrder: Bool { orderings != nil && imitation == nil }

  init<Model>(_ fetch: FetchDescriptor<Model>, in table: Table, stores: StoreCoordinator) {
    (imitation, includesPending) = (stores.imitation, fetch.includePendingChanges)
    for descriptor in fetch.sortBy {
      let collation: Collation = descriptor.stringComparator?.collation ?? .localizedStandard
      var key: Key { .custom(Self.comparison(by: descriptor, collation: collation)) }
      guard let keyPath = descriptor.keyPath, let path = StoredPath(keyPath, of: Model._modelType),
        let attribute = path.attribute
      else {
        (keys, paths, orderings) = (keys + [key], nil, nil)
        continue
      }
      paths?.append(path)
      let valueType: Any.Type = Swift.type(of: keyPath).valueType
      var (term, type): (Term, ValueType) = (path.term(in: stores), attribute.valueType)
      var isReversed: Bool = descriptor.order == .reverse
      if let isInverted = Self.isStoredOrderInverted(for: valueType) {
        isReversed = isReversed != isInverted
        keys.append(
          path.route.isEmpty ? .attribute(attribute, collation, isReversed: isReversed) : key)
      } else if let cases = CaseOrder(of: valueType) {
        (term, type) = (cases.rank(of: term, fallback: attribute.storedDefault), .integer)
        keys.append(key)
      } else {
        (keys, orderings) = (keys + [key], nil)
      }
      if type == .text, !table.store.abilities.collations.contains(collation) { orderings = nil }
      orderings?.append(
        StoreQuery.Ordering(term: term, type: type, collation: collation, isReversed: isReversed))
    }
  }

  func precedes(_ lhs: Record, _ rhs: Record) -> Bool {
    for key in keys {
      let order: ComparisonResult
      switch key {
      case .attribute(let attribute, let collation, let isReversed):
        let (left, right): (StoreValue, StoreValue) =
          (value(of: lhs[attribute]), value(of: rhs[attribute]))
        order =
          isReversed
          ? right.compare(to: left, collation: collation)
          : left.compare(to: right, collation: collation)
      case .custom(let compare):
        order = compare(lhs.object, rhs.object)
      }
      if order != .orderedSame { return order == .orderedAscending }
    }
    return imitation?.precedes(lhs, rhs) ?? lhs.precedes(rhs)
  }

  /// Where a record goes among sorted models.
  func position<Models: RandomAccessCollection>(of record: Record, in models: Models) -> Int
  where Models.Element: AnyObject, Models.Index == Int {
    var (low, high): (Int, Int) = (models.startIndex, models.endIndex)
    while low < high {
      let middle: Int = (low + high) / 2
      if precedes(Record(models[middle], record.type), record) {
        low = middle + 1
      } else {
        high = middle
      }
    }
    return low
  }

  /// Adds records to sorted models.
  func merge<Model: AnyObject>(_ records: [Record], into models: inout [Model]) {
    if records.count == 1 {
      return models.insert(
        unsafeDowncast(records[0].object, to: Model.self), at: position(of: records[0], in: models))
    }
    if records.isEmpty { return }
    var merged: [Model] = []
    var rest: ArraySlice<Model> = models[...]
    for record in records.sorted(by: precedes) {
      let index: Int = position(of: record, in: rest)
      merged += rest[..<index]
      merged.append(unsafeDowncast(record.object, to: Model.self))
      rest = rest[index...]
    }
    models = merged + rest
  }

  @inline(__always)
  private func value(of field: AttributeField) -> StoreValue {
    // Imitation sorts in the store's place, which would not have seen the edit.
    if !includesPending, imitation != nil, orderings != nil,
      let saved = field.record.state.baseline.original(of: field.attribute)?.stored
    {
      return saved
    }
    return (try? field.requireValue()) ?? .null
  }

  /// Whether a type's stored values run the opposite way to its `<`. Nil if they have another order.
  private static func isStoredOrderInverted(for type: Any.Type) -> Bool? {
    // The program has made Bool comparable, one way or the other.
    if type == Bool.self, let flag = false as Any as? any Comparable {
      return !isLess(flag, than: true)
    }
    return ValueCodec.codec(for: type)?.isOrdered == true && ValueCodec.innermost(type) != URL.self
      ? false : nil
  }

  private static func isLess<Value: Comparable>(_ value: Value, than other: Bool) -> Bool {
    (other as? Value).map { value < $0 } ?? true
  }

  /// Text and floating-point values keep the order that they have as attributes.
  private static func comparison<Model: PersistentModel>(
    by descriptor: SortDescriptor<Model>, collation: Collation
  )
    -> (AnyObject, AnyObject) -> ComparisonResult
  {
    guard let keyPath = descriptor.keyPath,
      let codec = ValueCodec.codec(for: type(of: keyPath).valueType),
      codec.isScalar,
      codec.type == .real || ValueCodec.innermost(type(of: keyPath).valueType) == String.self
    else {
      return {
        descriptor.compare(unsafeDowncast($0, to: Model.self), unsafeDowncast($1, to: Model.self))
      }
    }
    func value(_ object: AnyObject) -> StoreValue {
      (try? codec.encodeAny(unsafeDowncast(object, to: Model.self)[keyPath: keyPath])) ?? .null
    }
    return descriptor.order == .reverse
      ? { value($1).compare(to: value($0), collation: collation) }
      : { value($0).compare(to: value($1), collation: collation) }
  }
}
