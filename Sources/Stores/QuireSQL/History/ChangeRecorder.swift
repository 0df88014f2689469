import QuireStore

/// Makes one transaction's record. To what the engine lists it adds what only the database knows:
/// the rows' classes, the values that deletions preserve, and the links that they break.
///
/// It follows the catalog, so the record is whole even for a build that lacks some of the models.
struct ChangeRecorder {
  private typealias Heading = ChangeRecord.Heading

  private struct Deletion {
    var subclasses: [Int64: String] = [:]
    var preserved: [Catalog.Property] = []
    var tombstones: [Int64: [String?]] = [:]
  }

  private let layout: Layout
  private let rows: RowLookup
  /// The deleted rows of each entity, as they were.
  private var deletions: [String: Deletion] = [:]
  /// The deleted rows of entities that the schema lacks.
  private var foreignDeletions: [(Heading, KeyRuns)] = []
  /// For each entity and relationship, the rows that have lost a deleted one there.
  private var brokenLinks: [String: [Int: Set<Int64>]] = [:]

  init(layout: Layout, rows: RowLookup) {
    self.layout = layout
    self.rows = rows
  }

  /// Call before deleting rows.
  mutating func noteDeletion(of keys: [Int64], from table: Catalog.Table) throws {
    let entity: Int? = layout.entity(named: table.entity)
    if entity == nil {
      foreignDeletions.append((Heading(kind: .delete, entity: table.entity), KeyRuns(keys)))
    }
    let classes: [Int64: String] = try subclasses(of: keys, in: table)
    deletions[table.entity, default: Deletion()].subclasses.merge(classes) { $1 }
    try preserveValues(of: keys, in: table)
    try noteLinks(to: keys, in: table, skipping: entity.map(layout.cascadedInverses) ?? [])
  }

  /// Reads the tombstones of rows. Each keeps the values that were read first.
  mutating func preserveValues(of keys: [Int64], in table: Catalog.Table) throws {
    let preserved: [Catalog.Property] =
      layout.entity(named: table.entity).map(layout.preservedProperties) ?? []
    let columns: [Layout.Column] = preserved.compactMap(\.attribute).map(Layout.Column.init)
    if columns.isEmpty || keys.isEmpty { return }
    var tombstones: [Int64: [String?]] = [:]
    try rows.visit(columns.map(\.name), of: keys, in: table) { row in
      tombstones[try row.key()] = try zip(1..., columns).map {
        try row.value(at: $0, as: $1.type).storedText
      }
    }
    deletions[table.entity, default: Deletion()].preserved = preserved
    deletions[table.entity]?.tombstones.merge(tombstones) { first, _ in first }
  }

  private mutating func noteLinks(
    to keys: [Int64], in table: Catalog.Table, skipping skipped: [Int]
  ) throws {
    for owner in layout.catalog.tables {
      for property in owner.properties
      where property.relationship?.destination == table.entity && !skipped.contains(property.id) {
        guard let links = Layout.LinkSource(property, of: owner, in: layout.catalog) else {
          continue
        }
        var owners: Set<Int64> = []
        try rows.visit(
          [links.owner], from: links.table, where: links.member, isIn: keys,
          among: "\(links.owner) IS NOT NULL"
        ) { owners.insert(try $0.key()) }
        if !owners.isEmpty {
          brokenLinks[owner.entity, default: [:]][property.id, default: []].formUnion(owners)
        }
      }
    }
  }

  /// Call once all has been written.
  mutating func record(of changes: [RowChanges]) throws -> ChangeRecord {
    var groups: [(heading: Heading, keys: KeyRuns)] = changes.map { changes in
      let ids: [Int?] = layout.tables[changes.entity].propertyIDs
      let heading: Heading = Heading(
        kind: changes.kind, entity: layout.schema.entities[changes.entity].name,
        properties: changes.properties.compactMap { ids[$0] })
      return (heading, changes.keys)
    }
    groups += foreignDeletions
    groups = addingBrokenLinks(to: groups)
    for table in layout.catalog.tables where table.hierarchy != nil {
      groups = try dividing(groups, byClassIn: table)
    }
    let isLarge: Bool = groups.reduce(0) { $0 + $1.keys.count } > RowChanges.mostInOrder
    let entries: [ChangeRecord.Entry] = isLarge ? Self.byHeading(groups) : Self.inOrder(groups)
    return ChangeRecord(entries: entries.map(addingTombstones))
  }

  // MARK: What the database adds

