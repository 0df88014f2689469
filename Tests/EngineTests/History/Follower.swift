import Quire
import StoreWorker
import SwiftData
import TestSupport
import Testing

/// One row of the first store. It has no relationships, so no inverse or delete rule of the second store
/// can make up for a change that the history leaves out.
@Model final class Replica {
  @Attribute(.unique) var source: String
  var fields: [String: String]

  init(_ source: PersistentIdentifier, fields: [String: String]) {
    (self.source, self.fields) = (source.description, fields)
  }
}

extension PersistentModel {
  /// Each property as text, or only those that have one of the key paths.
  fileprivate func fields(among keyPaths: [AnyKeyPath]? = nil) -> [String: String] {
    var fields: [String: String] = [:]
    for metadata in Self.schemaMetadata.map(Mirror.init) {
      let keyPath = metadata.descendant("keypath") as! PartialKeyPath<Self>
      guard keyPaths?.contains(keyPath) != false else { continue }
      let value = self[keyPath: keyPath]
      let related = (value as? any PersistentModel).map { [$0] } ?? value as? [any PersistentModel]
      fields[metadata.descendant("name") as! String] =
        "\(related?.map(\.persistentModelID) ?? value)"
    }
    return fields
  }
}

/// Copies a store by its history, and reads no property that the history has not named.
struct Follower {
  let source: ModelContainer
  let target: ModelContext
  var token: DefaultHistoryToken?

  mutating func catchUp() throws {
    let context = source.manualContext()
    let descriptor = HistoryDescriptor<DefaultHistoryTransaction>(
      predicate: token.map { token in #Predicate { $0.token > token } })
    for transaction in try context.fetchHistory(descriptor) {
      let rows = transaction.changes.map(\.changedPersistentIdentifier)
      #expect(Set(rows).count == rows.count && !rows.isEmpty)
      for change in transaction.changes { try apply(change, from: context) }
      try target.save()
      token = transaction.token
    }
    // An app keeps its token, and prunes up to it.
    guard
      let kept = try JSONDecoder().decode(
        DefaultHistoryToken?.self, from: JSONEncoder().encode(token))
    else { return }
    try context.deleteHistory(
      HistoryDescriptor<DefaultHistoryTransaction>(predicate: #Predicate { $0.token < kept }))
  }

  /// Whether the copy has what the source has, while nobody writes to that.
  func isEqual() throws -> Bool {
    let models = try Society.types.flatMap(source.manualContext().named)
    let expected = Dictionary(
      uniqueKeysWithValues: models.map { ($0.persistentModelID.description, $0.fields()) })
    let copied = try target.all(Replica.self).filter { !$0.source.contains("Clock") }
    let found = Dictionary(uniqueKeysWithValues: copied.map { ($0.source, $0.fields) })
    for row in Set(found.keys).union(expected.keys) where found[row] != expected[row] {
      Issue.record("\(row) is \(expected[row] ?? [:]), and its copy is \(found[row] ?? [:])")
    }
    return found == expected
  }

  private func apply(_ change: HistoryChange, from context: ModelContext) throws {
    let (id, name) = (
      change.changedPersistentIdentifier, change.changedPersistentIdentifier.description
    )
    let model = context.model(for: id) as? any Society.Named
    let replica = try target.all(Replica.self, #Predicate { $0.source == name }).first
    switch change {
    case .insert:
      #expect(replica == nil)
      target.insert(Replica(id, fields: model?.fields() ?? [:]))
    case .update(let update):
      func keyPaths(_ update: some HistoryUpdate) -> [AnyKeyPath] { update.updatedAttributes }
      try #require(replica).fields.merge(model?.fields(among: keyPaths(update)) ?? [:]) { $1 }
    case .delete(let deletion):
      func preserved(_ deletion: some HistoryDelete) -> [String?] {
        deletion.tombstone.map { $0 as? String }
      }
      if let name = replica?.fields["name"] {
        #expect(preserved(deletion) == (name.hasPrefix("member") ? [name] : []))
      }
      target.delete(try #require(replica))
    }
  }
}
