import CSQLite
import Foundation
import QuireStore

extension SQLiteConnection {
  /// Copies one committed state to a file for its owner only. The file appears whole or not at all.
  func copy(to url: URL, replacing: Bool) throws {
    let path: String = url.path
    let draft: String = "\(path).\(UUID().uuidString).partial"
    func failure() -> StoreError {
      StoreError(errno: errno, doing: "write a copy to \(path)", fallback: .cannotOpen)
    }
    guard mknod(draft, S_IFREG | 0o600, 0) == 0 else { throw failure() }
    defer { unlink(draft) }
    try copyPages(to: draft)
    // Unlike rename, link refuses to replace a file.
    guard (replacing ? rename(draft, path) : link(draft, path)) == 0 else { throw failure() }
    let folder: Int32 = open(url.deletingLastPathComponent().path, O_RDONLY | O_CLOEXEC)
    defer { close(folder) }
    guard fsync(folder) == 0 else { throw failure() }
  }

  private func copyPages(to path: String) throws {
    let target: SQLiteConnection = try SQLiteConnection(
      path: path, flags: SQLITE_OPEN_READWRITE, log: nil)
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
