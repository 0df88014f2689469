import Foundation
import SwiftData

/// Filtering, looking up and sorting.
@MainActor
struct QueryWorkloads {
  let scratch: Scratch
  let rows: Int

  init(_ scratch: Scratch, rows: Int) { (self.scratch, self.rows) = (scratch, rows) }

  var all: [Workload] {
    [
      Workload(
        name: "Indexed filter, sort by date, limit 50", target: .ratio(1.5), subject: page,
        reference: rawPage),
      Workload(
        name: "Count by an indexed filter", target: .ratio(1.5), subject: count, reference: rawCount
      ),
      Workload(
        name: "Find one by unique key", target: .ratio(2), subject: find, reference: rawFind),
      sorting(
        "Sort by title, Finder-style, against byte order", accented: false, target: .ratio(3)),
      sorting("The same, one title in ten accented", accented: true, target: .none),
      searching("`localizedStandardContains`, against `LIKE`", accented: false, target: .ratio(2)),
      searching("The same search, one title in ten accented", accented: true, target: .none),
      Workload(
        name: "Find or insert, unsaved: \(rows / 5) against \(rows / 50)", target: .ratio(15),
        subject: { try findOrInsert(rows / 5) }, reference: { try findOrInsert(rows / 50) }),
    ]
  }

  private func keyed() throws -> URL {
    try scratch.filled("keyed", KeyedReview.self) { context in
      for number in 0..<rows { context.insert(KeyedReview(ReviewRow(number))) }
    }
  }

  /// The seconds for one of several queries, each for another rating.
  private func eachRating<Result>(_ query: (Int) throws -> Result, isRight: (Result) -> Bool) throws
    -> Double
  {
    try timed {
      try (0..<20).map { try query($0 % 5) }
    } isRight: {
      $0.allSatisfy(isRight)
    } / 20
  }

  private func page() throws -> Double {
    let context: ModelContext = try ModelContext(keyed(), KeyedReview.self)
    return try eachRating { rating in
      var descriptor: FetchDescriptor<KeyedReview> = FetchDescriptor(
        predicate: #Predicate { $0.rating == rating }, sortBy: [SortDescriptor(\.date)])
      descriptor.fetchLimit = 50
      return try context.fetch(descriptor).map(\.date)
    } isRight: {
      $0.count == 50 && $0 == $0.sorted()
    }
  }

  private func rawPage() throws -> Double {
    let database: RawDatabase = try RawDatabase(keyed())
    let statement: RawStatement = try database.selectReviews(
      from: "KeyedReview", "WHERE rating = ? ORDER BY date LIMIT 50")
    defer { withExtendedLifetime(database) {} }
    return try eachRating { rating in
      statement.bind(1, rating)
      return statement.reviews().map(\.date)
    } isRight: {
      $0.count == 50 && $0 == $0.sorted()
    }
  }

  private func count() throws -> Double {
    let context: ModelContext = try ModelContext(keyed(), KeyedReview.self)
    return try eachRating { rating in
      try context.fetchCount(
        FetchDescriptor<KeyedReview>(predicate: #Predicate { $0.rating == rating }))
    } isRight: {
      abs($0 - rows / 5) <= 1
    }
  }

  private func rawCount() throws -> Double {
    let database: RawDatabase = try RawDatabase(keyed())
    let statement: RawStatement = try database.prepare(
      "SELECT count(*) FROM KeyedReview WHERE rating = ?")
    defer { withExtendedLifetime(database) {} }
    return try eachRating { rating in
      statement.bind(1, rating)
      return statement.rows { $0.integer(0) }[0]
    } isRight: {
      abs($0 - rows / 5) <= 1
    }
  }

  /// The seconds for one of many look-ups, each of another row.
  private func eachKey(_ find: (UUID) throws -> UUID?) throws -> Double {
    let database: RawDatabase = try RawDatabase(keyed())
    let keys: [UUID] = try database.selectReviews(from: "KeyedReview", "ORDER BY date LIMIT 10000")
      .reviews().map(\.id)
    defer { withExtendedLifetime(database) {} }
    return try timed {
      try keys.map(find)
    } isRight: {
      $0 == keys
    } / Double(keys.count)
  }

  private func find() throws -> Double {
    let context: ModelContext = try ModelContext(keyed(), KeyedReview.self)
    return try eachKey { id in
      try context.fetch(FetchDescriptor<KeyedReview>(predicate: #Predicate { $0.id == id })).first?
        .id
    }
  }

  private func rawFind() throws -> Double {
    let database: RawDatabase = try RawDatabase(keyed())
    let statement: RawStatement = try database.selectReviews(from: "KeyedReview", "WHERE id = ?")
    defer { withExtendedLifetime(database) {} }
    return try eachKey { id in
      statement.bind(1, id)
      return statement.reviews().first?.id
    }
  }

  private func sorting(_ name: String, accented: Bool, target: Workload.Target) -> Workload {
    Workload(name: name, target: target) {
      let context: ModelContext = try ModelContext(
        scratch.reviews(rows, accented: accented), Review.self)
      return try timed {
        try context.fetch(FetchDescriptor<Review>(sortBy: [SortDescriptor(\.title)]))
      } isRight: { reviews in
        reviews.count == rows
          && zip(reviews, reviews.dropFirst()).allSatisfy {
            $0.title.localizedStandardCompare($1.title) != .orderedDescending
          }
      }
    } reference: {
      let database: RawDatabase = try RawDatabase(scratch.reviews(rows, accented: accented))
      return try timed {
        try database.selectReviews("ORDER BY title").reviews()
      } isRight: {
        $0.count == rows && zip($0, $0.dropFirst()).allSatisfy { $0.title <= $1.title }
      }
    }
  }

  private func searching(_ name: String, accented: Bool, target: Workload.Target) -> Workload {
    func isRight(_ titles: [String]) -> Bool {
      titles
        == (0..<rows).map { ReviewRow.title($0, accented: accented) }.filter {
          $0.contains("me 79")
        }
    }
    return Workload(name: name, target: target) {
      let context: ModelContext = try ModelContext(
        scratch.reviews(rows, accented: accented), Review.self)
      return try timed {
        try context.fetch(
          FetchDescriptor<Review>(
            predicate: #Predicate { $0.title.localizedStandardContains("ME 79") }))
      } isRight: {
        isRight($0.map(\.title))
      }
    } reference: {
      let database: RawDatabase = try RawDatabase(scratch.reviews(rows, accented: accented))
      return try timed {
        try database.selectReviews("WHERE title LIKE '%ME 79%'").reviews()
      } isRight: {
        isRight($0.map(\.title))
      }
    }
  }

  /// Every key comes up twice.
  private func findOrInsert(_ count: Int) throws -> Double {
    let context: ModelContext = try ModelContext(scratch.empty(KeyedReview.self), KeyedReview.self)
    let sources: [ReviewRow] = (0..<count / 2).map { ReviewRow($0) }
    return try timed {
      for row in sources + sources {
        let id: UUID = row.id
        if try context.fetch(FetchDescriptor<KeyedReview>(predicate: #Predicate { $0.id == id }))
          .isEmpty
        {
          context.insert(KeyedReview(row))
        }
      }
      let inserted: Int = context.insertedModelsArray.count
      try context.save()
      return inserted
    } isRight: {
      try $0 == count / 2 && context.fetchCount(FetchDescriptor<KeyedReview>()) == count / 2
    }
  }
}
