import Foundation
import QuireStore

/// The `-lock` file beside a store. It holds no data, and does two jobs.
///
/// Writers lock it around a transaction and its checkpoint, because before SQLite 3.51.3 a
/// checkpoint that races another connection's write can corrupt the store. And they stamp it
/// afterwards, which wakes watchers and lets a fetch learn in one system call that nothing is new.
final class LockFile: @unchecked Sendable {
  /// A writer must pass the gate to wait for the turn, so one that has just had its turn cannot
  /// take the next from one that is waiting.
  private enum Region: off_t {
    case gate, turn
  }

  /// `F_OFD_SETLK`: a lock that belongs to the descriptor, not to the whole process.
  private static let setLock: Int32 = 37

  let path: String
  private let store: StoreFile
  private let lock: NSLock = NSLock()
  private var reader: Int32 = -1
  private var writer: Int32 = -1
  private var lastStamp: UInt64?

  init(beside store: StoreFile) {
    self.store = store
    path = store.path + "-lock"
  }

  deinit {
    for descriptor in [reader, writer] where descriptor >= 0 { close(descriptor) }
  }

  /// Calls `attempt` until it succeeds or the timeout passes.
  static func retry(since start: ContinuousClock.Instant = .now, _ attempt: () throws -> Bool)
    throws
  {
    var pause: UInt32 = 50
    while try !attempt() {
      guard start.duration(to: .now) < .seconds(SQLiteConnection.timeout) else {
        throw StoreError.busy
      }
      usleep(pause)
      pause = min(pause * 2, 2000)
    }
  }

  /// Runs `body` as the only writer. One thread calls this at a time.
  func whileLocked<Result>(_ body: () throws -> Result) throws -> Result {
    try openForWriting()
    let start: ContinuousClock.Instant = .now
    try Self.retry(since: start) { try set(F_WRLCK, .gate) }
    do {
      defer { _ = try? set(F_UNLCK, .gate) }
      try Self.retry(since: start) { try set(F_WRLCK, .turn) }
    }
    defer { _ = try? set(F_UNLCK, .turn) }
    let result: Result = try body()
    stamp()
    return result
  }

  /// Whether somebody else may have committed since the last call.
  func hasNewStamp() -> Bool {
    lock.withLock {
      if reader < 0 { reader = open(path, O_RDONLY | O_CLOEXEC) }
      let stamp: UInt64? = Self.stamp(in: reader)
      return exchange(&lastStamp, with: stamp) != stamp || stamp == nil
    }
  }

  func forgetStamp() {
    lock.withLock { lastStamp = nil }
  }

  private func stamp() {
    lock.withLock {
      let isUpToDate: Bool = Self.stamp(in: writer) == lastStamp
      var stamp: UInt64 = .random(in: 0 ... .max)
      if pwrite(writer, &stamp, 8, 0) == 8, isUpToDate { lastStamp = stamp }
    }
  }

  private static func stamp(in descriptor: Int32) -> UInt64? {
    var stamp: UInt64 = 0
    return pread(descriptor, &stamp, 8, 0) == 8 ? stamp : nil
  }

  /// Opens the file, again if it has been deleted: all writers must lock the same one.
  private func openForWriting() throws {
    var status: stat = stat()
    if writer >= 0, fstat(writer, &status) == 0, status.st_nlink > 0 { return }
    // Its owner may always write it, so that it never outlasts a store's spell as read-only.
    let mode: mode_t = store.status.st_mode & 0o666 | 0o600
    let opened: Int32 = open(path, O_RDWR | O_CREAT | O_CLOEXEC, mode)
    guard opened >= 0 else {
      throw StoreError(errno: errno, doing: "open \(path) for writing", fallback: .readOnly)
    }
    // As SQLite does for its side files, so that a run as root does not lock the owner out.
    if geteuid() == 0 { _ = fchown(opened, store.status.st_uid, store.status.st_gid) }
    lock.withLock {
      for descriptor in [reader, writer] where descriptor >= 0 { close(descriptor) }
      (reader, writer) = (-1, opened)
    }
  }

  private func set(_ type: Int32, _ region: Region) throws -> Bool {
    var request: flock = flock(
      l_type: Int16(type), l_whence: Int16(SEEK_SET), l_start: region.rawValue, l_len: 1, l_pid: 0)
    if fcntl(writer, Self.setLock, &request) == 0 { return true }
    if errno == EAGAIN || errno == EACCES || errno == EINTR { return false }
    throw StoreError(errno: errno, doing: "lock \(path)")
  }
}
