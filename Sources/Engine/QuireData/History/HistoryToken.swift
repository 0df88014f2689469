/// A place in a store's history, which a program keeps in order to go on from there.
public protocol HistoryToken: Comparable, Codable, Hashable, Identifiable, Sendable {
  /// The type of its value.
  associatedtype TokenType: Codable, Hashable, Sendable

  /// Its value.
  var tokenValue: TokenType? { get }
}

extension HistoryToken {
  /// The identifier of the store whose history it is in.
  public var storeIdentifier: String { (self as? DefaultHistoryToken)?.store ?? "" }
}

/// The place of one transaction in its store's history.
///
/// A token knows nothing of another store, so whatever that has saved counts as later: between stores,
/// `>` is always true and `<` never.
public struct DefaultHistoryToken: HistoryToken {
  let store: String
  let number: Int64
  /// How many gaps deletions had left in the history when the token was fetched. They don't expire it.
  var knownGaps: Int64 = 0

  /// The transaction's number, under its store's identifier.
  public var tokenValue: [String: Int64]? { [store: number] }

  /// The transaction's number.
  public var id: Int { Int(number) }

  public func hash(into hasher: inout Hasher) { hasher.combine(number) }

  public static func == (lhs: Self, rhs: Self) -> Bool {
    lhs.store == rhs.store && lhs.number == rhs.number
  }
  public static func < (lhs: Self, rhs: Self) -> Bool {
    lhs.store == rhs.store && lhs.number < rhs.number
  }
  public static func <= (lhs: Self, rhs: Self) -> Bool { lhs < rhs || lhs == rhs }
  public static func > (lhs: Self, rhs: Self) -> Bool { !(lhs <= rhs) }
  public static func >= (lhs: Self, rhs: Self) -> Bool { !(lhs < rhs) }
}

extension DefaultHistoryToken {
  private enum CodingKeys: CodingKey {
    case storeTokens, knownGaps
  }

  public init(from decoder: any Decoder) throws {
    let fields: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
    let tokens: [String: Int64] = try fields.decode([String: Int64].self, forKey: .storeTokens)
    guard tokens.count == 1, let (store, number) = tokens.first else {
      throw DecodingError.dataCorruptedError(
        forKey: .storeTokens, in: fields,
        debugDescription: "A history token names exactly one store.")
    }
    self.init(
      store: store, number: number,
      knownGaps: try fields.decodeIfPresent(Int64.self, forKey: .knownGaps) ?? 0)
  }

  public func encode(to encoder: any Encoder) throws {
    var fields: KeyedEncodingContainer<CodingKeys> = encoder.container(keyedBy: CodingKeys.self)
    try fields.encode(tokenValue, forKey: .storeTokens)
    if knownGaps > 0 { try fields.encode(knownGaps, forKey: .knownGaps) }
  }
}
