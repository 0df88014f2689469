#if Postgres
  import QuireCPostgres
  import Foundation
  import QuireStore

  /// How to reach a server. Of its connection string, only `location` is ever shown.
  struct Server: Sendable, CustomReflectable {
    let location: String
    private let options: [String: String]

    init(connectionString: String, timeout: Duration) throws {
      let given: [String: String] = try Self.parse(connectionString)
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
      // psql takes a whole connection string for a database's name. Errors here would quote it.
      guard !address.contains("://"), !address.contains("password=") else { throw Self.malformed }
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
        throw StoreError(
          .cannotOpen, "Cannot connect (\(String(libpq: PQerrorMessage(handle)))).",
          remedy: "Check that the server is up, and the host, port, database, user and password.")
      }
      return handle
    }

    /// libpq's own complaint would quote the string, password and all.
    private static let malformed: StoreError = StoreError(
      .cannotOpen, "The connection string is malformed. It is not shown: it may hold a password.",
      remedy: """
        Write postgresql://user:password@host:port/database, with any of @ / ? % in the password \
        percent-encoded, or libpq's keyword=value pairs.
        """)

    private static func parse(_ text: String) throws -> [String: String] {
      guard !text.utf8.contains(0), let list = PQconninfoParse(text, nil) else { throw malformed }
      defer { PQconninfoFree(list) }
      var options: [String: String] = [:]
      var option: UnsafeMutablePointer<PQconninfoOption> = list
      while let keyword = option.pointee.keyword {
        options[String(cString: keyword)] = option.pointee.val.map { String(cString: $0) }
        option += 1
      }
      // A bare @ or / in a URL's password spills the rest of it into the parts that errors name.
      let address: Substring = text.split(separator: "://", maxSplits: 1).last ?? ""
      let spills: Bool =
        text.hasPrefix("postgres")
        && address.drop { $0 != "@" && $0 != "/" }.dropFirst().prefix { $0 != "?" }.contains("@")
      guard !spills, options["port", default: ""].allSatisfy("0123456789, ".contains) else {
        throw malformed
      }
      return options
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
  }
#endif
