import Foundation
import QuireStore

/// The store's file and its log, as they were when opened.
///
/// Nothing here opens either: closing any descriptor would drop SQLite's locks on the file.
final class StoreFile: @unchecked Sendable {
  private struct Identity: Equatable {
    let device: dev_t
    let inode: ino_t

    init?(_ path: String) {
      var status: stat = stat()
      guard stat(path, &status) == 0 else { return nil }
      (device, inode) = (status.st_dev, status.st_ino)
    }
  }

  /// With symbolic links resolved, so that every process finds the same side files.
  let path: String
  let status: stat
  private let identity: Identity?
  private let lock: NSLock = NSLock()
  private var logIdentity: Identity?

  init(url: URL, creating: Bool, isPrivate: Bool) throws {
    func failure(_ code: Int32) -> StoreError {
      var error: StoreError = StoreError(
        errno: code, doing: "open the store", fallback: .cannotOpen)
      error.location = url.path
      return error
    }
    guard url.isFileURL || url.scheme == nil else {
      throw StoreError(
        .cannotOpen, "A store's URL cannot have the scheme '\(url.scheme ?? "")'.",
        remedy: "Pass a file URL.")
    }
    if creating, Identity(url.path) == nil {
      let isMade: Bool =
        Self.makeFolder(url.deletingLastPathComponent().path, mode: isPrivate ? 0o700 : 0o777)
        && (mknod(url.path, S_IFREG | (isPrivate ? 0o600 : 0o644), 0) == 0 || errno == EEXIST)
      guard isMade else { throw failure(errno) }
    }
    var status: stat = stat()
    guard stat(url.path, &status) == 0 else { throw failure(errno) }
    guard status.st_mode & S_IFMT == S_IFREG else {
      throw failure(status.st_mode & S_IFMT == S_IFDIR ? EISDIR : ENODEV)
    }
    guard let resolved = realpath(url.path, nil) else { throw failure(errno) }
    defer { free(resolved) }
    path = String(cString: resolved)
    self.status = status
    identity = Identity(path)
  }

  /// Remembers the log once there is one. It then stays as long as any connection is open.
  func noteLog() {
    lock.withLock { logIdentity = logIdentity ?? Identity(path + "-wal") }
  }

  /// SQLite would go on committing to a file that has lost its name, and the saves would be lost.
  func checkInPlace() throws {
    let log: Identity? = lock.withLock { logIdentity }
    let isStoreInPlace: Bool = Identity(path) == identity
    if isStoreInPlace, log == nil || Identity(path + "-wal") == log { return }
    throw StoreError(
      .moved,
      "The store's \(isStoreInPlace ? "log (its -wal file)" : "file") was deleted or replaced while open.",
      remedy: "Put it back and try again, or open a new container.")
  }

  private static func makeFolder(_ path: String, mode: mode_t) -> Bool {
    if mkdir(path, mode) == 0 || errno == EEXIST { return true }
    let parent: String = URL(filePath: path).deletingLastPathComponent().path
    return errno == ENOENT && parent != path && makeFolder(parent, mode: mode)
      && (mkdir(path, mode) == 0 || errno == EEXIST)
  }
}
