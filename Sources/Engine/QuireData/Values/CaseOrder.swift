import QuireStore

/// The order that an enum's own `<` gives its cases, as a rank for each stored value.
struct CaseOrder {
  /// Each case is a parameter of the statement.
  private static let mostCases: Int = 500

  private var values: [StoreValue] = []
  private var ranks: [Int] = []

  /// Nil unless the type, inside any optional, is a `Comparable` enum whose `allCases` has every value.
  init?(of type: Any.Type) {
    guard let cases = ValueCodec.innermost(type) as? any (CaseIterable & Comparable).Type,
      let count = TypeKind.plainCaseCount(of: cases), (1...Self.mostCases).contains(count),
      let codec = ValueCodec.codec(for: cases), (try? add(cases, with: codec)) != nil,
      Set(values).count == count
    else { return nil }
  }

  /// - Parameters:
  ///   - term: A stored value.
  ///   - fallback: What one that is no case reads as.
  func rank(of term: Term, fallback: StoreValue? = nil) -> Term {
    func rank(_ value: StoreValue) -> Int? { values.firstIndex(of: value).map { ranks[$0] } }
    guard case .literal(let value) = term else {
      return .rank(term, values: values, ranks: ranks, otherwise: fallback.flatMap(rank))
    }
    return .literal(rank(value).map { .integer(Int64($0)) } ?? .null)
  }

  private mutating func add<Case: CaseIterable & Comparable>(_: Case.Type, with codec: ValueCodec)
    throws
  {
    let cases: [Case] = Case.allCases.sorted()
    for (offset, value) in cases.enumerated() {
      values.append(try codec.encodeAny(value))
      ranks.append(offset > 0 && !(cases[offset - 1] < value) ? ranks[offset - 1] : offset)
    }
  }
}
