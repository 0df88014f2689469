extension KeyPath {
  /// For `SortDescriptor`. Apple's API takes any key path, and one to a model's property captures nothing.
  package var sendable: any KeyPath<Root, Value> & Sendable {
    unsafeBitCast(self, to: (any KeyPath<Root, Value> & Sendable).self)
  }
}
