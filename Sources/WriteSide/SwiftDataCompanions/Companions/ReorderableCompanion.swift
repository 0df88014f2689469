import Foundation
import SwiftData

/// A companion whose models keep their order in a stored key.
///
/// ```swift
/// ForEach(cards) { Text($0.title) }.onMove(perform: $cards.move)
/// Button("Add") { $cards.insert(Card(), at: 0) }
/// ```
public protocol ReorderableCompanion<Value>: CollectionCompanion {
  var _ordering: _Ordering<Value.Element> { get }
  /// All of the list, of which ``WritableCompanion/value`` may be a part.
  var _list: [Value.Element] { get }
}

extension ReorderableCompanion {
  /// Rewrites keys so that the models sort as an array would after the same move.
  ///
  /// ``KeySpacing`` says which keys are written. Offsets that are out of range are skipped and count
  /// as a failure, as does a move that the keys cannot express or the list cannot show.
  public func move(fromOffsets source: IndexSet, toOffset destination: Int) throws(Failure) {
    let models: [Element] = Array(value)
    let valid: IndexSet = source.intersection(IndexSet(integersIn: models.indices))
    try perform(affecting: models) { mutation in
      guard (0...models.count).contains(destination) else {
        mutation.shortfalls += outOfRange([destination])
        return
      }
      mutation.shortfalls += outOfRange(Array(source.subtracting(valid)))
      guard let move = Move(from: valid, to: destination) else { return }
      mutation.whenTakenBack(_ordering.history.restorer)
      mutation.shortfalls += try _ordering.move(move, in: listing)
    }
  }

  /// Adds a model, or moves one that is in the list, so that it comes before the one at `offset`.
  ///
  /// If the offset is out of range, no key fits or the list cannot show the model there, it is still
  /// added, and that counts as a failure. It is not added if it would overwrite a row by a unique key.
  public func insert(_ model: Element, at offset: Int) throws(Failure) {
    try insert([model], at: offset)
  }

  /// Adds or moves several models, in their order, as ``insert(_:at:)`` does one.
  public func insert(contentsOf models: some Sequence<Element>, at offset: Int) throws(Failure) {
    var seen: Set<ObjectIdentifier> = []
    try insert(models.filter { seen.insert(ObjectIdentifier($0)).inserted }, at: offset)
  }

  /// The same for models of this context that are known by their identifiers, as those of a drop are.
  ///
  /// If one has been deleted, or is in another store, none is moved, and that counts as a failure.
  public func insert(ids: some Sequence<PersistentIdentifier>, at offset: Int) throws(Failure) {
    let found: Result<[Element], any Error> = Result {
      try ids.map { id in
        guard let model: Element = try context.instance(withID: id), !model.isGone else {
          throw CompanionError.deletedModel
        }
        return model
      }
    }
    switch found {
    case .success(let models): try insert(contentsOf: models, at: offset)
    case .failure(let error): try _pipeline.fail(with: error)
    }
  }

  public func _placeLast(_ model: Element, unlessSet keyPaths: [AnyKeyPath]) throws {
    guard _ordering.shouldReplaceKey(ofDraftThatSets: keyPaths) else { return }
    if let shortfall = try _ordering.append([model], to: listing, refetching: true).first {
      throw shortfall
    }
  }

  /// - Parameter offset: Nil puts the models last, without asking that the list show them.
  func insert(_ models: [Element], at offset: Int?) throws(Failure) {
    let mutation: Mutation = Mutation()
    mutation.isAllOrNothing = _ordering.mayHaveUniqueKey
    try perform(adding: models, mayMove: offset != nil, as: mutation) { models, _ in
      mutation.whenTakenBack(_ordering.history.restorer)
      try add(models)
      if let offset, !(0...value.count).contains(offset) {
        mutation.shortfalls += outOfRange([offset])
      }
      let shortfalls: [any Error] =
        try offset.map { try _ordering.insert(models, at: $0, in: listing) }
        ?? _ordering.append(models, to: listing)
      // A model that got no key may have another's, and saving it would overwrite that one.
      if let reason = shortfalls.first, try _ordering.mayOverwrite(with: models) { throw reason }
      mutation.shortfalls += shortfalls
    }
  }

  private var listing: Listing<Element> {
    Listing(shown: Array(value), whole: _list, isSubset: _snapshot.subset != nil)
  }
}

extension ReorderableCompanion where Failure == Never {
  /// ``move(fromOffsets:toOffset:)`` as a value, for `.onMove(perform:)`.
  public var move: (IndexSet, Int) -> Void { { move(fromOffsets: $0, toOffset: $1) } }
}
