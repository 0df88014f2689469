import Foundation
import QuireStore

/// The store's file and SQLite's two side files, as they were when opened.
///
/// SQLite would go on committing to files that have lost their names or their contents, and the
/// saves would be lost. This notices both.
final class StoreFile: @unchecked Sendable {
  private struct SideFiles {
    let log: FileStatus.Identity
    let index: FileStatus.Identity?
  }

  /// With symbolic links resolved, so that every process finds the same side files.
  let path: String
  let status: FileStatus

  private let logPath: String
  private let indexPath: String
  private let lock: NSLock = NSLock()
  private var sideFiles: SideFiles?
  private var sizes: (store: Int, log: Int) = (0, 0)

  init(url: URL, creating: Bool, isPrivate: Bool) throws {
    func failure(_ code: Int32) -> StoreError {
      StoreError(errno: code, doing: "open the store", fallback: .cannotOpen).located(at: url.path)
    }
    guard url.isFileURL || url.scheme == nil else {
      throw StoreError(
        .cannotOpen, "A store's URL cannot have the scheme '\(url.scheme ?? "")'.",
        remedy: "Pass a file URL.", location: url.path)
    }
    if creating, FileStatus(url.path) == nil {
      let folder: Folder = Folder(containing: url.path)
      let isMade: Bool =
        folder.make(mode: isPrivate ? 0o700 : 0o777)
        && folder.claim(url.path) { mknod(url.path, S_IFREG | (isPrivate ? 0o600 : 0o644), 0) == 0 }
      guard isMade || errno == EEXIST else { throw failure(errno) }
    }
    guard let resolved = realpath(url.path, nil) else { throw failure(errno) }
    defer { free(resolved) }
    path = String(cString: resolved)
    (logPath, indexPath) = (path + "-wal", path + "-shm")

    // The log comes first: once a store that is being created has one, it is no longer empty.
    let logSize: Int = FileStatus(logPath)?.size ?? 0
    guard let status = FileStatus(path), access(path, R_OK) == 0 else { throw failure(errno) }
    guard status.kind == S_IFREG else { throw failure(status.kind == S_IFDIR ? EISDIR : ENODEV) }
    self.status = status
    // SQLite would start afresh over either.
    if status.size == 1 { throw StoreError.notADatabase.located(at: path) }
    if status.size == 0, logSize > 0 {
      throw StoreError.damaged("it is empty, though its log is not").located(at: path)
    }
  }

  // MARK: Files that move

  /// Remembers the side files. They stay as long as the connection that has just used them does.
  func noteSideFiles() {
    lock.withLock {
      guard sideFiles == nil, let log = FileStatus(logPath) else { return }
      sideFiles = SideFiles(log: log.identity, index: FileStatus(indexPath)?.identity)
    }
  }

  func forgetSideFiles() {
    lock.withLock { (sideFiles, sizes.log) = (nil, 0) }
  }

  /// Equal in the processes that have the same store and side files open.
  var signature: UInt64 {
    let side: SideFiles? = lock.withLock { sideFiles }
    return [status.identity, side?.log, side?.index].reduce(0) {
      ($0 &+ UInt64($1?.inode ?? 0)) &* 0x9E37_79B9_7F4A_7C15
    }
  }

  var isInPlace: Bool { (try? checkInPlace()) != nil }
  var isStoreInPlace: Bool { FileStatus(path)?.identity == status.identity }

  /// Whether another file, with something in it, has taken the log's name.
  var hasForeignLog: Bool {
    FileStatus(logPath).map { log in
      log.size > 0 && log.identity != lock.withLock { sideFiles?.log }
    } ?? false
  }

  func checkInPlace() throws {
    guard isStoreInPlace else {
      throw StoreError(
        .moved, "The store's file was deleted or replaced while open.",
        remedy: "Put it back and try again, or back the container up and open the copy.")
    }
    guard let side = lock.withLock({ sideFiles }),
      FileStatus(logPath)?.identity != side.log || FileStatus(indexPath)?.identity != side.index
    else { return }
    throw StoreError(
      .moved, "The store's log (its -wal or -shm file) was deleted or replaced while open.",
      remedy: "Remove any file that was put in its place, then try again.")
  }

  // MARK: Files that are cut short

  var isLogEmpty: Bool { FileStatus(logPath)?.size ?? 0 == 0 }

  /// Whether the store or its log is shorter than at the last `noteSizes()`.
  var hasShrunk: Bool {
    let (now, before): ((store: Int, log: Int), (store: Int, log: Int)) = (
      currentSizes, lock.withLock { sizes }
    )
    return now.store < before.store || now.log < before.log
  }

  func noteSizes() {
    lock.withLock { sizes = currentSizes }
  }

  private var currentSizes: (store: Int, log: Int) {
    (FileStatus(path)?.size ?? 0, FileStatus(logPath)?.size ?? 0)
  }

  // MARK: Files that cannot be written

  /// Set if the store has no log and this process should not make one: it cannot, or the store's
  /// owner could not use it. The file is then read as it is, for as long as this stays the same.
  var seal: Duration? {
    let isWritable: Bool = access(path, W_OK) == 0 && Folder(containing: path).isWritable
    let hasLog: Bool = FileStatus(logPath) != nil || FileStatus(path + "-journal") != nil
    return isWritable || hasLog ? nil : FileStatus(path)?.changeTime
  }
}
