#if Postgres
  import Foundation
  import QuireSQL
  import QuireStore

  /// Proof of a commit, for when its answer is lost: a row of `quire_receipts`, written with it.
  ///
  /// Each session has one row, which names its latest commit. A lost session commits nothing more,
  /// so its row stays as it is. A transaction's own number would not do: a crash may reissue it.
  struct Receipt: Sendable {
    static let table: String =
      "quire_receipts (session uuid PRIMARY KEY, latest uuid NOT NULL, time timestamptz NOT NULL)"
    private static let daysKept: Int = 7

    private let session: UUID
    private let commit: UUID = UUID()
    private let date: Date = Date()

    init(of session: Session) {
      self.session = session.identifier
    }

    static func discardOld(on connection: any SQLConnection) throws {
      try connection.enqueue(
        "DELETE FROM quire_receipts WHERE time < now() - interval '\(daysKept + 1) days'")
    }

    /// The advisory lock that a session holds for as long as the server keeps it.
    static func lockKey(of session: UUID) -> StoreValue {
      .integer(withUnsafeBytes(of: session.uuid) { $0.loadUnaligned(as: Int64.self) } & .max)
    }

    /// Ends the server's side of the lost session, if it has not noticed and still holds locks.
    func evictSession(on connection: any SQLConnection) {
      // If the role may not, the server's keepalives end it.
      try? connection.execute(
        """
        SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND granted \
        AND (classid::bigint << 32 | objid::bigint) = $1 AND objsubid = 1 AND mode = 'ExclusiveLock'
        """, [Self.lockKey(of: session)])
    }

    func write(on connection: any SQLConnection) throws {
      try connection.execute(
        """
        INSERT INTO quire_receipts VALUES ($1, $2, now()) \
        ON CONFLICT (session) DO UPDATE SET latest = excluded.latest, time = excluded.time
        """, [.uuid(session), .uuid(commit)])
    }

    /// It waits for the lost session to end, and with it the transaction in question.
    func exists(on connection: any SQLConnection, dialect: any SQLDialect) throws -> Bool {
      guard Date().timeIntervalSince(date) < Double(Self.daysKept) * 86_400 else {
        throw StoreError(
          .outcomeUnknown, "The server no longer knows whether an earlier save was committed.",
          remedy: "Roll back, and look for the changes before making them again.")
      }
      try connection.execute("SELECT pg_advisory_xact_lock_shared($1)", [Self.lockKey(of: session)])
      return try connection.integer(dialect.nameLookup, [.text("quire_receipts")]) > 0
        && connection.integer(
          "SELECT count(*) FROM quire_receipts WHERE session = $1 AND latest = $2",
          [.uuid(session), .uuid(commit)]) > 0
    }
  }
#endif
