import SwiftData
import TestSupport

/// One predicate of each form, over random captured values.
struct SamplePredicates {
  typealias Form = Predicate<Specimen>

  let text: String
  let optionalText: String?
  let number: Int
  let optionalNumber: Int?
  let double: Double
  let serial: UInt64
  let price: Decimal
  let date: Date
  let mood: Mood
  let identifier: PersistentIdentifier
  let keeper: PersistentIdentifier?

  init(_ random: inout SeededGenerator, specimens: [Specimen], keepers: [Keeper]) {
    (text, optionalText) = (random.pick(Samples.texts), random.maybe(Samples.texts))
    (number, optionalNumber) = (random.pick(Samples.integers), random.maybe(Samples.integers))
    (double, serial, price) = (
      random.pick(Samples.doubles), random.pick(Samples.serials), random.pick(Samples.prices)
    )
    (date, mood) = (random.pick(Samples.dates), random.pick(Mood.allCases))
    (identifier, keeper) = (random.pick(specimens).id, random.maybe(keepers)?.id)
  }

  /// The forms that SQLite evaluates.
  var inSQL: [Form] { values + optionals + texts + collections + relationships + members }

  /// The forms that are evaluated in memory, as the documentation lists them.
  var inMemory: [Form] {
    let ring = Shape.ring(1)
    return [
      #Predicate { $0.shout == text }, #Predicate { $0.words.contains(text) },
      #Predicate { $0.shape == ring },
      #Predicate { $0.price + price > price },
      #Predicate { $0.size > 0 && $0.words.isEmpty == false },
    ]
  }

  private var values: [Form] {
    let (dot, raw) = (Shape.dot, mood.rawValue)
    var forms: [Form] = [
      #Predicate { _ in true }, #Predicate { $0.isTame }, #Predicate { $0.isTame == false },
    ]
    forms += [
      #Predicate { $0.size == number }, #Predicate { $0.size != number },
      #Predicate { number < $0.size },
    ]
    forms += [
      #Predicate { $0.weight == double }, #Predicate { $0.weight > double },
      #Predicate { $0.weight <= double },
    ]
    forms += [
      #Predicate { $0.weight == $0.weight }, #Predicate { $0.weight * double > 1 },
      #Predicate { $0.born >= date },
    ]
    forms += [
      #Predicate { $0.serial > serial }, #Predicate { $0.price < price },
      #Predicate { $0.price == price },
    ]
    forms += [
      #Predicate { $0.mood == mood }, #Predicate { $0.formerMood != mood },
      #Predicate { $0.shape == dot },
    ]
    forms += [#Predicate { $0.mood.rawValue < raw }, #Predicate { $0.formerMood?.rawValue == raw }]
    forms += [
      #Predicate { $0.size * 2 > number }, #Predicate { $0.size % 3 == -2 },
      #Predicate { -$0.size == number },
    ]
    forms += [
      #Predicate { $0.id == identifier }, #Predicate { $0.persistentModelID != identifier },
    ]
    forms += [#Predicate { $0.isTame ? $0.size > number : $0.name == text }]
    forms += [#Predicate { if text.isEmpty { true } else { $0.name == text } }]
    let half = #Expression<Specimen, Int> { $0.size / 2 }
    return forms + [#Predicate { half.evaluate($0) == number }]
  }

  private var optionals: [Form] {
    var forms: [Form] = [#Predicate { $0.age == nil }, #Predicate { $0.age != number }]
    forms += [
      #Predicate { $0.age == optionalNumber }, #Predicate { $0.nickname == $0.keeper?.name },
    ]
    forms += [
      #Predicate { ($0.age ?? 1) > number }, #Predicate { $0.isFed == false },
      #Predicate { $0.isFed ?? true },
    ]
    forms += [#Predicate { $0.age! > number }, #Predicate { $0.age == nil || $0.age! > number }]
    forms += [#Predicate { if let age = $0.age { age < number } else { false } }]
    forms += [
      #Predicate { $0.age.flatMap { $0 >= number } == true },
      #Predicate { $0.nickname?.isEmpty == false },
    ]
    return forms + [#Predicate { model in optionalText.flatMap { model.name == $0 } ?? true }]
  }

  private var texts: [Form] {
    let same = ComparisonResult.orderedSame
    var forms: [Form] = [
      #Predicate { $0.name == text }, #Predicate { $0.nickname == optionalText },
    ]
    forms += [
      #Predicate { $0.name > text }, #Predicate { ($0.nickname ?? "") <= text },
      #Predicate { $0.name.isEmpty },
    ]
    forms += [#Predicate { $0.name.contains(text) }, #Predicate { $0.name.starts(with: text) }]
    forms += [
      #Predicate { $0.name.localizedStandardContains(text) },
      #Predicate { $0.name.count == number },
    ]
    forms += [#Predicate { $0.nickname?.localizedStandardContains(text) ?? false }]
    forms += [#Predicate { $0.name.caseInsensitiveCompare(text) == same }]
    return forms + [#Predicate { $0.name.localizedCompare(text) != same }]
  }

  private var collections: [Form] {
    let (names, ages, moods, none) = (
      [text, "b"], [optionalNumber, 2], Set([mood, .glad]), [Int]()
    )
    let (weights, identifiers, range) = ([double, 2], [identifier], 0...2)
    var forms: [Form] = [
      #Predicate { names.contains($0.name) }, #Predicate { ages.contains($0.age) },
    ]
    forms += [#Predicate { moods.contains($0.mood) }, #Predicate { none.contains($0.size) }]
    forms += [
      #Predicate { weights.contains($0.weight) }, #Predicate { identifiers.contains($0.id) },
    ]
    forms += [#Predicate { range.contains($0.size) }, #Predicate { (1..<3).contains($0.size) }]
    return forms + [#Predicate { model in names.contains { model.name.starts(with: $0) } }]
  }

  private var members: [Form] {
    let (urgency, raw) = (Urgency.allCases[abs(number) % 4], mood.rawValue)
    var forms: [Form] = [#Predicate { $0.urgency < urgency }, #Predicate { $0.cage.label == text }]
    forms += [
      #Predicate { $0.cage.width >= double }, #Predicate { $0.cage.floor == optionalNumber },
    ]
    forms += [#Predicate { $0.cage.door.isOpen }, #Predicate { $0.cage.mood.rawValue == raw }]
    forms += [
      #Predicate { $0.formerCage?.mood == mood },
      #Predicate { $0.formerCage?.door.isOpen == false },
    ]
    return forms + [#Predicate { $0.cage.label.localizedStandardContains(text) }]
  }

  private var relationships: [Form] {
    var forms: [Form] = [#Predicate { $0.keeper == nil }, #Predicate { $0.keeper?.name == text }]
    forms += [
      #Predicate { $0.keeper?.boss?.rank != optionalNumber },
      #Predicate { $0.keeper?.id == keeper },
    ]
    forms += [
      #Predicate { $0.keeper?.wards.count == 2 }, #Predicate { $0.visitors?.isEmpty == true },
    ]
    forms += [#Predicate { $0.visitors?.contains { $0.name == text } ?? false }]
    forms += [#Predicate { $0.visitors?.allSatisfy { $0.rank != nil } == true }]
    forms += [#Predicate { model in model.keeper?.wards.contains { $0.size > model.size } == true }]
    forms += [
      #Predicate {
        if let keeper = $0.keeper {
          keeper.wards.filter { $0.isTame }.count + 1 > number
        } else {
          false
        }
      }
    ]
    return forms + [#Predicate { $0.keeper!.name != text }]
  }
}
