import QuireStore

extension SelectBuilder {
  // SQLite takes TRUE and FALSE for columns if a table has any of those names.
  private static let always: String = "(1 = 1)"
  private static let never: String = "(1 = 0)"

  /// SQL that is true when the condition is, and otherwise false or null. Leaving null in lets a
  /// planner see plain comparisons and use its indexes.
  mutating func sql(_ condition: Condition) -> String {
    switch condition {
    case .constant(let value): value ? Self.always : Self.never
    case .not(let inner): "NOT coalesce(\(sql(inner)), \(Self.never))"
    case .all(let parts): Self.join(parts.map { sql($0) }, with: " AND ")
    case .any(let parts): Self.join(parts.map { sql($0) }, with: " OR ")
    case .isNull(let term): "\(sql(term)) IS NULL"
    case .compare(let lhs, let comparison, let rhs, let type): compare(lhs, comparison, rhs, type)
    case .isIn(let term, let values, let type): test(term, isIn: values, type)
    case .text(let text, let test, let pattern): dialect.test(sql(text), test, sql(pattern))
    case .exists(let members, let test): "EXISTS \(subquery("1", over: members, where: test))"
    }
  }

  mutating func sortKey(_ ordering: StoreQuery.Ordering) -> String {
    ordering.type == .text && ordering.collation != .lexical
      ? dialect.collated(sql(ordering.term), by: ordering.collation)
      : comparable(ordering.term, ordering.type)
  }

  mutating func membership(of value: String, in values: [StoreValue], _ type: ValueType) -> String {
    switch values.count {
    case 0: Self.never
    case 1: .joining(value, " = ", bind(values[0]))
    default: dialect.membership(of: value, in: bind(.list(values)), type: type)
    }
  }

  /// Tests a column against keys, which it scans where they are a few runs.
  mutating func membership(of value: String, inKeys keys: [Int64]) -> String {
    let ranges: [String]? = KeyRuns.worthScanning(keys)?.map {
      "\(value) BETWEEN \(bind(.integer($0.lowerBound))) AND \(bind(.integer($0.upperBound)))"
    }
    return ranges.map { "(\($0.joined(separator: " OR ")))" }
      ?? membership(of: value, in: keys.map(StoreValue.integer), .integer)
  }

  mutating func sql(_ term: Term) -> String {
    switch term {
    case .literal(let value):
      return bind(value)
    case .attribute(let path, let property):
      let (alias, entity): (String, Int) = row(at: path)
      return layout.tables[entity].places[property].value(in: alias)
    case .key(let path):
      // A related row's key is at hand in the referring column, without a join.
      guard let (from, property) = path.lastHop else {
        return "\(row(at: path).alias).\(Catalog.keyColumn)"
      }
      return sql(.attribute(from, property))
    case .arithmetic(let operation, let lhs, let rhs, .real):
      return dialect.realArithmetic(operation, sql(lhs), sql(rhs))
    case .arithmetic(let operation, let lhs, let rhs, _):
      let (left, right): (String, String) = (sql(lhs), sql(rhs))
      return switch operation {
      case .add: "(\(left) + \(right))"
      case .subtract: "(\(left) - \(right))"
      case .multiply: "(\(left) * \(right))"
      case .divide: "(\(left) / nullif(\(right), 0))"
      case .remainder: "(\(left) % nullif(\(right), 0))"
      }
    case .coalesce(let lhs, let rhs):
      return "coalesce(\(sql(lhs)), \(sql(rhs)))"
    case .choice(let test, let lhs, let rhs):
      return "CASE WHEN \(sql(test)) THEN \(sql(lhs)) ELSE \(sql(rhs)) END"
    case .characterCount(let text):
      return dialect.characterCount(sql(text))
    case .byteCount(let blob):
      return "length(\(sql(blob)))"
    case .member(let json, let key, let type):
      return dialect.member(bind(.text(key)), of: sql(json), as: type)
    case .rank(let term, let values, let ranks, let otherwise):
      let value: String = sql(term)
      let cases: [String] = zip(values, ranks).map { "WHEN \(bind($0)) THEN \($1) " }
      let rest: String =
        otherwise.map { "ELSE CASE WHEN \(value) IS NOT NULL THEN \($0) END " } ?? ""
      return "CASE \(value) \(cases.joined())\(rest)END"
    case .order(let lhs, let rhs, let collation):
      let (left, right): (String, String) = (dialect.collated(sql(lhs), by: collation), sql(rhs))
      return """
        CASE WHEN \(left) < \(right) THEN -1 WHEN \(left) > \(right) THEN 1 \
        WHEN \(left) = \(right) THEN 0 END
        """
    case .placeable(let text):
      return dialect.placeable(sql(text))
    case .count(let members, let test):
      return subquery("count(*)", over: members, where: test)
    case .truth(let condition):
      return "coalesce(\(sql(condition)), \(Self.never))"
    }
  }

