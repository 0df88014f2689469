import Foundation
import QuireStore

// A running build keeps its SQL until that fails. So a name in the database never passes to another
// property, and a column or link table that is no longer kept up to date loses its name.
extension SchemaChange {
  /// A name for a table or an index, or for the link table of the property `id`.
  func freeName(_ wanted: String, for id: Int = 0) throws -> String {
    let isReserved: Bool = ["sqlite_", "quire_", "pg_"].contains {
      wanted.lowercased().utf8.starts(with: $0.utf8)
    }
    // PostgreSQL minds case, and SQLite, to which the store may be copied, does not.
    let taken: [String] = catalog.tables.flatMap { table in
      [table.name] + table.indexes.map(\.name)
        + table.properties.compactMap(\.relationship?.linkTable)
    }
    return try (isReserved ? "_" + wanted : wanted).withoutDots.freeName { name in
      try taken.contains { $0.lowercased() == name.lowercased() } || wasAnothers(name, than: id)
        || editor?.isTaken(name) == true
    }
  }

  func freeColumn(_ wanted: String, beside id: Int, replacing old: String? = nil) -> String {
    let table: Catalog.Table = table(of: id)
    // The last ones are columns that PostgreSQL gives every table.
    let taken: [String] =
      table.columnNames.filter { $0 != old } + ["tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"]
    // SQLite ignores case in names.
    return wanted.withoutDots.freeName { name in
      taken.contains { $0.lowercased() == name.lowercased() }
        || wasAnothers("\(table.name).\(name)", than: id)
    }
  }

  /// Keeps a column's name, or else a link table's, from any property but `id`.
  func reserve(_ name: String, in table: String? = nil, for id: Int = 0) {
    catalog.lineage.pastNames[(table.map { "\($0).\(name)" } ?? name).lowercased()] = id
  }

  func renameColumn(of id: Int, to wanted: String) throws {
    let property: Catalog.Property = self[property: id]
    guard let old = property.attribute?.column ?? property.relationship?.column,
      case let new = freeColumn(wanted, beside: id, replacing: old), new != old
    else { return }
    let index: Int = locate(id).table
    try editor?.alter(catalog.tables[index].name, "RENAME COLUMN \(old.quoted) TO \(new.quoted)")
    reserve(old, in: catalog.tables[index].name, for: id)
    self[property: id].attribute?.column = new
    self[property: id].relationship?.column = new
    for offset in catalog.tables[index].indexes.indices {
      catalog.tables[index].indexes[offset].definition = catalog.tables[index].indexes[offset]
        .definition
        .replacingOccurrences(of: old.quoted, with: new.quoted, options: .literal)
    }
  }

  /// Renames the columns and link tables that this change takes out of use, or brings back.
  func markUnusedStorage() throws {
    for property in catalog.tables.flatMap(\.properties) {
      let isReplaced: Bool = lateSources.values.contains(property.id)
      if isReplaced, property.attribute != nil {
        try renameColumn(of: property.id, to: property.name + "_unused")
      }
      guard let link = property.relationship, let old = before.property(property.id)?.relationship
      else { continue }
      let was: Catalog.Relationship.Storage? = before.storageInUse(by: property.id)
      let now: Catalog.Relationship.Storage? =
        isReplaced ? nil : catalog.storageInUse(by: property.id)
      if old.column != nil, (was == .column) != (now == .column) {
        try renameColumn(of: property.id, to: property.name + (now == .column ? "" : "_unused"))
      }
      if old.linkTable != nil, let name = link.linkTable, (was == .linkTable) != (now == .linkTable)
      {
        let wanted: String = "\(table(of: property.id).name)_\(property.name)"
        let new: String = try freeName(
          wanted + (now == .linkTable ? "" : "_unused"), for: property.id)
        try editor?.alter(name, "RENAME TO \(new.quoted)")
        reserve(name, for: property.id)
        self[property: property.id].relationship?.linkTable = new
      }
    }
  }

  private func wasAnothers(_ name: String, than id: Int) -> Bool {
    catalog.lineage.pastNames[name.lowercased()].map { $0 != id } ?? false
  }
}

extension String {
  /// A subclass's property has a dot in its name, which people would have to quote.
  fileprivate var withoutDots: String {
    replacingOccurrences(of: ".", with: "_", options: .literal)
  }
}
