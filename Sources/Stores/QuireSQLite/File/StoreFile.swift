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
  /// Whether there was a log before this opened the store.
  let hadLog: Bool

  private let hadIndex: Bool
  private let logPath: String
  private let indexPath: String
  private let lock: NSLock = NSLock()
  private var sideFiles: SideFiles?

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
    let log: FileStatus? = FileStatus(logPath)
    (hadLog, hadIndex) = (log != nil, FileStatus(indexPath) != nil)
    guard let status = FileStatus(path), access(path, R_OK) == 0 else { throw failure(errno) }
    guard status.kind == S_IFREG else { throw failure(status.kind == S_IFDIR ? EISDIR : ENODEV) }
    self.status = status
    // SQLite would start afresh over either, or read the log alone. No page is this small.
    if (1..<512).contains(status.size) { throw StoreError.notADatabase.located(at: path) }
    if status.size == 0, log?.size ?? 0 > 0 {
      throw StoreError.damaged("it is empty, though its log is not").located(at: path)
    }
  }

  // MARK: Files that move

  /// Remembers the side files. They stay as long as the connection that has just used them does.
  func noteSideFiles() {
    lock.withLock {
      guard sideFiles == nil, seal == nil, let log = FileStatus(logPath) else { return }
      sideFiles = SideFiles(log: log.identity, index: FileStatus(indexPath)?.identity)
    }
  }

  func forgetSideFiles() {
    lock.withLock { sideFiles = nil }
  }

  /// Removes the side files that reading has made. Call it only for a file that no store has open.
  func removeNewSideFiles() {
    if !hadLog, isLogEmpty { unlink(logPath) }
    if !hadIndex { unlink(indexPath) }
    forgetSideFiles()
  }

  /// Equal in the processes that have the same store and side files open.
  var signature: UInt64 {
    let side: SideFiles? = lock.withLock { sideFiles }
    return UInt64(0).digesting(status.identity.inode).digesting(side?.log.inode ?? 0).digesting(
      side?.index?.inode ?? 0)
  }

  var isInPlace: Bool { (try? checkInPlace()) != nil }
  var isStoreInPlace: Bool { FileStatus(path)?.identity == status.identity }

  /// Whether another file, with something in it, has taken the log's name.
  var hasForeignLog: Bool {
    FileStatus(logPath).map { log in
      log.size > 0 && log.identity != lock.withLock { sideFiles?.log }
    } ?? false
  }

  /// Returns the files' `edition`, which takes no further question to the system.
  @discardableResult
  func checkInPlace() throws -> UInt64 {
    let (store, log): (FileStatus?, FileStatus?) = (FileStatus(path), FileStatus(logPath))
    guard store?.identity == status.identity else {
      throw StoreError(
        .moved, "The store's file was deleted or replaced while open.",
        remedy: "Put it back and try again, or back the container up and open the copy.")
    }
    guard let side = lock.withLock({ sideFiles }),
      log?.identity != side.log || FileStatus(indexPath)?.identity != side.index
    else { return Self.edition(store, log) }
    throw StoreError(
      .moved, "The store's log (its -wal or -shm file) was deleted or replaced while open.",
      remedy: "Remove any file that was put in its place, then try again.")
  }

  // MARK: Files that others write

  var isLogEmpty: Bool { FileStatus(logPath)?.size ?? 0 == 0 }

  /// Changes whenever the store or its log is written to or cut short.
  var edition: UInt64 { Self.edition(FileStatus(path), FileStatus(logPath)) }

  private static func edition(_ store: FileStatus?, _ log: FileStatus?) -> UInt64 {
    func adding(_ file: FileStatus?, to digest: UInt64) -> UInt64 {
      file.map { digest.digesting($0.size).digesting($0.writeTime) } ?? digest
    }
    return adding(log, to: adding(store, to: 0))
  }

  // MARK: Files that cannot be written

  var isWritable: Bool { access(path, W_OK) == 0 && Folder(containing: path).isWritable }

  /// Set if the store lacks a side file that this process should not make: it cannot, or the store's
  /// owner could not use it. The files are then read as they are, for as long as this stays the same.
  var seal: UInt64? {
    if isWritable { return nil }
    let hasBoth: Bool = FileStatus(logPath) != nil && FileStatus(indexPath) != nil
    return hasBoth || FileStatus(path + "-journal") != nil ? nil : edition
  }
}

extension UInt64 {
  fileprivate func digesting(_ number: some BinaryInteger) -> UInt64 {
    (self &+ UInt64(truncatingIfNeeded: number)) &* 0x9E37_79B9_7F4A_7C15
  }
}