  private mutating func compare(
    _ lhs: Term, _ comparison: Condition.Comparison, _ rhs: Term, _ type: ValueType
  ) -> String {
    let symbol: String =
      switch comparison {
      case .equal: "="
      case .less: "<"
      case .lessOrEqual: "<="
      case .greater: ">"
      case .greaterOrEqual: ">="
      }
    if comparison == .equal, type == .decimal { return "\(sql(lhs)) = \(sql(rhs))" }
    let (left, right): (String, String) = (comparable(lhs, type), comparable(rhs, type))
    guard type == .real || type == .date else { return "\(left) \(symbol) \(right)" }
    // A stored NaN lies beyond infinity, so only the side that may be the greater can be one.
    let isLess: Bool = comparison == .less || comparison == .lessOrEqual
    if case .literal(.real(let value)) = isLess ? rhs : lhs, !value.isNaN {
      return "\(left) \(symbol) \(right)"
    }
    return "(\(left) \(symbol) \(right) AND \(isLess ? right : left) <= \(bind(.real(.infinity))))"
  }

  private mutating func test(_ term: Term, isIn values: [StoreValue], _ type: ValueType) -> String {
    if type == .integer, case .attribute(let path, let property) = term,
      case (let alias, let entity) = row(at: path),
      case .classNumber(let column) = layout.tables[entity].places[property],
      let test = column.test(of: values, in: alias)
    {
      return test
    }
    let candidates: [StoreValue] =
      switch type {
      case .text: values.map(Self.composed)
      case .real, .date: values.filter { $0 == $0 }
      default: values
      }
    if candidates.isEmpty { return Self.never }
    let test: String = membership(
      of: type == .text ? comparable(term, type) : sql(term), in: candidates, type)
    guard case .attribute(let path, _) = term, !path.hops.isEmpty else { return test }
    // Saying that the related row exists lets a planner start from that row's index.
    return "(\(test) AND \(row(at: path).alias).\(Catalog.keyColumn) = \(sql(.key(path))))"
  }

  private mutating func comparable(_ term: Term, _ type: ValueType) -> String {
    if case .literal(let value) = term, type != .decimal {
      return bind(type == .text ? Self.composed(value) : value)
    }
    if case .attribute(let path, let property) = term, case (let alias, let entity) = row(at: path),
      case .attribute(let column) = layout.tables[entity].places[property],
      let composed = column.composed
    {
      return dialect.bytewise("coalesce(\(alias).\(composed), \(alias).\(column.name))")
    }
    return dialect.comparable(sql(term), type: type)
  }

  private static func composed(_ value: StoreValue) -> StoreValue {
    value.text.map { .text($0.composed) } ?? value
  }

  /// Joins in groups, since parsers limit the depth of a chain as well as that of parentheses.
  private static func join(_ parts: [String], with separator: String) -> String {
    let groupSize: Int = 64
    guard parts.count > groupSize else { return "(\(parts.joined(separator: separator)))" }
    let groups: [String] = stride(from: 0, to: parts.count, by: groupSize).map {
      join(Array(parts[$0...].prefix(groupSize)), with: separator)
    }
    return join(groups, with: separator)
  }
}
