extension StoreSave {
  /// One table's pending models, sorted by what the save does with them.
  struct Batch {
    let table: Table
    private(set) var inserted: [Record] = []
    private(set) var updated: [Record] = []
    /// Those of `updated`, which spares going through the models again.
    let updatedKeys: [Int64]
    private(set) var deleted: [Record] = []
    /// Inserted and deleted again.
    private(set) var stillborn: [Record] = []

    init(_ pending: [Record], in table: Table) {
      self.table = table
      // A large save is mostly of one kind, and then need not copy its models.
      if pending.allSatisfy({ $0.fate == .inserted }) {
        inserted = pending
      } else if pending.allSatisfy({ $0.fate == .updated }) {
        updated = pending
      } else {
        for record in pending {
          switch record.fate {
          case .inserted: inserted.append(record)
          case .updated: updated.append(record)
          case .deleted: deleted.append(record)
          case .stillborn: stillborn.append(record)
          case .unchanged: break
          }
        }
      }
      updatedKeys = updated.map(\.key)
    }
  }
}

extension Record {
  fileprivate enum Fate {
    case inserted, updated, deleted, stillborn, unchanged
  }

  fileprivate var fate: Fate {
    switch (status == .inserted, isDeleted) {
    case (true, false): .inserted
    case (true, true): .stillborn
    case (false, true): .deleted
    case (false, false): isEdited ? .updated : .unchanged
    }
  }
}
