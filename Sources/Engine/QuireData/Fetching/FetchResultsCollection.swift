import QuireStore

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
  init(keys: [Int64], batchSize: Int, graph: ObjectGraph) {
    let extent: Extent = graph.extent(of: Element._modelType)
    var batch: [Record] = []
    endIndex = keys.count
    element = { position in
      if extent.record(for: keys[position]) == nil {
        let wanted: [Int64] = Array(keys[(position - position % batchSize)...].prefix(batchSize))
        graph.reportingFailure("Could not load a batch of \(extent.type.name)") {
          batch = try graph.records(for: wanted, in: extent)
        }
      }
      let record: Record? = withExtendedLifetime(batch) { extent.record(for: keys[position]) }
      return unsafeDowncast(
        (record ?? graph.tombstone(for: keys[position], in: extent)).object, to: Element.self)
    }
  }
}

extension ObjectGraph {
  private final class EmptyRow: StoreRow {
    func value(at column: Int, as type: ValueType) -> StoreValue { .null }
  }

  /// Stands for a row that was deleted before its batch was loaded. It has its type's defaults.
  fileprivate func tombstone(for key: Int64, in extent: Extent) -> Record {
    guard let record = try? makeRecord(from: EmptyRow(), key: key, in: extent) else {
      preconditionFailure(
        "A \(extent.type.name) was deleted before its batch was loaded. Fetch again after deleting."
      )
    }
    record.state.status = .gone
    return record
  }
}
