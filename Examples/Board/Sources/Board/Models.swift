import Foundation
import SwiftData
import SwiftDataWritable

@Model
final class Lane: ValidatedModel {
  var name: String
  var rank: Int = 0
  @Relationship(deleteRule: .cascade, inverse: \Card.lane) var cards: [Card] = []

  init(name: String = "") {
    self.name = name
  }

  func validate() throws {
    if name.isBlank { throw Refusal(errorDescription: "A lane needs a name.") }
  }
}

@Model
final class Card: ValidatedModel {
  #Index<Card>([\.rank])

  static let sizes: [Int] = [1, 2, 3, 5, 8]

  var title: String
  var notes: String = ""
  var points: Int
  var isUrgent: Bool = false
  var rank: Int = 0
  var lane: Lane?

  init(title: String = "", points: Int = 1) {
    self.title = title
    self.points = points
  }

  func validate() throws {
    if title.isBlank { throw Refusal(errorDescription: "A card needs a title.") }
  }
}

private struct Refusal: LocalizedError {
  let errorDescription: String?
}

extension String {
  fileprivate var isBlank: Bool { allSatisfy(\.isWhitespace) }
}
