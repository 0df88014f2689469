import SwiftData

/// Models for the history's tests.
enum Cellar {
  protocol Coded: PersistentModel {
    var code: UUID? { get }
    var year: Int { get }
    var label: String { get }
    var note: String { get }
  }

  @Model final class Rack {
    var name: String
    @Relationship(deleteRule: .cascade, inverse: \Bottle.rack) var bottles: [Bottle] = []
    var showpiece: Cork?

    init(_ name: String) { self.name = name }
  }

  @Model final class Bottle: Coded {
    @Attribute(.unique, .preserveValueOnDeletion) var label: String
    @Attribute(.preserveValueOnDeletion) var code: UUID?
    @Attribute(.preserveValueOnDeletion) let year: Int
    var note = ""
    var rack: Rack?

    init(_ label: String, year: Int = 2000) {
      self.year = year
      self.label = label
    }
  }

  @Model final class Cork {
    var length = 0
    init() {}
  }
}

typealias Transaction = DefaultHistoryTransaction

extension ModelContext {
  func history(
    _ predicate: Predicate<Transaction>? = nil, sortBy: [SortDescriptor<Transaction>] = [],
    limit: UInt64 = 0
  ) throws -> [Transaction] {
    var descriptor = HistoryDescriptor(predicate: predicate, sortBy: sortBy)
    descriptor.fetchLimit = limit
    return try fetchHistory(descriptor)
  }

  func deleteHistory(where predicate: Predicate<Transaction>?) throws {
    try deleteHistory(HistoryDescriptor(predicate: predicate))
  }

  /// The newest transaction's changes, as in "update Rack name bottles".
  func lastChanges() throws -> [String] {
    func names<Update: HistoryUpdate>(_ update: Update) -> [String] {
      let all = Update.Model.schemaMetadata.map(Mirror.init)
      return update.updatedAttributes.compactMap { keyPath in
        all.first { $0.descendant("keypath") as? AnyKeyPath == keyPath }?.descendant("name")
          as? String
      }
    }
    return try history().last?.changes.map { change in
      let entity = change.changedPersistentIdentifier.entityName
      return switch change {
      case .insert: "insert \(entity)"
      case .update(let update): (["update", entity] + names(update)).joined(separator: " ")
      case .delete: "delete \(entity)"
      default: "unknown"
      }
    } ?? []
  }
}
