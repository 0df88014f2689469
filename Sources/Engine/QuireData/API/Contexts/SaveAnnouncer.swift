import QuireStore

/// Posts a context's `willSave` and `didSave`.
final class SaveAnnouncer {
  private static let listKeys: [String] = [
    ModelContext.NotificationKey.insertedIdentifiers, .updatedIdentifiers, .deletedIdentifiers,
  ].map(\.rawValue)
  // Hashing and comparing `AnyHashable` keys is slow, so each save fills in a copy by index.
  private nonisolated(unsafe) static let emptyInfo: [AnyHashable: Any] = Dictionary(
    uniqueKeysWithValues: listKeys.map { ($0, [PersistentIdentifier]()) })
  private nonisolated(unsafe) static let listIndexes: [[AnyHashable: Any].Index] =
    listKeys.compactMap { emptyInfo.index(forKey: $0) }

  private let tracker: ChangeTracker
  private var isPostingWillSave: Bool = false
  /// What the saves that are being announced have deleted, with the models that were in memory.
  private var deletions:
    [(rows: [_ModelType: Set<Int64>], models: [PersistentIdentifier: Record])] = []

  init(_ tracker: ChangeTracker) {
    self.tracker = tracker
  }

  func postWillSave(of context: ModelContext) throws {
    guard !tracker.perform({ exchange(&isPostingWillSave, with: true) }) else {
      throw StoreError(
        .busy, "An observer of willSave called save(), which would post willSave again.",
        remedy: "Only make the changes there. The save that is under way writes them.")
    }
    defer { isPostingWillSave = false }
    NotificationCenter.default.post(name: ModelContext.willSave, object: context)
  }

  func postDidSave(of context: ModelContext, _ saves: [WrittenPlan], deletedModels: [Record]) {
    var (inserted, updated, deleted):
      ([PersistentIdentifier], [PersistentIdentifier], [PersistentIdentifier]) = ([], [], [])
    var deletedRows: [_ModelType: Set<Int64>] = [:]
    for save in saves {
      for table in tracker.stores.tables {
        let type: _ModelType = table.type
        let numbers: [Int64: Int] = save.classNumbers[type] ?? [:]
        func identifier(_ key: Int64) -> PersistentIdentifier {
          table.identifier(key, classNumber: numbers.isEmpty ? 0 : numbers[key] ?? 0)
        }
        if let keys = save.insertedRows[type] { inserted += keys.map(identifier) }
        if let keys = save.updatedRows[type] { updated += keys.map(identifier) }
        if let keys = save.deletedRows[type] {
          deleted += keys.sorted().map(identifier)
          deletedRows[type] = keys
        }
      }
    }
    let models: [(PersistentIdentifier, Record)] = deletedModels.filter { $0.key.stored != nil }
      .map { ($0.identifier, $0) }
    deletions.append((deletedRows, Dictionary(models) { $1 }))
    defer { deletions.removeLast() }
    var info: [AnyHashable: Any] = Self.emptyInfo
    for (index, list) in zip(Self.listIndexes, [inserted, updated, deleted]) where !list.isEmpty {
      info.values[index] = list
    }
    // A program that knows no history may cast the whole to a dictionary of identifiers.
    if tracker.stores.usesHistory {
      info[ModelContext.NotificationKey.historyTokens.rawValue] = tokens(of: saves)
    }
    NotificationCenter.default.post(name: ModelContext.didSave, object: context, userInfo: info)
  }

  private func tokens(of saves: [WrittenPlan]) -> [String: DefaultHistoryToken] {
    var tokens: [String: DefaultHistoryToken] = [:]
    for save in saves {
      let store: String = tracker.stores.storeIdentifiers[save.plan.storeIndex]
      tokens[store] = save.announcement?.number.map {
        DefaultHistoryToken(store: store, number: $0)
      }
    }
    return tokens
  }

  /// Nil unless `didSave` is being posted, and lists the identifier as deleted.
  func deletedRecord(for identifier: PersistentIdentifier) -> Record? {
    let loader: ModelLoader = ModelLoader(tracker)
    guard let (type, key) = loader.locate(identifier), let stored = key.stored,
      let deletion = deletions.last(where: { $0.rows[type.root]?.contains(stored) == true })
    else { return nil }
    return deletion.models[identifier]
      ?? (try? RowDecoder(tracker: tracker).placeholder(for: key, of: type))
  }
}
