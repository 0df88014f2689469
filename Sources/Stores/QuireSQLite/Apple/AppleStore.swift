import Foundation
import QuireSQL
import QuireStore

/// Reads a store that Apple's SwiftData wrote, a row at a time. It needs no model types.
struct AppleStore {
  /// A table with a row for each link of a to-many relationship. All three are quoted.
  private typealias LinkTable = (name: String, owner: String, member: String)

  let model: AppleModel
  private let tables: [AppleTable]
  private let connection: any SQLConnection

  init(at path: String, on connection: any SQLConnection) throws {
    let url: URL = URL(filePath: path)
    let folder: URL = url.deletingLastPathComponent()
      .appending(path: ".\(url.deletingPathExtension().lastPathComponent)_SUPPORT/_EXTERNAL_DATA")
    self.connection = connection
    model = try AppleModel(reading: connection)
    tables = try model.entities.map { try AppleTable($0, externalFolder: folder) }
    for table in tables {
      let others: [String] = model.entities.flatMap(\.relationships)
        .filter { $0.isToMany && $0.inverse == nil && table.has($0.destination) }
        .map { "Z\($0.owner.number)\($0.name.uppercased())" }
      try table.check(allowing: others, on: connection)
    }
  }

  /// Each entity has its attributes and then its relationships, all optional.
  func schema() throws -> StoreSchema {
    let entities: [StoreSchema.Entity] = try tables.map { table in
      let attributes: [StoreSchema.Property] = zip(table.entity.attributes, table.fields).map {
        StoreSchema.Property(
          name: $0.name, originalName: $0.originalName, isOptional: true, kind: .attribute($1.type),
          makeDefault: nil
        ).declared(in: $0.owner.subclassName)
      }
      let relationships: [StoreSchema.Property] = try table.entity.relationships.map { link in
        let (offset, inverse): (Int, Int?) = try destination(of: link)
        let kind: StoreSchema.Kind = .relationship(
          .init(
            destination: offset, inverse: inverse.map { tables[offset].fields.count + $0 },
            isToMany: link.isToMany))
        return StoreSchema.Property(
          name: link.name, originalName: link.originalName, isOptional: true, kind: kind,
          makeDefault: nil
        ).declared(in: link.owner.subclassName)
      }
      let subclasses: [StoreSchema.Subclass] = table.entity.classes.dropFirst().map {
        .init(name: $0.name, superclass: $0.ancestors[0])
      }
      return .init(
        name: table.entity.name, subclasses: subclasses,
        properties: attributes + relationships + (subclasses.isEmpty ? [] : [.classNumber]),
        indexes: [], scope: "Apple")
    }
    return StoreSchema(entities: entities, version: model.version)
  }

  /// Rows keep their keys, and members are put in the order of those.
  func copyRows(to writer: any StoreWriter) throws {
    for (offset, table) in tables.enumerated() {
      let highest: Int64 = try max(
        table.entity.highestKey, connection.integer("SELECT max(Z_PK) FROM \(table.name)"))
      if highest > 0 {
        _ = try writer.reserveKeys(Int(highest), in: offset)
        _ = try writer.reservePositions(Int(highest / MemberList.spacing) + 1)
      }
      try copyRows(of: table, as: offset, to: writer)
    }
    for (offset, table) in tables.enumerated() {
      for (index, link) in zip(table.fields.count..., table.entity.relationships) {
        try checkOneToOne(link, in: table)
        guard let links = try linkTable(of: link) else { continue }
        let target: AppleTable = tables[try destination(of: link).offset]
        try connection.query(
          """
          SELECT \(links.owner), \(links.member) FROM \(links.name) \
          WHERE \(links.owner) IN (SELECT Z_PK FROM \(table.name)) \
          AND \(links.member) IN (SELECT Z_PK FROM \(target.name))
          """, []
        ) { row in
          let list: MemberList = MemberList(
            entity: offset, relationship: index, owner: try row.key())
          try writer.add(row.key(at: 1), at: row.key(at: 1), to: list)
        }
      }
    }
  }

