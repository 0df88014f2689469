/// Results whose membership is fixed, and whose models may be loaded a batch at a time.
public struct FetchResultsCollection<Element>: RandomAccessCollection {
  public let endIndex: Int
  private let element: (Int) -> Element

  public var startIndex: Int { 0 }

  public subscript(position: Int) -> Element { element(position) }

  init(_ elements: [Element]) {
    endIndex = elements.count
    element = { elements[$0] }
  }
}

extension FetchResultsCollection where Element: PersistentModel {
  /// Keeps only the latest batch in memory.
  init(keys: [Int64], batchSize: Int, tracker: ChangeTracker) {
    let loader: ModelLoader = ModelLoader(tracker)
    let registry: EntityRegistry = tracker.registry(of: Element._modelType)
    var batch: [Record] = []
    func record(at position: Int) -> Record {
      let key: RowKey = .stored(keys[position])
      if let record = registry.record(for: key) { return record }
      let wanted: [Int64] = Array(keys[(position - position % batchSize)...].prefix(batchSize))
      tracker.reportingFailure("Could not load a batch of \(registry.type.name)") {
        batch = try loader.records(for: wanted, of: registry.type)
      }
      guard
        let record = withExtendedLifetime(batch, { registry.record(for: key) })
          ?? (try? RowDecoder(tracker: tracker).placeholder(for: key, of: Element._modelType))
      else {
        preconditionFailure(
          "A \(registry.type.name) was deleted before its batch was loaded. Fetch again after deleting."
        )
      }
      return record
    }
    endIndex = keys.count
    element = { position in
      unsafeDowncast(tracker.perform { record(at: position) }.object, to: Element.self)
    }
  }
}
