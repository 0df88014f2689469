import Foundation
import QuireStore

extension SQLDatabase {
  /// Makes a store in this empty database, and has `fill` add another program's rows to it.
  ///
  /// The schema is what that program's file says of itself. The next migration fits it to real models.
  package func importStore(
    _ schema: StoreSchema, identifier: UUID, fill: (any StoreWriter) throws -> Void
  ) throws {
    try write { connection in
      var header: StoreHeader = try StoreHeader.create(
        in: connection, dialect: dialect, identifier: identifier)
      let editor: TableEditor = TableEditor(connection: connection, dialect: dialect)
      header.catalog = try SchemaChange(header.catalog, to: schema, editor: editor).apply()
      let rows: SQLReader = try SQLReader(
        connection: connection, layout: header.layout(of: schema), dialect: dialect)
      try fill(SQLTransaction(rows, feed: ChangeFeed(dialect: dialect, startingAfter: 0)))
      header.catalog.fingerprint = schema.namesFingerprint
      header.catalog.lineage.imported = header.catalog.tables.flatMap(\.properties)
        .filter { $0.attribute?.type == .json || $0.attribute?.type == .blob }.map(\.id)
      try header.write(to: connection, dialect: dialect)
    }
  }
}
