import Foundation
import SwiftData

/// What the companions of queries and of to-many relationships have in common.
///
/// An offset always means a position in ``WritableCompanion/value``, which never changes.
public protocol CollectionCompanion<Value>: WritableCompanion
where Value: RandomAccessCollection, Value.Element: PersistentModel {
  /// Adds models: to the context for a query, or to the end of a relationship.
  func append(contentsOf models: some Sequence<Value.Element>) throws(Failure)

  func _transactionValue(affecting models: [Value.Element]) -> TransactionValue
  func _add(_ models: [Value.Element]) throws
  func _remove(_ models: [Value.Element])
}

extension CollectionCompanion {
  /// The type of the models.
  public typealias Element = Value.Element

  /// Adds a model: to the context for a query, or to the end of a relationship.
  public func append(_ model: Element) throws(Failure) {
    try append(contentsOf: [model])
  }

  public func append(contentsOf models: some Sequence<Element>) throws(Failure) {
    let models: [Element] = Array(models)
    try perform(affecting: models) { _ in try _add(models) }
  }

  /// Deletes the models at `offsets` of a query, or takes them out of a relationship.
  ///
  /// Offsets that are out of range are skipped, and count as a failure once the rest is done.
  public func remove(atOffsets offsets: IndexSet) throws(Failure) {
    let models: [Element] = offsets.compactMap(model(at:))
    try perform(affecting: models) { failures in
      failures += outOfRange(offsets.filter { model(at: $0) == nil })
      _remove(models)
    }
  }

  public var _transactionValue: TransactionValue { _transactionValue(affecting: Array(value)) }

  func perform(
    affecting models: [Element], _ operation: (inout [WritableModelError]) throws -> Void
  ) throws(Failure) {
    try _pipeline.perform(on: _transactionValue(affecting: models), operation)
  }

  func model(at offset: Int) -> Element? {
    (0..<value.count).contains(offset)
      ? value[value.index(value.startIndex, offsetBy: offset)] : nil
  }

  func outOfRange(_ offsets: [Int]) -> [WritableModelError] {
    offsets.isEmpty ? [] : [.offsetsOutOfRange(offsets, count: value.count)]
  }

  fileprivate func link(at offset: Int) -> (Element, _MutationPipeline<Element, Failure>) {
    guard let model = model(at: offset) else {
      preconditionFailure("Offset \(offset) is out of range for \(value.count) models")
    }
    return (model, _pipeline.chained(from: _transactionValue(affecting: [model])))
  }
}

extension CollectionCompanion where Failure == Never {
  /// ``remove(atOffsets:)`` as a value, for `.onDelete(perform:)`.
  public var remove: (IndexSet) -> Void { { remove(atOffsets: $0) } }

  /// The companion of the model at `offset`. As in an array, the offset must be in range.
  public subscript(offset: Int) -> WritableModel<Element> {
    let (model, pipeline): (Element, _MutationPipeline<Element, Failure>) = link(at: offset)
    return WritableModel(value: model, _pipeline: pipeline)
  }
}

extension CollectionCompanion where Failure == any Error {
  /// The companion of the model at `offset`. As in an array, the offset must be in range.
  public subscript(offset: Int) -> ThrowsWritableModel<Element> {
    let (model, pipeline): (Element, _MutationPipeline<Element, Failure>) = link(at: offset)
    return ThrowsWritableModel(value: model, _pipeline: pipeline)
  }
}
