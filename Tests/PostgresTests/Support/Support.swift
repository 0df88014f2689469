#if Postgres
  import Foundation
  import Quire
  import QuireSQL
  import QuireStore
  import SwiftData
  import TestSupport
  import Testing

  @testable import QuirePostgres

  @Model final class Entry {
    var text: String
    var number: Int
    init(_ text: String, _ number: Int = 0) { (self.text, self.number) = (text, number) }
  }

  @Model final class Account {
    @Attribute(.unique) var name: String
    var balance: Int
    init(_ name: String, balance: Int = 0) { (self.name, self.balance) = (name, balance) }
  }

  extension PostgresConfiguration {
    /// A container of its own, which is a server of its own as far as the store can tell.
    func open() throws -> ModelContainer {
      try ModelContainer(for: Entry.self, Account.self, configurations: self)
    }

    func context() throws -> ModelContext { try open().manualContext() }

    func texts() throws -> [String] { try context().all(Entry.self).map(\.text) }

    /// The same schema and timeouts at another address.
    func at(_ url: String) -> PostgresConfiguration {
      var other = PostgresConfiguration(url: url, schemaName: schemaName, poolSize: poolSize)
      (other.connectionTimeout, other.busyTimeout) = (connectionTimeout, busyTimeout)
      other.stallTimeout = stallTimeout
      return other
    }
  }

  /// One connection for plain SQL, as another program would have.
  struct Console {
    private let database: PostgresDatabase

    init(_ configuration: PostgresConfiguration) throws {
      database = try PostgresDatabase(configuration, log: StatementLog())
    }

    /// Returns the first column, which must be text.
    @discardableResult
    func run(_ sql: String) throws -> [String] {
      var lines: [String] = []
      try database.read {
        try $0.query(sql, []) { lines.append(try $0.value(at: 0, as: .text).text ?? "NULL") }
      }
      return lines
    }

    /// Waits for the writer that has the store to commit or roll back.
    func awaitTurn() throws { try database.write { _ in } }

    /// Waits until at least so many of the store's writers are waiting for a lock.
    func awaitWaitingWriters(_ count: Int) async throws {
      let sql = """
        SELECT count(DISTINCT pid)::text FROM pg_locks WHERE NOT granted \
        AND pid IN (SELECT pid FROM pg_locks WHERE relation = 'quire_changes'::regclass)
        """
      let deadline = ContinuousClock.now + patience
      // A writer waits in spells, which a busy main actor would miss.
      let haveCome = try await onThread { [self] in
        while try run(sql).allSatisfy({ Int($0) ?? 0 < count }) {
          guard .now < deadline else { return false }
          usleep(100_000)
        }
        return true
      }
      try #require(haveCome)
    }

    /// Waits until so many connections are held up by this one.
    func awaitBlocked(_ count: Int) async throws {
      let sql = """
        SELECT count(DISTINCT pid)::text FROM pg_locks \
        WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))
        """
      try #require(await eventually { try run(sql) == ["\(count)"] })
    }
  }

  /// The store's error that `work` throws, directly or on opening.
  func failure(of work: () throws -> some Any) throws -> StoreError {
    let error = try #require(throws: (any Error).self) { try work() }
    return try #require(error as? StoreError ?? (error as? SwiftDataError)?.storeError, "\(error)")
  }

  /// A cluster that one test may stop and start.
  final class OwnCluster: Sendable {
    let url: String
    private let folder: String

    init() throws {
      folder = try Self.script(["create"])
      url = try String(contentsOfFile: folder + "/url", encoding: .utf8)
        .trimmingCharacters(in: .newlines)
    }

    func run(_ command: String) throws { _ = try Self.script([command, folder]) }

    private static func script(_ arguments: [String]) throws -> String {
      let (process, pipe) = (Process(), Pipe())
      let script = URL(filePath: #filePath).appending(path: "../../../../Scripts/postgres-cluster")
      (process.executableURL, process.standardOutput) = (URL(filePath: "/bin/sh"), pipe)
      // The server inherits Foundation's means of seeing the script end, so its output must tell.
      process.arguments = ["-c", #""$0" "$@"; echo "$?""#, script.standardized.path] + arguments
      try process.run()
      let lines = String(
        decoding: try pipe.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self
      )
      .split(separator: "\n")
      try #require(lines.last == "0")
      return String(lines[0])
    }
  }
#endif
