/// How models reach what is still in the store.
protocol LazyLoader {
  init(_ tracker: ChangeTracker)

  func load(_ field: AttributeField) throws

  /// Loads a relationship for those of the models that lack it, in at most one statement.
  func load(_ relationship: RelationshipProperty, of records: [Record]) throws

  /// What the store has in a relationship of each model, which is left as it is.
  func storedMembers(_ relationship: RelationshipProperty, of owners: [Record], limit: Int?) throws
    -> [[AnyObject]]

  /// Call before loading a relationship that the program reads. It may load that, for the model's neighbours too.
  func loadAhead(of field: RelationshipField)

  /// Loads the stored links without an inverse that lead to some models of one type, and returns
  /// their owners.
  func loadOneSidedLinks(to records: [Record]) throws -> [Record]

  /// The model for an identifier, or nil if it has no row here.
  func record(for identifier: PersistentIdentifier) throws -> Record?
}
