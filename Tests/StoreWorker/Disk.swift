import Foundation
import QuireCSQLite

/// Stands between SQLite and the files of one folder, to watch its calls or make them fail.
///
/// It covers the files that are opened after it is made. Other folders are not affected.
package final class Disk: @unchecked Sendable {
  package enum Operation: CaseIterable, Sendable {
    case open, read, write, sync, truncate
  }

  package struct Call: Sendable {
    package let operation: Operation
    package let path: String

    /// The code with which the system's failure to do it would reach SQLite.
    package var failure: Int32 {
      switch operation {
      case .open: SQLITE_CANTOPEN
      case .read: SQLITE_IOERR | 1 << 8
      case .write: SQLITE_IOERR | 3 << 8
      case .sync: SQLITE_IOERR | 4 << 8
      case .truncate: SQLITE_IOERR | 6 << 8
      }
    }
  }

  /// Returns the code to fail with, or nil to let the call through.
  package typealias Rule = (Call) -> Int32?

  private static let lock = NSLock()
  private nonisolated(unsafe) static var disks: [String: Disk] = [:]

  private let lock = NSLock()
  private var rule: Rule?

  package init(folder: URL) {
    _ = Self.system
    Self.lock.withLock { Self.disks[folder.lastPathComponent] = self }
  }

  /// Applies a rule while `body` runs.
  package func applying<Result>(_ rule: @escaping Rule, _ body: () throws -> Result) rethrows
    -> Result
  {
    lock.withLock { self.rule = rule }
    defer { lock.withLock { self.rule = nil } }
    return try body()
  }

  private func verdict(_ operation: Operation, _ path: UnsafePointer<CChar>) -> Int32? {
    lock.withLock { rule?(Call(operation: operation, path: String(cString: path))) }
  }

  // MARK: The VFS

  /// Lies after the system's own record of an open file, whose method table it replaces.
  private struct Shim {
    var methods: sqlite3_io_methods
    let system: sqlite3_io_methods
    let disk: Unmanaged<Disk>
    let path: UnsafePointer<CChar>

    static func of(_ file: UnsafeMutablePointer<sqlite3_file>?) -> Shim {
      UnsafeRawPointer(file!.pointee.pMethods).load(as: Shim.self)
    }

    func verdict(_ operation: Operation) -> Int32? {
      disk.takeUnretainedValue().verdict(operation, path)
    }
  }

  private nonisolated(unsafe) static let system: UnsafeMutablePointer<sqlite3_vfs> = {
    let system = sqlite3_vfs_find(nil)!
    let own = UnsafeMutablePointer<sqlite3_vfs>.allocate(capacity: 1)
    own.initialize(to: system.pointee)
    own.pointee.zName = UnsafePointer(strdup("quire-tests"))
    own.pointee.szOsFile += Int32(MemoryLayout<Shim>.stride)
    own.pointee.xOpen = { Disk.open($1, as: $2!, flags: $3, granted: $4) }
    sqlite3_vfs_register(own, 1)
    return system
  }()

  private static func open(
    _ path: UnsafePointer<CChar>?, as file: UnsafeMutablePointer<sqlite3_file>, flags: Int32,
    granted: UnsafeMutablePointer<Int32>?
  ) -> Int32 {
    let folder = path.flatMap { String(cString: $0).split(separator: "/").dropLast().last }
    guard let path, let folder, let disk = lock.withLock({ disks[String(folder)] }) else {
      return system.pointee.xOpen(system, path, file, flags, granted)
    }
    file.pointee.pMethods = nil
    let code = disk.verdict(.open, path) ?? system.pointee.xOpen(system, path, file, flags, granted)
    guard code == SQLITE_OK else { return code }

    var methods = file.pointee.pMethods.pointee
    methods.xRead = { Shim.of($0).verdict(.read) ?? Shim.of($0).system.xRead($0, $1, $2, $3) }
    methods.xSync = { Shim.of($0).verdict(.sync) ?? Shim.of($0).system.xSync($0, $1) }
    methods.xTruncate = { Shim.of($0).verdict(.truncate) ?? Shim.of($0).system.xTruncate($0, $1) }
    methods.xWrite = { file, bytes, count, offset in
      let shim = Shim.of(file)
      guard let failure = shim.verdict(.write) else {
        return shim.system.xWrite(file, bytes, count, offset)
      }
      // A write that fails has often been begun.
      _ = shim.system.xWrite(file, bytes, count / 2, offset)
      return failure
    }
    let place = UnsafeMutableRawPointer(file) + Int(system.pointee.szOsFile)
    let shim = Shim(
      methods: methods, system: file.pointee.pMethods.pointee, disk: .passUnretained(disk),
      path: path)
    file.pointee.pMethods = place.initializeMemory(as: Shim.self, to: shim).pointer(to: \.methods)
      .map(UnsafePointer.init)
    return SQLITE_OK
  }
}
