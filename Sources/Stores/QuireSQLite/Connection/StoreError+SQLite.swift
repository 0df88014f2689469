import Foundation
import QuireCSQLite
import QuireStore

extension StoreError {
  private static let outOfSpace: [Int32] = [ENOSPC, EDQUOT, EFBIG]
  private static let shortRead: Int32 = SQLITE_IOERR | 2 << 8

  package static let savingNotAllowed: StoreError = StoreError(
    .readOnly, "The store was opened with allowsSave: false.",
    remedy: "Open it with saving allowed, or roll the changes back.")

  static let busy: StoreError = StoreError(
    .busy, "Another writer has held the store for \(SQLiteConnection.timeout) seconds.",
    remedy: "Try again, or stop the other program.")

  static let notADatabase: StoreError = StoreError(
    .notAStore, "The file is not a database.",
    remedy: "Choose another path, or restore the file from a backup.")

  static func damaged(_ how: String) -> StoreError {
    StoreError(.corrupt, "The file is damaged (\(how)).", remedy: "Restore it from a backup.")
  }

  init(sqlite code: Int32, on database: OpaquePointer?) {
    // SQLite does not note errno when a commit fails, and what it noted earlier may be stale.
    let systemCode: Int32 =
      code & 0xFF == SQLITE_CANTOPEN
      ? sqlite3_system_errno(database) : code == Self.shortRead ? 0 : errno
    let message: String = String(
      cString: database == nil ? sqlite3_errstr(code) : sqlite3_errmsg(database))
    let cause: String =
      systemCode == 0 ? message : "\(message): \(String(cString: strerror(systemCode)))"
    let tooComplex: [String] = [
      "stack overflow", "too large", "too many", "at most", "variable number", "Recursion",
    ]
    self =
      switch code & 0xFF {
      case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL: .busy
      case SQLITE_FULL: StoreError(errno: ENOSPC, doing: "write to the store")
      case SQLITE_IOERR where Self.outOfSpace.contains(systemCode):
        StoreError(errno: systemCode, doing: "write to the store")
      case SQLITE_NOMEM:
        StoreError(.inputOutput, "Memory has run out.", remedy: "Free some, then try again.")
      case SQLITE_NOTADB: .notADatabase
      case SQLITE_CORRUPT: .damaged(message)
      case SQLITE_READONLY, SQLITE_PERM:
        StoreError(
          .readOnly, "The store cannot be written (\(message)).",
          remedy: "Make the file, its side files and its folder writable, then try again.")
      case SQLITE_CANTOPEN:
        StoreError(
          .cannotOpen, "The store cannot be opened (\(cause)).",
          remedy: "Check the permissions of the file and its folder, then try again.")
      case SQLITE_TOOBIG:
        StoreError(
          .limitExceeded, "A model holds more than the 1 GB that a row can.",
          remedy: "Keep the value in a file, or split it over several models.")
      case SQLITE_CONSTRAINT where message.contains("UNIQUE"):
        StoreError(
          .duplicateKey, "Two rows would share a unique key (\(message)).",
          remedy: "Change one of the keys, then save again.")
      case SQLITE_ERROR where message.contains("too many columns"):
        StoreError(
          .limitExceeded, "A model has more columns than SQLite allows (\(message)).",
          remedy: "Split the model, or group properties in a Codable struct.")
      case SQLITE_ERROR where tooComplex.contains(where: message.contains):
        StoreError(.queryTooComplex, "SQLite says: \(message).", remedy: "Simplify the predicate.")
      case SQLITE_ERROR where message.contains("no such") || message.contains("has no column"):
        StoreError(
          .schemaChanged, "Another program has changed the store's tables (\(message)).",
          remedy: "Restart with the build that last migrated the store.")
      default:
        StoreError(
          .inputOutput, "Reading or writing the store failed (\(cause)).",
          remedy: "Check the disk, then try again.")
      }
  }

  init(errno code: Int32, doing action: String, fallback: Code = .inputOutput) {
    let problem: String = "Cannot \(action): \(String(cString: strerror(code)))."
    self =
      switch code {
      case _ where Self.outOfSpace.contains(code):
        StoreError(
          .full, problem, remedy: "Free some disk space or raise the limit, then try again.")
      case EEXIST:
        StoreError(fallback, problem, remedy: "Choose another path, or remove that file first.")
      default:
        StoreError(fallback, problem, remedy: "Check the path and its permissions, then try again.")
      }
  }

  func located(at path: String) -> StoreError {
    StoreError(code, problem, remedy: remedy, location: location ?? path)
  }
}
