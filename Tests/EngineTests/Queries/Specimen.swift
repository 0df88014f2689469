import SwiftData
import TestSupport

enum Mood: String, Codable, CaseIterable { case calm, cross, glad }

enum Shape: Codable, Equatable {
  case dot
  case ring(Int)
}

/// Its order is neither that of its cases nor that of its raw values.
enum Urgency: String, Codable, CaseIterable, Comparable {
  case soon, never, now, today

  private var days: Int { [.now: 0, .today: 0, .soon: 3, .never: 99][self]! }

  static func < (lhs: Self, rhs: Self) -> Bool { lhs.days < rhs.days }
}

struct Cage: Codable {
  struct Door: Codable { var isOpen = false }

  var label = ""
  var width = 0.0
  var floor: Int?
  var mood = Mood.calm
  var door = Door()
}

/// A model with something of everything that a predicate can ask about.
@Model final class Specimen {
  #Index<Specimen>([\.name], [\.size, \.born])
  var name = ""
  var nickname: String?
  var size = 0
  var age: Int?
  var weight = 0.0
  var serial: UInt64 = 0
  var price: Decimal = 0
  var born = Date.distantPast
  var isTame = false
  var isFed: Bool?
  var mood = Mood.calm
  var formerMood: Mood?
  var shape = Shape.dot
  var words: [String] = []
  var urgency = Urgency.soon
  var formerUrgency: Urgency?
  var cage = Cage()
  var formerCage: Cage?
  var keeper: Keeper?
  @Relationship(inverse: \Keeper.visited) var visitors: [Keeper]?

  init() {}

  var shout: String { name.uppercased() }
}

@Model final class Keeper {
  var name = ""
  var rank: Int?
  var boss: Keeper?
  @Relationship(inverse: \Specimen.keeper) var wards: [Specimen] = []
  var visited: [Specimen] = []

  init() {}
}

/// Few values, so that they tie and match often.
enum Samples {
  static let texts = [
    "", "a", "A", "ab", "b", "item2", "Item10", "\u{E9}", "e\u{301}", "\u{C9}cole", "e", "_x", "a%",
    "Z z",
  ]
  static let integers = [-2, 0, 1, 2, 3, 10]
  static let doubles = [-.infinity, -1.5, -0.0, 0, 0.1, 2, .infinity, Double.nan]
  static let serials: [UInt64] = [0, 5, UInt64(Int64.max), UInt64(Int64.max) + 1, .max]
  static let prices: [Decimal] = [
    -1, 0, Decimal(string: "0.1")!, 2, 10, Decimal(string: "10.000000000000000000001")!,
  ]
  static let dates = [-1.0, 0, 0.000001, 800_000_000].map(
    Date.init(timeIntervalSinceReferenceDate:))
}

extension SeededGenerator {
  mutating func maybe<Value>(_ values: some Collection<Value>) -> Value? {
    pick(0...2) == 0 ? nil : values.randomElement(using: &self)
  }

  mutating func vary(_ model: Specimen, keepers: [Keeper]) {
    (model.name, model.nickname, model.size) = (
      pick(Samples.texts), maybe(Samples.texts), pick(Samples.integers)
    )
    (model.age, model.weight, model.serial) = (
      maybe(Samples.integers), pick(Samples.doubles), pick(Samples.serials)
    )
    (model.price, model.born, model.isTame) = (
      pick(Samples.prices), pick(Samples.dates), pick([true, false])
    )
    (model.isFed, model.mood, model.formerMood) = (
      maybe([true, false]), pick(Mood.allCases), maybe(Mood.allCases)
    )
    (model.shape, model.words, model.keeper) = (
      pick([.dot, .ring(1)]), [pick(Samples.texts)], maybe(keepers)
    )
    model.visitors = keepers.filter { _ in pick(0...3) == 0 }
    (model.urgency, model.formerUrgency) = (pick(Urgency.allCases), maybe(Urgency.allCases))
    (model.cage, model.formerCage) = (cage(), maybe([cage()]))
  }

  private mutating func cage() -> Cage {
    Cage(
      label: pick(Samples.texts + [#"a"\u0000"#]), width: pick(Samples.doubles),
      floor: maybe(Samples.integers),
      mood: pick(Mood.allCases), door: .init(isOpen: pick([true, false])))
  }

  /// Changes one property, which most queries do not read.
  mutating func touch(_ model: Specimen, keepers: [Keeper]) {
    switch pick(0...4) {
    case 0: model.size = pick(Samples.integers)
    case 1: model.name = pick(Samples.texts)
    case 2: model.keeper = maybe(keepers)
    case 3: model.isTame.toggle()
    default: model.keeper?.rank = maybe(Samples.integers)
    }
  }

  mutating func vary(_ keeper: Keeper, keepers: [Keeper]) {
    (keeper.name, keeper.rank, keeper.boss) = (
      pick(Samples.texts), maybe(Samples.integers), maybe(keepers)
    )
  }
}
