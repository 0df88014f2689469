import Foundation
import QuireCSQLite
import QuireSQL
import QuireStore

extension SQLiteConnection {
  /// Copies one committed state to a file for its owner only. The file appears whole or not at all.
  ///
  /// Only the store's one writer may be `replacing`. It clears away what a killed one has left.
  func copy(to path: String, replacing: Bool) throws {
    func failure(_ code: Int32) -> StoreError {
      StoreError(errno: code, doing: "write a copy to \(path)", fallback: .cannotOpen)
    }
    guard replacing || FileStatus(path) == nil else { throw failure(EEXIST) }
    let draft: String = replacing ? "\(path).partial" : "\(path).\(UUID().uuidString).partial"
    unlink(draft)
    guard mknod(draft, S_IFREG | 0o600, 0) == 0 else { throw failure(errno) }
    defer { unlink(draft) }
    do {
      try copyPages(to: draft)
    } catch let error as StoreError {
      throw StoreError(
        error.code, "No copy was written to \(path). \(error.problem)", remedy: error.remedy)
    }
    if replacing { unlink(path) }
    guard Folder(containing: path).claim(path, create: { rename(draft, path) == 0 }) else {
      throw failure(errno)
    }
  }

  private func copyPages(to path: String) throws {
    let target: SQLiteConnection = try SQLiteConnection(
      path: path, flags: SQLITE_OPEN_READWRITE, log: nil)
    // A draft that fails is thrown away, so it needs no journal.
    try target.execute("PRAGMA journal_mode = OFF")
    try target.execute("PRAGMA synchronous = FULL")
    try copyPages(to: target)
  }

  /// Replaces all that another database holds, in one transaction.
  func copyPages(to target: SQLiteConnection) throws {
    try withExtendedLifetime(target) {
      guard let backup = sqlite3_backup_init(target.handle, "main", handle, "main") else {
        throw StoreError(sqlite: sqlite3_errcode(target.handle), on: target.handle)
      }
      let code: Int32 = sqlite3_backup_step(backup, -1)
      sqlite3_backup_finish(backup)
      guard code == SQLITE_DONE else { throw StoreError(sqlite: code, on: nil) }
    }
  }
}
