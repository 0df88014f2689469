import QuireStore

/// What a tracker tells undo, live queries and autosave.
enum ModelChange {
  /// A property has a new value or, if it is nil, the model has been inserted, deleted or replaced.
  case model(Record, Property?, needsSaving: Bool)
  /// Rows have been saved that may not be in memory. The keys are nil if they are unknown, and the
  /// properties unless the rows have only been updated.
  case rows([Int64]?, of: _ModelType, changing: [Property]? = nil)
  /// The program has made an edit. It is sent only while the tracker `recordsEdits`.
  case edit(Edit)
  /// A new instance has taken a model's row and its unsaved changes.
  case replaced(Record, by: Record)
  /// The rows of these models have been deleted. Their links are still in place.
  case rowsDeleted([Record])
  /// A relationship is about to lose members, since their rows or its owner's have been deleted.
  case willBreakLinks(RelationshipField)
}

/// An edit, with what it takes to reverse it.
enum Edit {
  case attribute(AttributeField, former: StoreValue)
  case relationship(RelationshipEdit)
  case insertion(Record)
  case cancelledInsertion(Record)
  case deletionMark(Record, former: ModelLifecycle.DeletionMark)
}

protocol ModelChangeSubscriber: AnyObject {
  /// It is called in the middle of an operation, so it must only take note.
  func receive(_ change: ModelChange)
}
