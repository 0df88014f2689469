import QuireStore

/// The part of a migration that concerns subclasses: it records them, follows properties that move
/// between classes, and refuses what would hide a row or leave a link to the wrong class.
struct SubclassChange {
  let before: Catalog
  let schema: StoreSchema
  /// Nil in a rehearsal.
  let editor: TableEditor?
  /// A custom stage's code carries over what this cannot.
  let isCustomStage: Bool

  private static let remedy: String = "Move the rows in a custom migration stage."

  /// Rows cannot follow their class into another table, since they would lose their identifiers.
  ///
  /// - Returns: In a custom stage, the classes whose rows its code has to insert anew.
  func checkRoots() throws -> [String] {
    guard let editor else { return [] }
    var moved: [String] = []
    for entity in schema.entities {
      let own: Catalog.Table? = before.table(of: entity.name)
      let new: [String] = ([entity.name] + entity.subclasses.map(\.name)).filter {
        own?.classes(under: nil).contains($0) != true
      }
      for name in new {
        for table in before.tables where try editor.hasRows(of: name, in: table) {
          moved.append(name)
          if isCustomStage { continue }
          throw StoreError(
            .migrationRefused,
            "\(name) has rows in the table of \(table.entity), and now belongs in that of \(entity.name).",
            remedy: "Restore the class that it inherited from. Or else: \(Self.remedy)")
        }
      }
    }
    return moved
  }

  /// Refuses a custom stage that has left behind all the rows of a class that changed tables.
  func checkArrival(of moved: [String], in catalog: Catalog) throws {
    for name in moved {
      let root: String? = schema.entities.first {
        $0.name == name || $0.subclasses.contains { $0.name == name }
      }?.name
      guard let table = root.flatMap(catalog.table(of:)),
        try editor?.hasRows(of: name, in: table) == false
      else { continue }
      throw StoreError(
        .migrationRefused,
        "\(name) now belongs in the table of \(table.entity), and the stage has not brought its rows there.",
        remedy:
          "Read them in willMigrate and insert them in didMigrate. To drop them, delete them in willMigrate."
      )
    }
  }

  /// - Parameters:
  ///   - entity: The model whose subclasses these are.
  ///   - table: Its table.
  ///   - isLatest: False for an older build, which only adds the classes that are missing.
  func record(
    subclassesOf entity: StoreSchema.Entity, in table: inout Catalog.Table, isLatest: Bool
  )
    throws
  {
    guard !entity.subclasses.isEmpty else { return }
    if table.hierarchy == nil {
      let taken: [String] = table.columnNames.map { $0.lowercased() }
      let column: String = "quire_class".freeName(isTaken: taken.contains)
      try editor?.addColumn(column, type: .text, to: table.name)
      table.hierarchy = Catalog.Hierarchy(column: column)
    }
    for subclass in entity.subclasses
    where isLatest || table.hierarchy?.superclasses[subclass.name] == nil {
      table.hierarchy?.superclasses[subclass.name] = subclass.superclass
    }
  }

  /// The classes with stored rows that a property reaches for the first time.
  func classesGaining(_ property: Catalog.Property, in table: Catalog.Table) -> Set<String> {
    guard let old = before.table(of: table.entity) else { return [] }
    let had: Set<String> =
      before.property(property.id).map { old.classes(under: $0.subclass) } ?? []
    return table.classes(under: property.subclass).intersection(old.classes(under: nil))
      .subtracting(had)
  }

  /// Gives a property the values that its namesakes had in the classes that it has gained, as when two
  /// subclasses' properties become one of their parent's.
  ///
  /// - Returns: The classes whose rows have taken values.
  func takeValues(
    for property: Catalog.Property, declaredAs wanted: StoreSchema.Property,
    by matcher: PropertyMatcher, in table: Catalog.Table
  ) throws
    -> Set<String>
  {
    guard let editor, table.hierarchy != nil, let old = before.table(of: table.entity) else {
      return []
    }
    let candidates: Set<String> =
      matcher.own == nil
      ? table.classes(under: property.subclass).intersection(old.classes(under: nil))
      : classesGaining(property, in: table)
    let sources: [Int?: [String]] = Dictionary(grouping: candidates) {
      matcher.lastHolder(
        of: wanted, storedAs: property.id, in: old.hierarchy?.ancestry(of: $0) ?? [])
    }
    var filled: Set<String> = []
    for source in old.properties where source.id != property.id {
      guard let classes = sources[source.id].map(Set.init) else { continue }
      let rows: String = table.test(of: classes)
      guard try editor.hasRows(in: table.name, among: rows) else { continue }
      if let target = property.attribute,
        let attribute = table.properties.first(where: { $0.id == source.id })?.attribute,
        attribute.type == target.type
      {
        try editor.rewrite(target, in: table.name, from: [attribute], among: rows) { $1[0] }
        filled.formUnion(classes)
      } else if !isCustomStage, matcher.liveIDs.contains(source.id) {
        throw StoreError(
          .migrationRefused,
          "\(table.name(of: source)) has become \(table.name(of: property)), which cannot take its values.",
          remedy: "Move it to one class at a time, and keep its type. Or else: \(Self.remedy)")
      }
    }
    return filled
  }

  /// Each stored link of a relationship must join the classes that it is declared for.
  func checkLinks(
    of property: Catalog.Property, _ wanted: StoreSchema.Relationship, in table: Catalog.Table,
    _ catalog: Catalog
  ) throws {
    guard let editor, let links = Layout.LinkSource(property, of: table, in: catalog),
      let target = catalog.table(of: schema.entities[wanted.destination].name)
    else { return }
    for (column, table, subclass) in [
      (links.owner, table, property.subclass), (links.member, target, wanted.subclass),
    ] {
      guard let subclass else { continue }
      let stray: Int64? = try editor.connection.value(
        """
        SELECT \(column) FROM \(links.table) \
        WHERE \(links.owner) IS NOT NULL AND \(links.member) IS NOT NULL AND \(column) IN \
        (SELECT \(Catalog.keyColumn) FROM \(table.name.quoted) \
        WHERE \(table.test(of: table.classes(under: nil).subtracting(table.classes(under: subclass))))) \
        LIMIT 1
        """, as: .integer
      ).integer
      guard let stray else { continue }
      throw StoreError(
        .migrationRefused,
        "\(property.bareName) links \(table.entity) \(stray), which is not a \(subclass) as it must be now.",
        remedy:
          "If the class was renamed, restore its name. Or else remove those links in the willMigrate closure of a custom stage."
      )
    }
  }
}

extension TableEditor {
  fileprivate func hasRows(of name: String, in table: Catalog.Table) throws -> Bool {
    try table.classes(under: nil).contains(name)
      && hasRows(in: table.name, among: table.test(of: [name]))
  }
}