  /// A row is listed once, so one that has been edited as well gets both kinds of change.
  private func addingBrokenLinks(to groups: [(heading: Heading, keys: KeyRuns)])
    -> [(heading: Heading, keys: KeyRuns)]
  {
    var groups: [(heading: Heading, keys: KeyRuns)] = groups
    for (entity, broken) in brokenLinks.sorted(by: { $0.key < $1.key }) {
      let ids: [Int] = broken.keys.sorted()
      var unlisted: Set<Int64> = broken.values.reduce([]) { $0.union($1) }
      for (heading, keys) in groups where heading.entity == entity { unlisted.subtract(keys) }
      groups.append((Heading(kind: .update, entity: entity), KeyRuns(unlisted.sorted())))
      groups = groups.flatMap { heading, keys in
        guard heading.entity == entity, heading.kind == .update else {
          return [(heading: heading, keys: keys)]
        }
        return Self.divide(keys) { key in
          var wider: Heading = heading
          wider.properties += ids.filter {
            broken[$0]?.contains(key) == true && !heading.properties.contains($0)
          }
          return wider
        }
      }
    }
    return groups
  }

  private func dividing(
    _ groups: [(heading: Heading, keys: KeyRuns)], byClassIn table: Catalog.Table
  )
    throws -> [(heading: Heading, keys: KeyRuns)]
  {
    let kept: [Int64] =
      groups
      .filter { $0.heading.entity == table.entity && $0.heading.kind != .delete }.flatMap(\.keys)
    let names: [Int64: String] = try subclasses(of: kept, in: table)
      .merging(deletions[table.entity]?.subclasses ?? [:]) { $1 }
    return groups.flatMap { heading, keys in
      guard heading.entity == table.entity else { return [(heading: heading, keys: keys)] }
      return Self.divide(keys) { key in
        var exact: Heading = heading
        exact.subclass = names[key]
        return exact
      }
    }
  }

  private func subclasses(of keys: [Int64], in table: Catalog.Table) throws -> [Int64: String] {
    guard let column = table.hierarchy?.column, !keys.isEmpty else { return [:] }
    var names: [Int64: String] = [:]
    var rows: RowLookup = rows
    // A row's class never changes.
    rows.lock = nil
    try rows.visit([column.quoted], of: keys, in: table) {
      names[try $0.key()] = try $0.value(at: 1, as: .text).text
    }
    return names
  }

  private func addingTombstones(to entry: ChangeRecord.Entry) -> ChangeRecord.Entry {
    var heading: Heading = entry.heading
    guard heading.kind == .delete, let deletion = deletions[heading.entity],
      !deletion.preserved.isEmpty
    else { return entry }
    heading.properties = deletion.preserved.map(\.id)
    // Another context may have deleted the row first.
    let blank: [String?] = deletion.preserved.map { _ in nil }
    return ChangeRecord.Entry(
      heading: heading, keys: entry.keys,
      tombstones: entry.keys.map { deletion.tombstones[$0] ?? blank })
  }

  // MARK: Grouping

  /// Cuts a list of keys wherever their heading changes.
  private static func divide(_ keys: some Sequence<Int64>, by heading: (Int64) -> Heading)
    -> [(heading: Heading, keys: KeyRuns)]
  {
    var groups: [(heading: Heading, keys: KeyRuns)] = []
    for key in keys {
      let next: Heading = heading(key)
      if groups.last?.heading != next { groups.append((next, KeyRuns())) }
      groups[groups.count - 1].keys.append(key)
    }
    return groups
  }

  private static func inOrder(_ groups: [(heading: Heading, keys: KeyRuns)]) -> [ChangeRecord.Entry]
  {
    var entries: [ChangeRecord.Entry] = []
    for (heading, keys) in groups {
      for run in keys.runs {
        if entries.last?.heading != heading
          || entries.last?.keys.runs.last.map({ $0.upperBound >= run.lowerBound }) == true
        {
          entries.append(ChangeRecord.Entry(heading: heading, keys: KeyRuns()))
        }
        entries[entries.count - 1].keys.append(run)
      }
    }
    return entries
  }

  private static func byHeading(_ groups: [(heading: Heading, keys: KeyRuns)])
    -> [ChangeRecord.Entry]
  {
    var offsets: [Heading: Int] = [:]
    var entries: [ChangeRecord.Entry] = []
    for (heading, keys) in groups {
      let offset: Int = offsets[heading] ?? entries.count
      if offset == entries.count {
        offsets[heading] = offset
        entries.append(ChangeRecord.Entry(heading: heading, keys: KeyRuns()))
      }
      for run in keys.runs { entries[offset].keys.append(run) }
    }
    for offset in entries.indices { entries[offset].keys.sort() }
    return entries
  }
}
