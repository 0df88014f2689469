import QuireStore

extension ObjectGraph {
  /// Writes all pending changes. Each store's transaction stays open while the next is written, so
  /// that a refusal by any writes nothing.
  ///
  /// - Returns: What was saved.
  func save(checksConflicts: Bool) throws -> [StoreSave] {
    let changed: [Extent] = extents.filter { $0.pending.contains(where: \.hasChanges) }
    if !changed.isEmpty, stores.tables.isEmpty {
      throw SwiftDataError.missingModelContext.saying(
        "There is no container to save \(changed[0].type.name) in. Attach one with .modelContainer(for:)."
      )
    }
    let saves: [StoreSave] = try Set(changed.map { try $0.requireTable().storeIndex }).sorted().map
    {
      StoreSave(storeIndex: $0, graph: self, checksConflicts: checksConflicts)
    }
    func write(_ saves: ArraySlice<StoreSave>) throws {
      guard let save = saves.first, !save.isCommitted else { return }
      try self.write(to: save.storeIndex) { writer in
        try save.write(with: writer)
        try write(saves.dropFirst())
      }
      save.isCommitted = true
    }
    defer {
      for save in saves.reversed() where !save.isCommitted { save.takeBack() }
      for save in saves where save.isCommitted {
        save.settle()
        didCommit(save.changes, deleting: save.deletedRows.keys, in: save.storeIndex)
      }
      for save in saves where !save.missingRows.isEmpty { remove(rows: save.missingRows) }
      if saves.allSatisfy(\.isCommitted) {
        for extent in extents { _ = extent.takePending() }
        journal.clear(includingUndo: false)
      }
    }
    try write(saves[...])
    return saves
  }

  /// Deletes the rows that `select` names, at once.
  func deleteRows(in table: Table, select: () throws -> [Int64]) throws {
    let deletion: Deletion = try write(to: table.storeIndex) { writer in
      var deletion: Deletion = Deletion(stores: stores, writer: writer)
      try deletion.delete([table.type: select()])
      try Validation.checkRelationships(of: deletion.referrers, stores: stores, reader: writer)
      try writer.announce(deletion.changes)
      return deletion
    }
    remove(rows: deletion.rows)
    didCommit(deletion.changes, deleting: deletion.rows.keys, in: table.storeIndex)
  }

  private func didCommit(
    _ changes: ChangeSet, deleting types: some Sequence<_ModelType>, in storeIndex: Int
  ) {
    stores.post(changes, from: storeIndex, except: inbox)
    listeners.noteCommit(deleting: Set(types))
  }
}
