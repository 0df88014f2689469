import QuireCSQLite
import QuireSQL
import QuireStore

extension SQLiteConnection {
  /// The log grows by no more than about this many pages while space is being returned.
  private static let pagesPerStep: Int64 = 256

  /// Whether enough of the file is unused to be worth returning: a megabyte, and a tenth of it. A
  /// file that was made without incremental vacuum has to be rewritten, so there it takes half.
  func hasSpaceToReturn() throws -> Bool {
    try integer(
      """
      SELECT freelist_count * page_size >= 1048576 \
      AND freelist_count * CASE auto_vacuum WHEN 0 THEN 2 ELSE 10 END >= page_count \
      FROM pragma_freelist_count, pragma_page_size, pragma_page_count, pragma_auto_vacuum
      """) == 1
  }

  /// Shrinks the file. Each step is a transaction, so a fault or a kill loses nothing.
  func returnSpace() throws {
    // A reader in the way only puts off the rest until the log is next folded in.
    sqlite3_busy_timeout(handle, 0)
    defer { sqlite3_busy_timeout(handle, Self.timeout * 1000) }
    if try integer("PRAGMA auto_vacuum") == 0 {
      try execute("PRAGMA auto_vacuum = INCREMENTAL")
      try execute("VACUUM")
    }
    for _ in 0...(try integer("PRAGMA freelist_count") / Self.pagesPerStep) {
      try execute("PRAGMA wal_checkpoint(PASSIVE)")
      try execute("PRAGMA incremental_vacuum(\(Self.pagesPerStep))")
    }
    try execute("PRAGMA wal_checkpoint(TRUNCATE)")
  }
}
