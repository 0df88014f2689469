import SwiftData

@Model final class Note {
  var text: String
  var rank: Int
  var detail: String?

  init(_ text: String, rank: Int = 0) {
    self.text = text
    self.rank = rank
  }
}

/// One-to-many with a cascade, to `Crate`.
@Model final class Ship {
  var name: String
  @Relationship(deleteRule: .cascade, inverse: \Crate.ship) var crates: [Crate] = []
  var captain: Captain?

  init(_ name: String, crates: [Crate] = []) {
    self.name = name
    self.crates = crates
  }
}

/// Many-to-many, to `Stamp`.
@Model final class Crate {
  var label: String
  var weight: Int
  var ship: Ship?
  @Relationship(inverse: \Stamp.crates) var stamps: [Stamp] = []

  init(_ label: String, weight: Int = 0, ship: Ship? = nil) {
    self.label = label
    self.weight = weight
    self.ship = ship
  }
}

@Model final class Stamp {
  var word: String
  var crates: [Crate]?

  init(_ word: String) { self.word = word }
}

/// One-to-one, inferred, to `Ship`; and one-sided links of both kinds.
@Model final class Captain {
  var name: String
  var ship: Ship?
  var favourite: Stamp?
  var collection: [Stamp] = []

  init(_ name: String) { self.name = name }
}

@Model final class Account {
  @Attribute(.unique) var handle: String
  var score: Int
  var motto: String?
  @Relationship(inverse: \Post.account) var posts: [Post] = []

  init(_ handle: String, score: Int = 0, motto: String? = nil) {
    self.handle = handle
    self.score = score
    self.motto = motto
  }
}

@Model final class Post {
  var title: String
  var account: Account?
  var mention: Note?

  init(_ title: String) { self.title = title }
}

struct Boom: Error {}
