import SwiftData

/// The companion of a `@Query`, which inserts into and deletes from its context.
///
/// ```swift
/// ForEach(cards) { Text($0.title) }.onDelete(perform: $cards.delete)
/// Button("Add") { $cards.append(Card()) }
/// ```
///
/// Its transaction receives the affected models, which for `write`, ``deleteAll()`` and `move` are
/// the whole snapshot.
public protocol QueryCompanion<Value>: CollectionCompanion
where TransactionValue == [Value.Element] {}

extension QueryCompanion {
  /// Inserts a model into the context.
  public func insert(_ model: Element) throws(Failure) {
    try append(model)
  }

  /// Deletes a model from the context.
  public func delete(_ model: Element) throws(Failure) {
    try perform(affecting: [model]) { _ in _remove([model]) }
  }

  /// Deletes every model in the snapshot, and no others.
  public func deleteAll() throws(Failure) {
    try perform(affecting: Array(value)) { _ in _remove(Array(value)) }
  }

  /// The companion of a query in sections. A view makes one for each section, and most are never used.
  public func _joining<Model>(_ sections: some Sequence<some Sequence<Model>>) -> Self
  where Value == [Model] {
    var companion: Self = self
    companion._snapshot.deferWhole { sections.reduce(into: []) { $0 += $1 } }
    return companion
  }

  public var _current: Value { value }

  public var _list: [Element] { Array(_snapshot.whole) }

  public func _transactionValue(affecting models: [Element]) -> [Element] { models }

  public func _includes(_ model: Element) -> Bool {
    _snapshot.assignments.allSatisfy { $0.holds(in: model) }
  }

  public func _add(_ models: [Element]) throws {
    // The models stay free to be inserted somewhere that can store them.
    try _pipeline.requireContainer()
    for model in models { context.insert(model) }
  }

  public func _remove(_ models: [Element]) {
    for model in models { context.delete(model) }
  }
}

extension QueryCompanion where Self: ReorderableCompanion {
  /// Inserts models into the context. They keep their own keys unless the keys are
  /// ``KeySpacing/spaced`` or the companion is `assigning`, when they go last.
  public func append(contentsOf models: some Sequence<Element>) throws(Failure) {
    if _ordering.spacing == .spaced || !_snapshot.assignments.isEmpty {
      return try insert(Array(models), at: nil)
    }
    try perform(adding: Array(models)) { models, _ in try add(models) }
  }
}
