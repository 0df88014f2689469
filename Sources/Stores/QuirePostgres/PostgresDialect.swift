#if Postgres
  import Foundation
  import QuireSQL
  import QuireStore

  struct PostgresDialect: SQLDialect {
    /// Matches text that ICU is not known to order as Foundation does.
    private static let unplaceable: String = #"E'[^ -~]|(^|[^0-9])0[0-9]'"#
    /// The languages that keep Unicode's default order.
    private static let plainLanguages: Set<String> = ["en", "de", "fr", "it", "nl", "pt"]

    /// The schema to create with the store. Even `IF NOT EXISTS` needs a right that few roles have.
    let missingSchema: String?
    let hasICU: Bool

    var abilities: QueryAbilities {
      var abilities: QueryAbilities = QueryAbilities()
      let language: String = Locale.current.language.languageCode?.identifier ?? "en"
      abilities.collations =
        hasICU && Self.plainLanguages.contains(language)
        ? [.lexical, .localized, .localizedStandard] : [.lexical]
      // It counts scalars, and raises an error where Swift gives infinity.
      (abilities.countsCharacters, abilities.hasRealArithmetic) = (false, false)
      return abilities
    }

    var approximatesText: Bool { true }

    var hasSequences: Bool { true }

    /// A table is also a type. The array types that PostgreSQL has named by itself make way.
    var nameLookup: String {
      """
      SELECT count(*) FROM pg_namespace n WHERE nspname = current_schema() \
      AND (EXISTS (SELECT FROM pg_class WHERE relname = $1::name AND relnamespace = n.oid) \
      OR EXISTS (SELECT FROM pg_type WHERE typname = $1::name AND typnamespace = n.oid AND typelem = 0))
      """
    }

    var creationStatements: [String] {
      let collation: String =
        "CREATE COLLATION IF NOT EXISTS quire_finder (provider = icu, locale = 'und-u-kn-true')"
      return [
        missingSchema.map { "CREATE SCHEMA IF NOT EXISTS \($0.quoted)" }, hasICU ? collation : nil,
        "CREATE TABLE \(Receipt.table)",
      ]
      .compactMap(\.self)
    }

    /// The table has no key, without which it cannot be updated once it is published.
    var upgradeStatements: [String] { ["ALTER TABLE quire_store REPLICA IDENTITY FULL"] }

    func columnType(_ type: ValueType) -> String {
      switch type {
      case .boolean: "boolean"
      case .integer: "bigint"
      case .unsigned: "numeric(20)"
      case .decimal: "numeric"
      // A timestamp would round a date to microseconds.
      case .real, .date: "double precision"
      // jsonb would respell numbers, and json has no equality.
      case .text, .json: #"text COLLATE "C""#
      case .blob: "bytea"
      case .uuid: "uuid"
      }
    }

    func placeholder(_ number: Int) -> String { "$\(number)" }

    /// Unlike `= ANY`, this is never planned as a walk through the list for each row.
    func membership(of value: String, in list: String, type: ValueType) -> String {
      "\(value) IN (SELECT unnest(\(list)))"
    }

    func comparable(_ value: String, type: ValueType) -> String {
      switch type {
      case .text: #"\#(normalized(value, "NFC")) COLLATE "C""#
      // Swift puts a decimal NaN first.
      case .decimal: "CASE WHEN \(value) = 'NaN' THEN '-Infinity' ELSE \(value) END"
      default: value
      }
    }

    func collated(_ text: String, by collation: Collation) -> String {
      let name: String = collation == .localizedStandard ? "quire_finder" : #""und-x-icu""#
      return "(\(text) COLLATE \(name))"
    }

    /// Very long numbers are unplaceable too. In the one pattern they would slow down every row.
    func placeable(_ text: String) -> String {
      """
      (CASE WHEN \(text) !~ \(Self.unplaceable) \
      AND (octet_length(\(text)) < 200 OR \(text) !~ '[0-9]{200}') THEN \(text) END)
      """
    }

    /// The columns are declared that way.
    func bytewise(_ text: String) -> String { text }

    func test(_ text: String, _ test: TextTest, _ pattern: String) -> String {
      switch test {
      case .contains: "strpos(\(normalized(text, "NFD")), normalize(\(pattern), NFD)) > 0"
      case .startsWith: "starts_with(\(normalized(text, "NFD")), normalize(\(pattern), NFD))"
      case .localizedStandardContains:
        """
        (strpos(lower(\(text)), lower(\(pattern) COLLATE "C")) > 0 \
        OR NOT (\(isASCII(text)) AND \(isASCII(pattern))))
        """
      }
    }

    func characterCount(_ text: String) -> String {
      preconditionFailure("The abilities rule out counting characters.")
    }

    /// The server cannot read JSON that has U+0000, and so gets U+0001 in its place. Escaped backslashes
    /// are respelt first, so that each one left begins an escape.
    func member(_ key: String, of json: String, as type: ValueType) -> String {
      let object: String =
        #"replace(replace(\#(json), E'\\\\', E'\\u005c'), E'\\u0000', E'\\u0001')::json"#
      // A cast fails on what an older build has stored as another type.
      func cast(matching pattern: String) -> String {
        "substring(\(object) ->> \(key) FROM '^(\(pattern))$')::\(columnType(type))"
      }
      return switch type {
      case .json: #"(nullif((\#(object) -> \#(key))::text, 'null') COLLATE "C")"#
      case .text, .blob: #"((\#(object) ->> \#(key)) COLLATE "C")"#
      case .boolean: cast(matching: "true|false")
      case .integer, .unsigned: cast(matching: "-?[0-9]+")
      case .real, .date, .decimal:
        cast(matching: "-?[0-9]+[.]?[0-9]*(?:[eE][+-]?[0-9]+)?|-?Infinity|NaN")
      case .uuid: cast(matching: "[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}")
      }
    }

    func totals(of value: String) -> String {
      "concat_ws(' ', count(*), count(\(value)), sum(\(value)), min(\(value)), max(\(value)))"
    }

    func packed(key: String, real value: String) -> String {
      "string_agg(coalesce(int8send(\(key)) || float8send(\(value)), int8send(0) || int8send(0)), '')"
    }

    func realArithmetic(_ operation: Term.Operation, _ lhs: String, _ rhs: String) -> String {
      preconditionFailure("The abilities rule out floating-point arithmetic.")
    }

    func limit(_ count: String) -> String { "LIMIT \(count)" }

    private func isASCII(_ text: String) -> String { "octet_length(\(text)) = length(\(text))" }

    private func normalized(_ text: String, _ form: String) -> String {
      "(CASE WHEN \(isASCII(text)) THEN \(text) ELSE normalize(\(text), \(form)) END)"
    }
  }
#endif
