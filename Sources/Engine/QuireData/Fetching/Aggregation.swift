import QuireStore

/// Asks for one value of each model that matches, in groups.
package struct Aggregation<Model: PersistentModel>: Equatable {
  let value: PartialKeyPath<Model>
  let group: PartialKeyPath<Model>?
  let descriptor: FetchDescriptor<Model>

  package init(
    of value: PartialKeyPath<Model>, groupedBy group: PartialKeyPath<Model>?,
    where predicate: Predicate<Model>?
  ) {
    (self.value, self.group, descriptor) = (value, group, FetchDescriptor(predicate: predicate))
  }

  /// The value's, and then the group's. Nil if a column does not hold one of them.
  var paths: [StoredPath]? {
    let keyPaths: [PartialKeyPath<Model>] = [value, group].compactMap(\.self)
    let paths: [StoredPath] = keyPaths.compactMap { StoredPath($0, of: Model._modelType) }
    return paths.count == keyPaths.count && paths[0].attribute != nil ? paths : nil
  }
}

/// The values of one group, without the nils.
package enum GroupValues<Value> {
  /// Of integers, which give the same totals in any order. There is at least one.
  case totals(count: Int, sum: Int128, minimum: Value, maximum: Value)
  /// In the order in which their models were inserted, on which the rounding of a sum depends.
  case all([Value])
}
