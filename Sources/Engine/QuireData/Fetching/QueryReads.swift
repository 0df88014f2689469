/// The properties that decide a query's answer, and the relationships by which it gets to them. There are few of
/// each, and none is listed twice.
struct QueryReads {
  private(set) var properties: [Property] = []
  /// Those of `properties` that it reads of related models.
  private(set) var related: [Property] = []
  private(set) var routes: [[RelationshipProperty]] = []

  /// `route` leads from the fetched model to the one that has the property.
  mutating func add(_ property: Property, at route: [RelationshipProperty]) {
    if !properties.contains(property) { properties.append(property) }
    if !route.isEmpty, !related.contains(property) { related.append(property) }
    guard let relationship = property as? RelationshipProperty else { return }
    if !routes.contains(route + [relationship]) { routes.append(route + [relationship]) }
  }

  mutating func add(_ path: StoredPath) {
    for (depth, property) in (path.route + [path.property]).enumerated() {
      add(property, at: Array(path.route.prefix(depth)))
    }
  }
}
