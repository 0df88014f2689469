import Quire
import SwiftData
import TestSupport
import Testing

private struct Swapped: Codable {
  var width = 0
  var height = 0

  enum CodingKeys: String, CodingKey {
    case width = "height"
    case height = "width"
  }
}

/// It stores cents.
private struct Money: Codable {
  var amount = 0.0

  enum CodingKeys: CodingKey { case amount }

  init(amount: Double) { self.amount = amount }

  init(from decoder: any Decoder) throws {
    amount =
      try decoder.container(keyedBy: CodingKeys.self).decode(Double.self, forKey: .amount) / 100
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(amount * 100, forKey: .amount)
  }
}

@Model private final class Parcel {
  var size: Swapped
  var postage: Money

  init(_ number: Int) { (size, postage) = (Swapped(width: number), Money(amount: Double(number))) }
}

private enum Old {
  struct Stamp: Codable { var country = "" }

  @Model final class Letter {
    var stamp = Stamp()

    init() {}
  }
}

private enum New {
  struct Stamp: Codable {
    var country = ""
    var cents = 85
  }

  @Model final class Letter {
    var stamp = Stamp()

    init(cents: Int) { stamp.cents = cents }
  }
}

/// It also reads the key that `Old.Stamp` wrote, and leaves out a value that equals another.
private struct Franking: Codable {
  var origin: String?
  var due = 0
  var paid = 0

  enum CodingKeys: CodingKey { case origin, country, due, paid }

  init(origin: String?, due: Int, paid: Int) {
    (self.origin, self.due, self.paid) = (origin, due, paid)
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    origin =
      try container.decodeIfPresent(String.self, forKey: .origin)
      ?? container.decodeIfPresent(String.self, forKey: .country)
    due = try container.decodeIfPresent(Int.self, forKey: .due) ?? 0
    paid = try container.decodeIfPresent(Int.self, forKey: .paid) ?? due
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encodeIfPresent(origin, forKey: .origin)
    try container.encode(due, forKey: .due)
    if paid != due { try container.encode(paid, forKey: .paid) }
  }
}

private enum Franked {
  @Model final class Letter {
    var stamp: Franking

    init(origin: String? = nil, due: Int = 0, paid: Int = 1) {
      stamp = Franking(origin: origin, due: due, paid: paid)
    }
  }
}

private enum Tier: Int, Codable, CaseIterable, Comparable {
  case gold, silver, retired

  static let allCases: [Tier] = [.gold, .silver]

  static func < (lhs: Self, rhs: Self) -> Bool { lhs.rawValue > rhs.rawValue }
}

@Model private final class Patron {
  var tier: Tier

  init(_ tier: Tier) { self.tier = tier }
}

/// Types that are not stored as their declarations suggest.
@Suite struct StructMemberTests {
  @Test(arguments: Backend.all)
  func aStructsOwnCodingIsFollowed(on backend: Backend) throws {
    let context = try TestStore(backend).context(Parcel.self)
    // The first rows cannot tell the keys apart, nor cents from whole units.
    for number in Array(repeating: 0, count: 12) + [2] { context.insert(Parcel(number)) }
    try context.save()
    let log = context.container.recordLog()
    #expect(try context.all(Parcel.self, #Predicate { $0.size.width == 2 }).count == 1)
    #expect(!log.take().contains { $0.kind == .memoryFallback })
    #expect(try context.all(Parcel.self, #Predicate { $0.postage.amount == 2 }).count == 1)
    #expect(log.take().contains { $0.kind == .memoryFallback })
  }

  @Test(arguments: Backend.all, [false, true])
  func aMemberThatOldRowsLackHasItsDefault(on backend: Backend, isOldFirst: Bool) throws {
    let store = try TestStore(backend)
    let (old, new) = (try store.context(Old.Letter.self), try store.context(New.Letter.self))
    let standard = #Predicate<New.Letter> { $0.stamp.cents == 85 }
    if isOldFirst { try old.store(Old.Letter()) }
    try new.store(New.Letter(cents: 85), New.Letter(cents: 10))
    #expect(try new.all(New.Letter.self, standard).count == (isOldFirst ? 2 : 1))
    try old.store(Old.Letter())
    #expect(try new.fetchCount(FetchDescriptor(predicate: standard)) == (isOldFirst ? 3 : 2))
  }

  @Test(arguments: Backend.all)
  func aValueThatDecodingSuppliesIsFollowed(on backend: Backend) throws {
    let store = try TestStore(backend)
    let (old, new) = (try store.context(Old.Letter.self), try store.context(Franked.Letter.self))
    try new.store(Franked.Letter(origin: "Peru"))
    for _ in 0..<12 { try new.store(Franked.Letter()) }
    try old.store(Old.Letter())
    #expect(try new.all(Franked.Letter.self, #Predicate { $0.stamp.origin != nil }).count == 2)

    let dear = #Predicate<Franked.Letter> { $0.stamp.paid > 50 }
    #expect(try new.all(Franked.Letter.self, dear).isEmpty)
    try new.store(Franked.Letter(due: 90, paid: 90))
    #expect(try new.all(Franked.Letter.self, dear).count == 1)
  }

  @Test func anEnumThatLeavesACaseOutOfAllCasesIsSortedRightly() throws {
    let context = try TestStore().context(Patron.self)
    try context.store(Patron(.silver), Patron(.gold), Patron(.retired))
    #expect(
      try context.all(Patron.self, sortBy: [SortDescriptor(\.tier)]).map(\.tier) == [
        .retired, .silver, .gold,
      ])
  }
}
