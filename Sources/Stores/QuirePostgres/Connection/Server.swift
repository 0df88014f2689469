#if Postgres
  import QuireCPostgres
  import Foundation
  import QuireStore

  /// How to reach a server. Of its connection string, only `location` is ever shown.
  struct Server: Sendable, CustomReflectable {
    let location: String
    private let options: [String: String]

    init(connectionString: String, timeout: Duration) throws {
      let given: [String: String] = try ConnectionString.options(in: connectionString)
      // Without keepalives, a call would wait for hours on a machine that has vanished.
      var defaults: [String: String] = [
        "fallback_application_name": "Quire", "keepalives_idle": "10", "keepalives_interval": "5",
        "keepalives_count": "4", "tcp_user_timeout": "30000",
      ]
      let environment: [String: String] = ProcessInfo.processInfo.environment
      if environment["PGCONNECT_TIMEOUT"] == nil {
        defaults["connect_timeout"] = String(Int(timeout.seconds.rounded(.up)))
      }
      options = defaults.merging(given) { $1 }.merging(["client_encoding": "UTF8"]) { $1 }

      let host: String = given["host"] ?? given["hostaddr"] ?? environment["PGHOST"] ?? ""
      let port: String = (given["port"] ?? environment["PGPORT"]).map { ":\($0)" } ?? ""
      let address: String = "\(host)\(port)/\(given["dbname"] ?? environment["PGDATABASE"] ?? "")"
      guard !ConnectionString.mayHoldPassword(address) else { throw ConnectionString.malformed }
      location = "postgresql://\(address)"
    }

    /// Dumping a container, a context or a model leads here.
    var customMirror: Mirror { Mirror(self, children: ["location": location]) }

    /// Returns a `PGconn` that the caller must finish.
    func connect() throws -> OpaquePointer {
      let keywords: [UnsafePointer<CChar>?] = options.keys.map { UnsafePointer(strdup($0)) } + [nil]
      let values: [UnsafePointer<CChar>?] = options.values.map { UnsafePointer(strdup($0)) } + [nil]
      defer { for text in keywords + values { free(UnsafeMutablePointer(mutating: text)) } }
      let handle: OpaquePointer? = PQconnectdbParams(keywords, values, 0)
      guard let handle, PQstatus(handle) == CONNECTION_OK else {
        defer { PQfinish(handle) }
        // The server's reason quotes the user's name.
        let cause: String =
          options["user"]?.unicodeScalars.contains(":") == true
          ? "the reason is not shown, since a password may follow the colon in the user's name"
          : String(libpq: PQerrorMessage(handle))
        throw StoreError(
          .cannotOpen, "Cannot connect (\(cause)).",
          remedy: "Check that the server is up, and the host, port, database, user and password.")
      }
      return handle
    }
  }

  extension String {
    /// A message of libpq's, on one line.
    init(libpq message: UnsafePointer<CChar>?) {
      self = (message.map { String(cString: $0) } ?? "").split(whereSeparator: \.isWhitespace)
        .joined(separator: " ")
    }
  }

  extension Duration {
    var seconds: Double { self / .seconds(1) }

    /// As the value of a server's timeout, for which zero would mean none.
    var setting: String { String(max(1, Int((seconds * 1000).rounded(.up)))) }
  }
#endif