  private func copyRows(of table: AppleTable, as entity: Int, to writer: any StoreWriter) throws {
    // Apple's tables have no foreign keys, so a link may lead to a row that has gone.
    var targets: [String] = try table.entity.relationships.map { link in
      let target: AppleTable = tables[try destination(of: link).offset]
      return link.isToMany
        ? "NULL" : "(SELECT Z_PK FROM \(target.name) WHERE Z_PK = t.\(table.column(of: link)))"
    }
    if table.entity.classes.count > 1 { targets.append(table.classNumber) }
    let selection: [String] = table.selection
    var values: [StoreValue] = Array(repeating: .null, count: table.fields.count + targets.count)
    let positions: [Int64?] = values.map { _ in nil }
    // For each class, which attributes it has.
    let has: [[Bool]] = table.entity.classes.map { owner in
      table.entity.attributes.map { owner.isKind(of: $0.owner) }
    }
    try connection.query(
      "SELECT \((selection + targets).joined(separator: ", ")) FROM \(table.name) t", []
    ) { row in
      for index in targets.indices {
        values[table.fields.count + index] = try row.value(
          at: selection.count + index, as: .integer)
      }
      let number: Int = table.entity.classes.count > 1 ? Int(values.last?.integer ?? 0) : 0
      for index in table.fields.indices {
        values[index] = try has[number][index] ? table.fields[index].value(in: row) : .null
      }
      try writer.insert(row.key(), in: entity, values: values, positions: positions)
    }
  }

  // MARK: Relationships

  /// The offset of the table that a relationship leads to, and of its inverse among that one's.
  private func destination(of link: AppleModel.Relationship) throws -> (
    offset: Int, inverse: Int?
  ) {
    guard let offset = tables.firstIndex(where: { $0.has(link.destination) }),
      case let inverse = tables[offset].entity.relationships.firstIndex(where: {
        $0.name == link.inverse && $0.inverse == link.name && $0.owner.name == link.destination
      }), (inverse == nil) == (link.inverse == nil)
    else { throw failure(link, "its other side is not described") }
    return (offset, inverse)
  }

  /// Nil if the links are in a to-one column, of this side or of its inverse.
  private func linkTable(of link: AppleModel.Relationship) throws
    -> LinkTable?
  {
    guard link.isToMany else { return nil }
    let (offset, index): (Int, Int?) = try destination(of: link)
    let own: AppleModel.Class = link.owner
    let name: String = link.name.uppercased()
    guard let inverse = index.map({ tables[offset].entity.relationships[$0] }) else {
      return (tables[offset].name, "Z\(own.number)\(name)".quoted, "Z_PK")
    }
    guard inverse.isToMany else { return nil }
    let other: AppleModel.Class = inverse.owner
    let (owner, member): (String, String) = (
      "Z_\(own.number)\(inverse.name.uppercased())", "Z_\(other.number)\(name)"
    )
    // The table is named for one of the two sides.
    for candidate in ["Z_\(own.number)\(name)", "Z_\(other.number)\(inverse.name.uppercased())"]
    where try connection.integer(
      "SELECT count(*) FROM pragma_table_info(?1) WHERE name IN (?2, ?3)",
      [candidate, owner, member].map(StoreValue.text)) == 2
    {
      return (candidate.quoted, owner.quoted, member.quoted)
    }
    throw failure(link, "its table of links is missing")
  }

  private func checkOneToOne(_ link: AppleModel.Relationship, in table: AppleTable) throws {
    let (offset, index): (Int, Int?) = try destination(of: link)
    let other: AppleTable = tables[offset]
    guard !link.isToMany, let inverse = index.map({ other.entity.relationships[$0] }),
      !inverse.isToMany
    else { return }
    let key: Int64? = try connection.value(
      """
      SELECT a.Z_PK FROM \(table.name) a JOIN \(other.name) b ON b.Z_PK = a.\(table.column(of: link)) \
      WHERE b.\(other.column(of: inverse)) IS NOT a.Z_PK LIMIT 1
      """, as: .integer
    ).integer
    if let key { throw failure(link, "its two sides disagree about row \(key)") }
  }

  private func failure(_ link: AppleModel.Relationship, _ reason: String)
    -> StoreError
  {
    .unconvertible("\(link.owner.name).\(link.name)", reason)
  }
}
