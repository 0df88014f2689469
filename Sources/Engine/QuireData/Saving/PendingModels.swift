/// The models that one save of one store concerns, sorted by what has happened to them.
struct PendingModels {
  /// One table's models. It is a class so that passing it around costs one retain.
  final class Batch {
    let table: Table
    /// Every model that has been touched, though its edits may have cancelled out.
    let touched: [Record]
    /// In the order of insertion, and deleted again or not. `PlanRow.new` is an offset here.
    @exclusivity(unchecked) private(set) var new: [Record] = []
    /// The stored models with edits, deleted or not.
    @exclusivity(unchecked) private(set) var edited: [Record] = []
    /// Those of `edited`, which spares going through the models again.
    @exclusivity(unchecked) private(set) var editedKeys: [Int64] = []
    @exclusivity(unchecked) private(set) var deleted: [PlanRow] = []
    /// Marked only because a cascade led to them in memory.
    @exclusivity(unchecked) private(set) var cascaded: [PlanRow] = []
    /// The new models that undo has brought back, with the keys that their rows had.
    @exclusivity(unchecked) private(set) var revived: [(offset: Int, key: Int64)] = []

    var type: _ModelType { table.type }

    init(_ touched: [Record], in table: Table) {
      self.table = table
      self.touched = touched
      // A large save is mostly of one kind, and then need not copy its models.
      if touched.allSatisfy({ $0.status == .inserted && !$0.isDeleted && $0.key.stored == nil }) {
        new = touched
      } else if touched.allSatisfy({ $0.status == .stored && !$0.isDeleted && $0.isEdited }) {
        (edited, editedKeys) = (touched, touched.map(\.storedKey))
      } else {
        for record in touched { add(record) }
      }
    }

    private func add(_ record: Record) {
      let row: PlanRow = record.status == .stored ? .stored(record.storedKey) : .new(new.count)
      if record.status == .inserted {
        if let key = record.key.stored { revived.append((new.count, key)) }
        new.append(record)
      } else if record.isEdited {
        edited.append(record)
        editedKeys.append(record.storedKey)
      }
      switch record.deletionMark {
      case .none: break
      case .explicit: deleted.append(row)
      case .cascaded: cascaded.append(row)
      }
    }
  }

  let batches: [Batch]
  private let tracker: ChangeTracker
  /// The offset of each new model that may be linked to, by how long ago it was inserted.
  private var offsetsByAge: [Int32] = []
  private let lastOrdinal: UInt32

  /// The registries must be those of one store.
  init(_ registries: [EntityRegistry], of tracker: ChangeTracker) throws {
    self.tracker = tracker
    lastOrdinal = tracker.lastOrdinal
    batches = try registries.map {
      Batch($0.pending, in: try tracker.stores.requireTable(of: $0.type))
    }
    for batch in batches where !tracker.stores.relationships(to: batch.type).isEmpty {
      for (offset, record) in batch.new.enumerated() {
        let age: Int = age(of: record)
        offsetsByAge += repeatElement(0, count: max(0, age + 1 - offsetsByAge.count))
        offsetsByAge[age] = Int32(offset)
      }
    }
  }

  func batch(of type: _ModelType) -> Batch? { batches.first { $0.type === type } }

  /// The row of a related model. Nil if it has left the context, as by an undone insertion.
  @inline(__always)
  func row(of record: Record) -> PlanRow? {
    guard record.tracker === tracker else { return nil }
    return switch record.status {
    case .stored: .stored(record.storedKey)
    case .inserted: .new(Int(offsetsByAge[age(of: record)]))
    case .unmanaged, .rowDeleted, .merged: nil
    }
  }

  /// The instance that a row has in memory, if any.
  func record(for row: PlanRow, of type: _ModelType) -> Record? {
    switch row {
    case .stored(let key): tracker.registry(of: type).storedRecord(for: key)
    case .new(let offset): batch(of: type)?.new[offset]
    }
  }

  /// How many changes ago a pending model was inserted or touched.
  func age(of record: Record) -> Int {
    Int(lastOrdinal &- record.state.lifecycle.ordinal)
  }
}
