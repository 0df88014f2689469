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
      try connection.execute(
        "DELETE FROM quire_receipts WHERE time < now() - interval '\(daysKept + 1) days'")
    }

    func write(on connection: any SQLConnection) throws {
      try connection.execute(
        """
        INSERT INTO quire_receipts VALUES ($1, $2, now()) \
        ON CONFLICT (session) DO UPDATE SET latest = excluded.latest, time = excluded.time
        """, [.uuid(session), .uuid(commit)])
    }

    /// The caller holds the writers' lock, so the transaction in question has ended.
    func exists(on connection: any SQLConnection, dialect: any SQLDialect) throws -> Bool {
      guard Date().timeIntervalSince(date) < Double(Self.daysKept) * 86_400 else {
        throw StoreError(
          .outcomeUnknown, "The server no longer knows whether an earlier save was committed.",
          remedy: "Roll back, and look for the changes before making them again.")
      }
      return try connection.integer(dialect.nameLookup, [.text("quire_receipts")]) > 0
        && connection.integer(
          "SELECT count(*) FROM quire_receipts WHERE session = $1 AND latest = $2",
          [.uuid(session), .uuid(commit)]) > 0
    }
  }
#endif
