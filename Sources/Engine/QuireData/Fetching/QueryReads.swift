/// The properties that decide a query's answer, and the relationships by which it gets to them.
struct QueryReads {
  private(set) var properties: Set<Property> = []
  /// Those of `properties` that it reads of related models.
  private(set) var related: Set<Property> = []
  private(set) var routes: Set<[RelationshipProperty]> = []

  /// `route` leads from the fetched model to the one that has the property.
  mutating func add(_ property: Property, at route: [RelationshipProperty]) {
    properties.insert(property)
    if !route.isEmpty { related.insert(property) }
    if let relationship = property as? RelationshipProperty {
      routes.insert(route + [relationship])
    }
  }

  mutating func add(_ path: StoredPath) {
    for (depth, property) in (path.route + [path.property]).enumerated() {
      add(property, at: Array(path.route.prefix(depth)))
    }
  }
}
