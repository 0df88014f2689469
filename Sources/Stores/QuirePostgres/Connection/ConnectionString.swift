#if Postgres
  import QuireCPostgres
  import Foundation
  import QuireStore

  /// Reads a URL or a `keyword=value` string. It refuses one in which a password may have slipped into
  /// another part, since libpq's and the server's errors quote those.
  enum ConnectionString {
    static let malformed: StoreError = StoreError(
      .cannotOpen, "The connection string is malformed. It is not shown: it may hold a password.",
      remedy: """
        Write postgresql://user:password@host:port/database, with any of @ / ? % & in the password \
        percent-encoded, or libpq's keyword=value pairs, with '' for an empty value.
        """)

    static func options(in text: String) throws -> [String: String] {
      guard !text.utf8.contains(0) else { throw malformed }
      guard let options = parse(text) else { throw unknownParameter(in: text) ?? malformed }
      // A keyword without a value takes the next pair for one, and psql takes a whole string for a name.
      let hasSlipped: Bool = options.contains { keyword, value in
        switch keyword {
        case "password", "sslpassword": false
        case "options", "application_name": value.matches(#/(?:^|\s)\w*password\s*=/#)
        case "port": value.matches(#/[^0-9, ]/#)
        case "host", "hostaddr": mayHoldPassword(value) || value.matches(#/^[^/@].*@/#)
        default: mayHoldPassword(value)
        }
      }
      guard !hasSlipped, !spills(text) else { throw malformed }
      return options
    }

    static func mayHoldPassword(_ value: String) -> Bool {
      value.matches(#/://|(?:password|passwd|pass|pwd)\s*=/#)
    }

    /// A bare @ or / in a URL's password spills the rest of it into the parts that errors name.
    private static func spills(_ text: String) -> Bool {
      text.matches(#/^postgres(?:ql)?://[^@/]*[@/][^?]*@/#)
    }

    /// Nil unless a parameter is to blame whose name can be no part of a password.
    private static func unknownParameter(in text: String) -> StoreError? {
      let isURL: Bool = text.matches(#/^postgres(?:ql)?:///#)
      // An @ may end a password that began anywhere before it.
      let tail: String = isURL ? text.removing(#/^\w+://[^@/]*@/#) : text
      guard !isURL || !tail.matches(#/@/#), !spills(text) else { return nil }
      let pairs: String = isURL ? tail.removing(#/^[^?]*\??/#) : tail
      var followsPassword: Bool = false
      for pair in pairs.unicodeScalars.split(separator: isURL ? "&" : " ").map(String.init) {
        let name: String = pair.removing(#/=.*/#)
        guard name != pair, name.matches(#/^[a-z_][\w.-]*$/#), parse("\(name)=''") == nil else {
          followsPassword = followsPassword || pair.matches(#/pass|pwd|://|@/#)
          continue
        }
        return StoreError(
          .cannotOpen,
          followsPassword
            ? "The connection string has an unknown parameter after the password, which it may be a part of."
            : "The connection string has the unknown parameter \(name).",
          remedy: "Use only libpq's parameters, and quote or percent-encode the password.")
      }
      return nil
    }

    private static func parse(_ text: String) -> [String: String]? {
      guard let list = PQconninfoParse(text, nil) else { return nil }
      defer { PQconninfoFree(list) }
      var options: [String: String] = [:]
      var option: UnsafeMutablePointer<PQconninfoOption> = list
      while let keyword = option.pointee.keyword {
        options[String(cString: keyword)] = option.pointee.val.map { String(cString: $0) }
        option += 1
      }
      return options
    }
  }

  // These go by scalar, as libpq does, so an accent cannot hide the mark before it.
  extension String {
    fileprivate func matches(_ pattern: Regex<Substring>) -> Bool {
      contains(pattern.matchingSemantics(.unicodeScalar).ignoresCase().dotMatchesNewlines())
    }

    fileprivate func removing(_ pattern: Regex<Substring>) -> String {
      replacing(
        pattern.matchingSemantics(.unicodeScalar).dotMatchesNewlines(), with: "", maxReplacements: 1
      )
    }
  }
#endif
