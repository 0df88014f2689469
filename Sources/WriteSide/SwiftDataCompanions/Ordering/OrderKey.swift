import Foundation

/// The property that holds models' order, with its type hidden.
protocol OrderKey<Model> {
  associatedtype Model: AnyObject
  associatedtype Key: Comparable

  var property: WritableKeyPath<Model, Key> { get }
}

struct StoredKey<Model: AnyObject, Key: Comparable>: OrderKey {
  let property: WritableKeyPath<Model, Key>
}

extension OrderKey {
  var keyPath: PartialKeyPath<Model> { property }

  var type: any Any.Type { Key.self }

  /// Nil if new keys of this type cannot be made.
  var scale: (any KeyScale)? { makeScale(for: Key.self) }

  func places(_ first: Model, before second: Model, in order: SortOrder) -> Bool {
    order.places(first[keyPath: property], before: second[keyPath: property])
  }

  /// NaN counts as the greatest key. Were it left unordered, it would keep its neighbours unsorted.
  func sorted(_ models: [Model], in order: SortOrder) -> [Model] {
    let keys: [Key] = models.map { $0[keyPath: property] }
    let nans: [Int] = keys.indices.filter { keys[$0] != keys[$0] }
    let numbers: [Int] = keys.indices.filter { keys[$0] == keys[$0] }
      .sorted { order.places(keys[$0], before: keys[$1]) }
    return (order == .forward ? numbers + nans : nans + numbers).map { models[$0] }
  }

  /// How many models `order` puts strictly before the next one.
  func steps(_ order: SortOrder, in models: [Model]) -> Int {
    let keys: [Key] = models.map { $0[keyPath: property] }
    return zip(keys, keys.dropFirst()).count { order.places($0, before: $1) }
  }

  func shows(_ order: SortOrder, in models: [Model]) -> Bool { steps(order, in: models) > 0 }

  /// Whether any two keys have no order between them, which is also true of NaN.
  func hasTies(_ models: [Model]) -> Bool {
    let keys: [Key] = models.map { $0[keyPath: property] }.sorted()
    return !zip(keys, keys.dropFirst()).allSatisfy { $0 < $1 }
  }

  func copy(from holders: [Model], to models: [Model]) {
    write(holders.map { $0[keyPath: property] }, to: models)
  }

  /// Answers a question about a model while it has another's key.
  func borrowing(from holder: Model, for model: Model, _ question: () -> Bool) -> Bool {
    let own: Key = model[keyPath: property]
    copy(from: [holder], to: [model])
    defer { write([own], to: [model]) }
    return question()
  }

  func ranks<Scale: KeyScale>(of models: [Model], on scale: Scale) -> [Rank] {
    // `scale` was made for `Key`, so the casts here and below cannot fail.
    models.map { scale.rank(of: $0[keyPath: property] as! Scale.Key) }
  }

  func assign(_ ranks: [Rank], on scale: some KeyScale, to models: [Model]) {
    write(ranks.map { scale.key(at: $0) as! Key }, to: models)
  }

  /// Apple's framework counts any assignment as a change, so equal keys are left alone.
  private func write(_ keys: [Key], to models: [Model]) {
    for case (let key, var model) in zip(keys, models) where model[keyPath: property] != key {
      model[keyPath: property] = key
    }
  }
}

extension SortOrder {
  /// Whether this order puts `first` strictly before `second`.
  func places<Key: Comparable>(_ first: Key, before second: Key) -> Bool {
    self == .forward ? first < second : second < first
  }
}
