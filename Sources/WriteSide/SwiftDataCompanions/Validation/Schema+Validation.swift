import Foundation
import SwiftData

extension Schema {
  /// False if it is certain that no model has rules, which spares each mutation from being recorded.
  var mayHaveValidatedModels: Bool {
    SchemaAnswers.shared.answer(for: self) {
      entities.contains { $0.modelType.map { $0 is any ValidatedModel.Type } ?? true }
    }
  }

  /// Whether a class, or any of its subclasses, has rules.
  func hasValidatedModels<Model: PersistentModel>(ofKind type: Model.Type) -> Bool {
    type is any ValidatedModel.Type
      || entities.contains { entity in
        entity.superentityName != nil
          && entity.modelType.map { $0 is Model.Type && $0 is any ValidatedModel.Type } != false
      }
  }
}

extension Schema.Entity {
  /// An entity has no public way to its class.
  fileprivate var modelType: (any PersistentModel.Type)? {
    Mirror(reflecting: self).children.lazy.compactMap { $0.value as? any PersistentModel.Type }
      .first
  }
}

/// Remembers an answer for as long as its schema lives.
private final class SchemaAnswers: @unchecked Sendable {
  private struct Entry {
    weak var schema: Schema?
    let answer: Bool
  }

  static let shared: SchemaAnswers = SchemaAnswers()

  private let lock: NSLock = NSLock()
  private var entries: [Entry] = []

  func answer(for schema: Schema, orCompute compute: () -> Bool) -> Bool {
    lock.withLock {
      if let entry = entries.last(where: { $0.schema === schema }) { return entry.answer }
      let answer: Bool = compute()
      entries = entries.filter { $0.schema != nil } + [Entry(schema: schema, answer: answer)]
      return answer
    }
  }
}
