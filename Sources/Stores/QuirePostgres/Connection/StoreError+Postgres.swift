#if Postgres
  import QuireCPostgres
  import QuireStore

  extension StoreError {
    /// Takes the server's main message alone, since its details quote the values of rows.
    init(sqlState state: String, message: String) {
      let says: String = "(\(message); SQLSTATE \(state))"
      let (code, problem, remedy): (Code, String, String) =
        switch (state.prefix(2), state) {
        case (_, "23505"):
          (.duplicateKey, "Two rows would share a unique key", "Change one of the keys.")
        case (_, "23503"):
          (.deletedElsewhere, "A link would lead to a row that is gone", "Roll back and try again.")
        case ("23", _), ("P0", _):
          (.unsupportedValue, "A constraint or trigger refused a row", "Correct the values.")
        case ("40", _), (_, "55P03"), (_, "57014"):
          (.busy, "Other work kept the server from this", "Try again, or stop that work.")
        case (_, "0A000") where message.contains("standby"):
          (
            .readOnly, "The server is a standby",
            "Use the primary, or open it with allowsSave: false."
          )
        case (_, "25006"):
          (
            .readOnly, "The server is read-only",
            "Use the primary, or save once it takes writes again."
          )
        case (_, "42501"):
          (.readOnly, "The role lacks a right", "Grant it that right, or use a role that has it.")
        case (_, "53100"):
          (.full, "The server's disk is full", "Free some space, then try again.")
        case (_, "22003"):
          (.limitExceeded, "Arithmetic in a predicate overflowed", "Keep it within Int64.")
        case (_, "54001"), (_, "42725"), (_, "42804"), (_, "42883"), (_, "42601"):
          (.queryTooComplex, "PostgreSQL cannot evaluate the query", "Simplify the predicate.")
        case ("54", _):
          (
            .limitExceeded, "A row or an indexed value is too large for PostgreSQL",
            "Keep indexed and unique values under 2,700 bytes, or split the model."
          )
        case (_, "42P01"), (_, "42703"), (_, "0A000"):
          (
            .schemaChanged, "Another program has changed the store's tables",
            "Restart with the build that last migrated the store."
          )
        case (_, "XX001"), (_, "XX002"):
          (.corrupt, "The database is damaged", "Restore it from a backup.")
        default:
          (.inputOutput, "The server reported a failure", "See its log, then try again.")
        }
      self.init(code, "\(problem) \(says).", remedy: remedy)
    }

    static func connectionLost(_ cause: String) -> StoreError {
      StoreError(
        .inputOutput, "The connection to the server was lost (\(cause)).",
        remedy: "Try again: the next call reconnects.")
    }
  }
#endif
