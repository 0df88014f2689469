import QuireStore

extension Catalog {
  /// The subclasses whose rows share a table with their root class's.
  struct Hierarchy: Codable, Equatable {
    /// Holds the name of each row's class, or null for the root's.
    let column: String
    /// Every subclass that a build has declared, with the class that it inherits from.
    var superclasses: [String: String] = [:]

    /// A class and those that it inherits from, nearest first.
    func ancestry(of name: String) -> [String] {
      Array(sequence(first: name) { superclasses[$0] }.prefix(superclasses.count + 1))
    }
  }
}

extension Catalog.Table {
  /// The names of a subclass and of all that inherit from it. Nil stands for the root class.
  func classes(under subclass: String?) -> Set<String> {
    let all: [String] = [entity] + (hierarchy?.superclasses.keys.map(\.self) ?? [])
    guard let subclass else { return Set(all) }
    return Set(all.filter { hierarchy?.ancestry(of: $0).contains(subclass) == true })
  }

  /// SQL that is true for the rows of some classes, and otherwise false or null.
  func test(of classes: Set<String>) -> String {
    guard let column = hierarchy?.column.quoted, !classes.isEmpty else {
      return classes.isEmpty ? "1 = 0" : "1 = 1"
    }
    let value: String = classes.contains(entity) ? "coalesce(\(column), \(entity.literal))" : column
    return "\(value) IN (\(classes.sorted().map(\.literal).joined(separator: ", ")))"
  }

  /// The same for the rows that have a subclass's properties.
  func test(under subclass: String?) -> String {
    subclass == nil ? "1 = 1" : test(of: classes(under: subclass))
  }
}

extension Catalog.Property {
  /// Its name in its class.
  var bareName: String { name.withoutPrefix(for: subclass) }
}

extension Lineage.Declaration.Entry {
  /// The subclass that declared it, which its name starts with.
  var subclass: String? { name.firstIndex(of: ".").map { String(name[..<$0]) } }

  var bareName: String { name.withoutPrefix(for: subclass) }
}

extension StoreSchema.Property {
  var bareNames: (name: String, original: String?) {
    (name.withoutPrefix(for: subclass), originalName?.withoutPrefix(for: subclass))
  }
}
