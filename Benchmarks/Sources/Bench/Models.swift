import Foundation
import SwiftData

/// What the baseline builds, and what both sides fill their stores from.
struct ReviewRow {
  static let text: String =
    String(repeating: "A fair book, and a long one. ", count: 3) + "Read it twice."
  private static let words: [String] = [
    "Amber", "birch", "Cedar", "delta", "Ember", "fjord", "Grove",
  ]

  var key: Int64 = 0
  var id: UUID = UUID()
  var title: String
  var author: String
  var rating: Int
  var text: String
  var date: Date
}

extension ReviewRow {
  init(_ number: Int, accented: Bool = false) {
    self.init(
      title: Self.title(number, accented: accented), author: Self.author(number),
      rating: number % 5,
      text: Self.text, date: Date(timeIntervalSinceReferenceDate: Double(Self.scramble(number))))
  }

  private static func scramble(_ number: Int) -> Int { number * 7919 % 1_000_003 }

  static func title(_ number: Int, accented: Bool) -> String {
    let scrambled: Int = scramble(number)
    let first: String = accented && number % 10 == 0 ? "Étude" : words[scrambled % 7]
    return first + " " + words[scrambled / 7 % 7] + ", volume " + String(scrambled)
  }

  static func author(_ number: Int) -> String { "Author " + String(number % 100) }

  /// Depends on every property.
  var digest: Int { Bench.digest(id, title, author, rating, text, date) }
}

extension Bench {
  nonisolated static func digest(
    _ id: UUID, _ title: String, _ author: String, _ rating: Int, _ text: String, _ date: Date
  ) -> Int {
    Int(id.uuid.0) + title.utf8.count + author.utf8.count + rating + text.utf8.count
      + Int(date.timeIntervalSinceReferenceDate)
  }
}

@Model final class Review {
  var id: UUID = UUID()
  var title: String
  var author: String
  var rating: Int
  var text: String
  var date: Date

  init(title: String, author: String, rating: Int, text: String, date: Date) {
    self.title = title
    self.author = author
    self.rating = rating
    self.text = text
    self.date = date
  }

  convenience init(_ row: ReviewRow) {
    self.init(
      title: row.title, author: row.author, rating: row.rating, text: row.text, date: row.date)
  }

  var digest: Int { Bench.digest(id, title, author, rating, text, date) }
}

/// `Review` with a unique key and an index.
@Model final class KeyedReview {
  #Index<KeyedReview>([\.rating])
  @Attribute(.unique) var id: UUID = UUID()
  var title: String
  var author: String
  var rating: Int
  var text: String
  var date: Date

  init(_ row: ReviewRow) {
    (id, title, author, rating, text, date) = (
      row.id, row.title, row.author, row.rating, row.text, row.date
    )
  }
}

@Model final class Purchase {
  var note: String = ReviewRow.text
  var units: Int
  var price: Double
  var shop: String
  var isPaid: Bool = false

  init(_ number: Int) {
    (units, price, shop) = (number % 5, Double(number % 8) / 4, ReviewRow.author(number))
  }
}

@Model final class Parent {
  var name: String
  @Relationship(deleteRule: .cascade, inverse: \Child.parent) var children: [Child] = []

  init(name: String) { self.name = name }
}

@Model final class Child {
  var name: String
  var number: Int
  var parent: Parent?

  init(_ number: Int) {
    name = "Child " + String(number)
    self.number = number
  }
}
