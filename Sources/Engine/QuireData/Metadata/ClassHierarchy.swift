/// A model class that inherits from no other, with those of its subclasses that one schema has.
///
/// They share a table, whose properties are the root's, then each subclass's own, and last the number
/// of the row's class. A model without subclasses has its own properties and nothing else.
struct ClassHierarchy {
  /// By class number. The root is first, and each class comes after the one that it inherits from.
  let classes: [_ModelType]
  let properties: [Property]
  let relationships: [RelationshipProperty]
  /// The offsets of what a fetch reads, in the order of the columns.
  let loadedProperties: [Int]
  private let offsets: [Property: Int]

  /// One for each root among some types.
  static func all(in types: [_ModelType]) -> [ClassHierarchy] {
    types.filter { $0.superclass == nil }.map { root in
      let subclasses: [_ModelType] = types.filter { $0 !== root && $0.root === root }
      return ClassHierarchy(
        [root] + subclasses.sorted { ($0.ancestry.count, $0.name) < ($1.ancestry.count, $1.name) })
    }
  }

  private init(_ classes: [_ModelType]) {
    let properties: [Property] = classes.flatMap(\.ownProperties)
    let added: [(offset: Int, element: Property)] = properties.enumerated().filter { !$1.isInRoot }
    (self.classes, self.properties) = (classes, properties)
    relationships = properties.compactMap { $0 as? RelationshipProperty }
    offsets = Dictionary(uniqueKeysWithValues: added.map { ($1, $0) })
    loadedProperties =
      classes[0].loadedProperties + added.filter { $1.column > 0 }.map(\.offset)
      + (classes.count > 1 ? [properties.count] : [])
  }

  var root: _ModelType { classes[0] }

  /// The offset of the class number. Nil if there are no subclasses.
  var classIndex: Int? { classes.count > 1 ? properties.count : nil }

  /// A property's offset, which is the store's name for it.
  @inline(__always)
  func index(of property: Property) -> Int {
    property.isInRoot ? property.index : offsets[property]!
  }

  func number(of type: _ModelType) -> Int? { classes.firstIndex(of: type) }
}
