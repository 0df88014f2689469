import QuireStore

/// Answers an `Aggregation` from the store's rows and the unsaved changes, without loading a model for each row.
struct Aggregator<Model: PersistentModel, Value, Group: Hashable> {
  /// The store has something that only loading its model makes sense of, such as a case that has been removed.
  private struct NeedsModels: Error {}

  private let fetch: Fetch<Model>
  private let request: Aggregation<Model>
  private let value: StoredPath
  private let group: StoredPath?
  private let conversion: Conversion<Value>

  /// Nil unless the store can evaluate the filter, and has both values.
  init?(_ request: Aggregation<Model>, with fetch: Fetch<Model>) {
    guard fetch.plan.isFilterExact, let paths = request.paths,
      let conversion = Conversion<Value>.standard(),
      conversion.type == paths[0].property.valueType
    else { return nil }
    (self.fetch, self.request, self.conversion) = (fetch, request, conversion)
    (value, group) = (paths[0], paths.dropFirst().first)
  }

  private var tracker: ChangeTracker { fetch.tracker }
  private var usesTotals: Bool { conversion.isScalar && conversion.type == .integer }
  private var isOptional: Bool { type(of: request.value).valueType != Value.self }

  /// The only group is nil if the request has none. It returns nil itself if the models have to be loaded.
  func run() throws -> [Group?: GroupValues<Value>]? {
    do {
      let unsaved: UnsavedMatches<Model> = try UnsavedMatches(fetch.plan, in: tracker)
      var gathered: [Group?: ValueGroup] = try grouped(
        storedGroups(without: unsaved.keys))
      if !unsaved.isEmpty {
        try tracker.performOnTrueValues { try add(unsaved.records(), to: &gathered) }
      }
      return try gathered.mapValues(decode)
    } catch is NeedsModels {
      return nil
    } catch let error as StoreError where error.code == .queryTooComplex {
      return nil
    }
  }

  // MARK: The store's rows

  private func storedGroups(without keys: Set<Int64>) throws -> [(StoreValue, ValueGroup)] {
    var query: StoreQuery = fetch.matchingRows
    if !keys.isEmpty { query.filter = query.filter && !.key(.root, isIn: keys) }
    if usesTotals { return try storedTotals(in: query) }
    guard conversion.type == .real || conversion.type == .date, group == nil else {
      return try storedValues(in: query)
    }
    let column: RealColumn = try tracker.session.read(fetch.table) {
      try $0.reals(of: value.term(in: tracker.stores), in: query)
    }
    return [(.null, ValueGroup(column))]
  }

  private func storedTotals(in query: StoreQuery) throws -> [(StoreValue, ValueGroup)] {
    let groups: [(group: StoreValue, totals: IntegerTotals)] = try tracker.session.read(fetch.table)
    {
      try $0.totals(
        of: value.term(in: tracker.stores),
        groupedBy: group.map { ($0.term(in: tracker.stores), $0.property.valueType) }, in: query)
    }
    return groups.map { ($0, ValueGroup($1)) }
  }

  private func storedValues(in rows: StoreQuery) throws -> [(StoreValue, ValueGroup)] {
    var query: StoreQuery = rows
    (query.isOrdered, query.terms) = (
      false, [value, group].compactMap { $0?.term(in: tracker.stores) }
    )
    return try tracker.session.read(fetch.table) {
      try ValueGroup.scan(
        query, in: $0, type: conversion.type, groupType: group?.property.valueType)
    }
  }

  /// Values that are stored differently may be one group.
  private func grouped(_ stored: [(StoreValue, ValueGroup)]) throws -> [Group?: ValueGroup] {
    guard isOptional || !stored.contains(where: \.1.hasNulls) else { throw NeedsModels() }
    let groups: [Group?] = try groups(storedAs: stored.map(\.0))
    return Dictionary(zip(groups, stored.map(\.1))) { values, other in
      values.add(other)
      return values
    }
  }

  private func groups(storedAs stored: [StoreValue]) throws -> [Group?] {
    guard let group else { return stored.map { _ in nil } }
    let decode: (StoreValue) -> Any?
    if let relationship = group.property as? RelationshipProperty {
      let records: [Record] = try ModelLoader(tracker)
        .records(for: stored.compactMap(\.integer), of: relationship.destination)
      let models: [Int64: AnyObject] = Dictionary(records.map { ($0.key.rawValue, $0.object) }) {
        $1
      }
      decode = { value in
        guard let key = value.integer else { return AnyObject?.none as Any }
        return models[key].map { $0 as Any }
      }
    } else {
      let conversion: Conversion<Group>? = .standard()
      decode = { (try? conversion?.decode($0)).map { $0 as Any } }
    }
    return try stored.map { value in
      guard let decoded = decode(value), let group = decoded as? Group else { throw NeedsModels() }
      return .some(group)
    }
  }

  // MARK: The result

  private func add(_ records: [Record], to gathered: inout [Group?: ValueGroup]) throws {
    for record in records.sorted(by: { $0.precedes($1) }) {
      let model: Model = unsafeDowncast(record.object, to: Model.self)
      let group: Group? = (request.group as? KeyPath<Model, Group>).map { model[keyPath: $0] }
      let values: ValueGroup = gathered[group] ?? ValueGroup()
      gathered[group] = values
      guard let value = unwrap(model[keyPath: request.value]) as? Value else { continue }
      if usesTotals {
        values.totals.add(try conversion.encode(value).integer)
      } else {
        values.add(try conversion.encode(value), key: record.key.stored ?? .max)
      }
    }
  }

  private func decode(_ values: ValueGroup) throws -> GroupValues<Value> {
    let totals: IntegerTotals = values.totals
    guard totals.count > 0 else {
      let (reals, others): ([Double], [StoreValue]) = values.sortedValues
      // A checked cast would go through the values one by one.
      if Value.self == Double.self { return .all(unsafeBitCast(reals, to: [Value].self)) }
      guard let decoded = try? (reals.map(StoreValue.real) + others).map(conversion.decode) else {
        throw NeedsModels()
      }
      return .all(decoded)
    }
    guard let minimum = try? conversion.decode(.integer(totals.minimum)),
      let maximum = try? conversion.decode(.integer(totals.maximum))
    else { throw NeedsModels() }
    return .totals(count: totals.count, sum: totals.sum, minimum: minimum, maximum: maximum)
  }
}
