#if Postgres
  import Foundation
  import QuirePostgres
  import SwiftData
  import Synchronization

  @Model private final class Ticket {
    @Attribute(.unique) var code: String
    init(code: String) { self.code = code }
  }

  /// Writers that each save one new row at a time, on a server that takes 4 ms to flush its log. Each
  /// side gives the seconds for a save, so a ratio of 0.125 is eight times the rate.
  @MainActor
  struct WriterWorkloads {
    private typealias Writer = (_ code: String) throws -> Void

    private let url: String
    private let savesEach: Int

    init(url: String, rows: Int) {
      self.url = url
      savesEach = rows / 400
    }

    var all: [Workload] {
      [
        Workload(
          name: "PostgreSQL writers: a save among 16, against one alone", target: .ratio(0.125),
          subject: { try save(writers: 16) }, reference: { try save(writers: 1) }),
        Workload(
          name: "PostgreSQL writers: a save among 16, against libpq", target: .ratio(2),
          subject: { try save(writers: 16) }, reference: { try rawSave(writers: 16) }),
      ]
    }

    private func save(writers: Int) throws -> Double {
      try measure(writers: writers) { container in
        { code in
          let context: ModelContext = ModelContext(container)
          context.insert(Ticket(code: code))
          try context.save()
        }
      }
    }

    /// One statement, which is its own transaction.
    private func rawSave(writers: Int) throws -> Double {
      try measure(writers: writers) { [url] _ in
        let raw: RawConnection = try RawConnection(url: url, schema: "bench")
        try raw.prepare(
          """
          INSERT INTO "Ticket" (quire_id, code) VALUES (nextval('raw_keys'), $1) \
          ON CONFLICT ((coalesce(code_composed, code))) DO NOTHING
          """)
        return raw.runPrepared
      }
    }

    private func measure(writers: Int, _ makeWriter: @Sendable (ModelContainer) throws -> Writer)
      throws -> Double
    {
      let admin: RawConnection = try RawConnection(url: url, schema: "bench")
      try admin.execute("SET client_min_messages = error; DROP SCHEMA IF EXISTS bench CASCADE")
      let container: ModelContainer = try ModelContainer(
        for: Ticket.self,
        configurations: PostgresConfiguration(url: url, schemaName: "bench", poolSize: writers))
      try admin.execute("CREATE SEQUENCE raw_keys")
      let all: [Writer] = try (0..<writers).map { _ in try makeWriter(container) }

      let settings: [String] = ["fsync = on", "commit_delay = 4000", "commit_siblings = 0"]
      for setting in settings { try admin.execute("ALTER SYSTEM SET \(setting)") }
      try reload(admin)
      defer {
        try? admin.execute("ALTER SYSTEM RESET ALL")
        try? reload(admin)
      }
      // The first saves open the connections.
      try Self.run(all, codes: -10..<0)
      let seconds: Double = try timed {
        try Self.run(all, codes: 0..<savesEach)
      } isRight: { _ in
        try admin.integer(#"SELECT count(*) FROM "Ticket""#) == writers * (savesEach + 10)
      }
      return seconds / Double(writers * savesEach)
    }

    private func reload(_ admin: RawConnection) throws {
      _ = try admin.integer("SELECT pg_reload_conf()::int::bigint")
      Thread.sleep(forTimeInterval: 0.1)
    }

    private nonisolated static func run(_ writers: [Writer], codes: Range<Int>) throws {
      let group: DispatchGroup = DispatchGroup()
      let failure: Mutex<(any Error)?> = Mutex(nil)
      for (number, writer) in writers.enumerated() {
        // Each is used by its own thread alone.
        nonisolated(unsafe) let writer: Writer = writer
        DispatchQueue(label: "writer").async(group: group) {
          do {
            for code in codes { try writer("\(number) \(code)") }
          } catch {
            failure.withLock { $0 = error }
          }
        }
      }
      group.wait()
      if let error = failure.withLock({ $0 }) { throw error }
    }
  }
#endif
