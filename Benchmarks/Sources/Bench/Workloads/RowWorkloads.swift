import Foundation
import SwiftData

/// Fetching, inserting and changing every row.
@MainActor
struct RowWorkloads {
  let scratch: Scratch
  let rows: Int

  init(_ scratch: Scratch, rows: Int) { (self.scratch, self.rows) = (scratch, rows) }

  var all: [Workload] { scalable + [insertingAlone] }

  private var scalable: [Workload] {
    [
      Workload(name: "Fetch all", target: .ratio(1.3), subject: fetch, reference: rawFetch),
      Workload(
        name: "Fetch all and read every property", target: .ratio(1.5), subject: read,
        reference: rawRead),
      Workload(
        name: "Create, insert and save", target: .ratio(2),
        subject: { try insert(timingCreation: true) },
        reference: { try rawInsert(timingCreation: true) }),
      Workload(
        name: "Change one property of every model and save", target: .ratio(2), subject: update,
        reference: rawUpdate),
    ]
  }

  /// `UUID()` opens `/dev/urandom`, which takes both sides longer than the row does.
  var insertingAlone: Workload {
    Workload(
      name: "Insert and save, created beforehand", target: .none,
      subject: { try insert(timingCreation: false) },
      reference: { try rawInsert(timingCreation: false) })
  }

  /// The cost of a row among ten times as many.
  var growth: [Workload] {
    zip(scalable, RowWorkloads(scratch, rows: rows * 10).scalable).map { small, large in
      Workload(
        name: "Growth, for each row: " + small.name.lowercased(), target: .ratio(1.3),
        isLarge: true,
        subject: { try large.subject() / Double(rows * 10) },
        reference: { try small.subject() / Double(rows) })
    }
  }

  private func fetch() throws -> Double {
    let context: ModelContext = try ModelContext(scratch.reviews(rows), Review.self)
    return try timed {
      try context.fetch(FetchDescriptor<Review>())
    } isRight: {
      $0.count == rows
    }
  }

  private func rawFetch() throws -> Double {
    let database: RawDatabase = try RawDatabase(scratch.reviews(rows))
    return try timed {
      try database.selectReviews().reviews()
    } isRight: {
      $0.count == rows
    }
  }

  private func read() throws -> Double {
    let context: ModelContext = try ModelContext(scratch.reviews(rows), Review.self)
    return try timed {
      let reviews: [Review] = try context.fetch(FetchDescriptor())
      var digest: Int = 0
      for review in reviews { digest += review.digest }
      return (reviews, digest)
    } isRight: {
      try $0.1 == RawDatabase(scratch.reviews(rows)).withReviews { $0.reduce(0) { $0 + $1.digest } }
    }
  }

  private func rawRead() throws -> Double {
    let database: RawDatabase = try RawDatabase(scratch.reviews(rows))
    return try timed {
      let reviews: [ReviewRow] = try database.selectReviews().reviews()
      var digest: Int = 0
      for index in reviews.indices { digest += reviews[index].digest }
      return (reviews, digest)
    } isRight: {
      $0.0.count == rows && $0.1 > rows * 100
    }
  }

  /// The text is made beforehand, so that both sides are timed on their own work alone.
  private var sources: [ReviewRow] { scratch.sources(rows) }

  private func insert(timingCreation: Bool) throws -> Double {
    let (url, sources): (URL, [ReviewRow]) = (try scratch.empty(Review.self), sources)
    let context: ModelContext = try ModelContext(url, Review.self)
    let made: [Review]? = timingCreation ? nil : sources.map(Review.init)
    return try timed {
      let reviews: [Review] = made ?? sources.map(Review.init)
      for review in reviews { context.insert(review) }
      try context.save()
      return reviews
    } isRight: { _ in
      try RawDatabase(url).integer("SELECT count(DISTINCT id) FROM Review") == rows
    }
  }

  private func rawInsert(timingCreation: Bool) throws -> Double {
    let (url, sources): (URL, [ReviewRow]) = (try scratch.empty(Review.self), sources)
    let database: RawDatabase = try RawDatabase(url)
    return try timed {
      let reviews: [ReviewRow] =
        !timingCreation
        ? sources
        : sources.map {
          ReviewRow(
            title: $0.title, author: $0.author, rating: $0.rating, text: $0.text, date: $0.date)
        }
      try database.execute("BEGIN IMMEDIATE")
      let statement: RawStatement = try database.prepare(
        "INSERT INTO Review (id, title, author, rating, text, date) VALUES (?, ?, ?, ?, ?, ?)")
      for review in reviews {
        statement.bind(review)
        try statement.run()
      }
      try database.execute("COMMIT")
      return reviews
    } isRight: { _ in
      try database.integer("SELECT count(DISTINCT id) FROM Review") == rows
    }
  }

  /// Times an update that must raise the sum of the ratings by one for each row.
  private func timedUpdate(_ prepare: (URL) throws -> () throws -> Void) throws -> Double {
    let url: URL = try scratch.reviews(rows, purpose: "update")
    func total() throws -> Int { try RawDatabase(url).integer("SELECT sum(rating) FROM Review") }
    let before: Int = try total()
    return try timed(prepare(url)) { try total() == before + rows }
  }

  private func update() throws -> Double {
    try timedUpdate { url in
      let context: ModelContext = try ModelContext(url, Review.self)
      let reviews: [Review] = try context.fetch(FetchDescriptor())
      return {
        for review in reviews { review.rating += 1 }
        try context.save()
      }
    }
  }

  private func rawUpdate() throws -> Double {
    try timedUpdate { url in
      let database: RawDatabase = try RawDatabase(url)
      var reviews: [ReviewRow] = try database.selectReviews().reviews()
      return {
        for index in reviews.indices { reviews[index].rating += 1 }
        try database.execute("BEGIN IMMEDIATE")
        let statement: RawStatement = try database.prepare(
          "UPDATE Review SET rating = ? WHERE quire_id = ?")
        for index in reviews.indices {
          statement.bind(1, reviews[index].rating)
          statement.bind(2, Int(reviews[index].key))
          try statement.run()
        }
        try database.execute("COMMIT")
      }
    }
  }
}

extension RawDatabase {
  func withReviews<Result>(_ body: ([ReviewRow]) -> Result) throws -> Result {
    try withExtendedLifetime(self) { body(try selectReviews().reviews()) }
  }
}
