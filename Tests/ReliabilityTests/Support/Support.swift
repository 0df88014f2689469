import Foundation
import Quire
import QuireCSQLite
import StoreWorker
import TestSupport
import Testing

/// Holds every suite here. Their tests block on processes and locks, so they take one thread in turn.
@Suite(.serialized) enum Reliability {
  static let isFullSize = Worker.isFullSize
}

extension TestStore {
  func worker() throws -> Worker { try Worker(on: url.path) }

  func sideFile(_ suffix: String) -> URL { URL(filePath: url.path + suffix) }

  var fileNames: [String] {
    get throws { try FileManager.default.contentsOfDirectory(atPath: folder.path).sorted() }
  }

  /// A context on a ledger that has saved so many steps.
  @discardableResult
  func ledger(steps: Int) throws -> ModelContext {
    let context = try open(Ledger.schema).manualContext()
    try context.advance(by: steps)
    return context
  }

  /// The steps that a new container finds, once the file has passed SQLite's own checks.
  func audit() throws -> Int {
    let steps = try Ledger.audit(open(Ledger.schema))
    try expectSound(url)
    return steps
  }

  /// A new store with this one's contents. This one must be closed.
  func copy() throws -> TestStore {
    let copy = try TestStore()
    try Data(contentsOf: url).write(to: copy.url)
    return copy
  }

  static func roster(players: Int) throws -> TestStore {
    let store = try TestStore()
    try Roster.seed(store.open(Roster.oldSchema), players: players)
    return store
  }

  /// Whether the roster had been migrated. It throws unless that was done wholly or not at all, and
  /// can then be finished.
  @discardableResult
  func auditRoster(players: Int) throws -> Bool {
    let isMigrated = try sql("SELECT name FROM pragma_table_info('Player')", on: url).contains(
      "shirt")
    if !isMigrated {
      try Roster.auditOld(open(Roster.oldSchema, allowsSave: false), players: players)
    }
    try expectSound(url)
    try Roster.auditNew(open(Roster.newSchema, plan: Roster.self), players: players)
    return isMigrated
  }
}

extension ModelContext {
  func advance(by steps: Int) throws {
    for _ in 0..<steps {
      try Ledger.step(in: self)
      try save()
    }
  }
}

/// Runs SQL as another program would, and returns the first column of each row.
@discardableResult
func sql(_ text: String, on url: URL, whileOpen: () throws -> Void = {}) throws -> [String] {
  var database: OpaquePointer?
  defer { sqlite3_close(database) }
  sqlite3_open(url.path, &database)
  sqlite3_busy_timeout(database, 60_000)
  var rows: [String] = []
  let code = withUnsafeMutablePointer(to: &rows) { rows in
    sqlite3_exec(
      database, text,
      { rows, _, values, _ in
        rows!.assumingMemoryBound(to: [String].self).pointee
          .append(values![0].map { String(cString: $0) } ?? "NULL")
        return 0
      }, rows, nil)
  }
  try #require(code == SQLITE_OK, "\(String(cString: sqlite3_errmsg(database)))")
  try whileOpen()
  return rows
}

func expectSound(_ url: URL) throws {
  #expect(try sql("PRAGMA integrity_check; PRAGMA foreign_key_check", on: url) == ["ok"])
}

extension Error {
  /// The store's error, whether or not a container's initialiser has wrapped it.
  var asStoreError: StoreError? { self as? StoreError ?? (self as? SwiftDataError)?.storeError }
}

/// Expects an error with one of the codes that gives the store's path, a cause and a remedy.
func expectFault(
  _ error: (any Error)?, _ codes: [StoreError.Code], at url: URL?, saying cause: String = "",
  sourceLocation: SourceLocation = #_sourceLocation
) {
  guard let error, let fault = error.asStoreError else {
    Issue.record(
      "Expected \(codes), got \(String(describing: error))", sourceLocation: sourceLocation)
    return
  }
  #expect(codes.contains(fault.code), "\(fault)", sourceLocation: sourceLocation)
  let path = url.map {
    "\($0.deletingLastPathComponent().lastPathComponent)/\($0.lastPathComponent)"
  }
  for part in [fault.problem, fault.remedy]
    + [path, cause.isEmpty ? nil : cause].compactMap(\.self)
  {
    #expect(!part.isEmpty && "\(error)".contains(part), "\(error)", sourceLocation: sourceLocation)
  }
}

func failure(of body: () throws -> some Any) -> (any Error)? {
  do {
    _ = try body()
    return nil
  } catch {
    return error
  }
}
