import Foundation
import QuireStore

/// The `-lock` file beside a store. It holds no data, and does two jobs.
///
/// Writers lock it around a transaction and its checkpoint, because before SQLite 3.51.3 a
/// checkpoint that races another connection's write can corrupt the store. And they stamp it,
/// which wakes watchers and lets a fetch learn without a query that nothing is new. The last
/// container that may write removes it.
final class LockFile: @unchecked Sendable {
  private enum Region: off_t {
    /// A writer must pass the gate to wait for the turn, so one that has just had its turn cannot
    /// take the next from one that is waiting.
    case gate, turn
    /// Shared by all who have the file open for writing.
    case presence
  }

  private struct Stamp: Equatable, BitwiseCopyable {
    /// Zero during a write, and so also after one whose process was killed.
    var token: UInt64 = 0
    /// The writer's `StoreFile.signature`.
    var signature: UInt64 = 0
    /// The `StoreFile.edition` that the write left.
    var edition: UInt64 = 0

    /// What an empty file stands for: nobody has written since it was made.
    static let blank: Stamp = Stamp(token: 1)
  }

  /// `F_OFD_SETLK`: a lock that belongs to the descriptor, not to the whole process.
  private static let setLock: Int32 = 37

  let path: String
  private let store: StoreFile
  /// Used by one thread at a time.
  private var writer: Int32 = -1
  /// It starts at random, so that no two writers' stamps are the same.
  private var token: UInt64 = .random(in: 2 ... .max)
  private var writerIdentity: FileStatus.Identity?

  /// Guards the rest.
  private let lock: NSLock = NSLock()
  private var reader: Int32 = -1
  private var lastStamp: Stamp?

  init(beside store: StoreFile) {
    self.store = store
    path = store.path + "-lock"
  }

  deinit {
    for descriptor in [reader, writer] where descriptor >= 0 { close(descriptor) }
  }

  // MARK: Coming and going

  /// Makes the file if it can, and keeps others from removing it.
  func join() {
    if writer < 0 { try? openForWriting() }
  }

  /// Calls `close`, with the turn unless a writer has it, then removes the file if nobody needs it.
  func leave(closing close: (_ hasTurn: Bool) -> Void) {
    guard writer >= 0 else { return close(true) }
    _ = try? set(F_UNLCK, .presence)
    guard (try? set(F_WRLCK, .turn)) == true else { return close(false) }
    defer { _ = try? set(F_UNLCK, .turn) }
    close(true)
    if (try? set(F_WRLCK, .presence)) == true, isInPlace { unlink(path) }
  }

  private var isInPlace: Bool { writerIdentity == FileStatus(path)?.identity }

  // MARK: Taking turns

  /// Runs `body` as the only writer. One thread calls this at a time.
  ///
  /// - Parameters:
  ///   - deadline: When to stop waiting for other processes.
  ///   - body: The writer's work.
  ///   - willOpen: Throws if the file should not be made anew.
  func whileLocked<Result>(
    by deadline: Deadline, _ body: () throws -> Result, willOpen: () throws -> Void = {}
  ) throws -> Result {
    // All writers must lock the same file, and this one may be deleted at any time.
    while true {
      if writer < 0 {
        try willOpen()
        try openForWriting()
      }
      try takeTurn(by: deadline)
      defer { _ = try? set(F_UNLCK, .turn) }
      if isInPlace { return try body() }
      close(exchange(&writer, with: -1))
    }
  }

  private func takeTurn(by deadline: Deadline) throws {
    try deadline.retry { try set(F_WRLCK, .gate) }
    defer { _ = try? set(F_UNLCK, .gate) }
    try deadline.retry { try set(F_WRLCK, .turn) }
  }

  private func openForWriting() throws {
    // Its owner may always write it, so that it never outlasts a store's spell as read-only.
    let mode: mode_t = store.status.permissions & 0o666 | 0o600
    writer = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, mode)
    guard writer >= 0 else {
      throw StoreError(errno: errno, doing: "open \(path) for writing", fallback: .readOnly)
    }
    let status: FileStatus? = FileStatus(descriptor: writer)
    writerIdentity = status?.identity
    // As SQLite does for its side files, so that whoever may write the store may write this.
    if status?.size == 0 {
      fchmod(writer, mode)
      if geteuid() == 0 { fchown(writer, store.status.owner.user, store.status.owner.group) }
    }
    // This fails only while the file is being removed, and the next turn then opens another.
    _ = try set(F_RDLCK, .presence)
  }

  private func set(_ type: Int32, _ region: Region) throws -> Bool {
    var request: flock = flock(
      l_type: Int16(type), l_whence: Int16(SEEK_SET), l_start: region.rawValue, l_len: 1, l_pid: 0)
    if fcntl(writer, Self.setLock, &request) == 0 { return true }
    if errno == EAGAIN || errno == EACCES || errno == EINTR { return false }
    throw StoreError(errno: errno, doing: "lock \(path)")
  }

  // MARK: Stamps

  /// Runs a write, while locked, so that no reader can miss it. `edition` gets the one that it leaves.
  func stamping<Result>(edition: inout UInt64, _ body: () throws -> Result) throws -> Result {
    let before: Stamp? = Self.stamp(in: writer)
    guard write(Stamp(signature: store.signature)) else {
      throw StoreError(errno: errno, doing: "write to \(path)")
    }
    defer {
      (edition, token) = (store.edition, max(2, token &+ 1))
      let after: Stamp = Stamp(token: token, signature: store.signature, edition: edition)
      lock.withLock {
        if write(after), let before, before == lastStamp, before.token > 1 { lastStamp = after }
      }
    }
    return try body()
  }

  /// Whether the last writer had other files open than this process has.
  var wasStampedForOtherFiles: Bool {
    lock.withLock { readStamp() }.map { $0 != .blank && $0.signature != store.signature } ?? false
  }

  /// Whether the last writer left the files at this edition, or was killed before it could say.
  func vouches(for edition: UInt64) -> Bool {
    lock.withLock { readStamp() }.map { $0.token == 0 || $0.edition == edition } ?? false
  }

  /// Whether somebody else may have committed since the last call.
  func hasNewStamp() -> Bool {
    lock.withLock {
      let stamp: Stamp = readStamp() ?? Stamp()
      return exchange(&lastStamp, with: stamp) != stamp || stamp.token == 0
    }
  }

  private func readStamp() -> Stamp? {
    if reader < 0 || FileStatus(descriptor: reader)?.hasName != true {
      if reader >= 0 { close(reader) }
      (reader, lastStamp) = (open(path, O_RDONLY | O_CLOEXEC), nil)
    }
    return Self.stamp(in: reader)
  }

  private func write(_ stamp: Stamp) -> Bool {
    withUnsafeBytes(of: stamp) { pwrite(writer, $0.baseAddress, $0.count, 0) == $0.count }
  }

  private static func stamp(in descriptor: Int32) -> Stamp? {
    var stamp: Stamp = Stamp()
    let size: Int = MemoryLayout<Stamp>.size
    let count: Int = pread(descriptor, &stamp, size, 0)
    return count == size ? stamp : count == 0 ? .blank : nil
  }
}
