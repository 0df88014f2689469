extension Imitation {
  /// Rows in the shuffled order, and then the unsaved in the order of insertion.
  func precedes(_ lhs: Record, _ rhs: Record) -> Bool {
    guard let left = lhs.key.stored, let right = rhs.key.stored else { return lhs.precedes(rhs) }
    return precedes(left, right)
  }

  func shuffled(_ models: [AnyObject], of type: _ModelType) -> [AnyObject] {
    models.sorted { precedes(Record($0, type), Record($1, type)) }
  }
}
