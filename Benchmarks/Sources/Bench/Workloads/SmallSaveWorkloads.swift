import Foundation
import SwiftData

/// Saves of one row, in the processor's time, since the wait for the disk would hide all else.
@MainActor
struct SmallSaveWorkloads {
  let scratch: Scratch
  private let sources: [ReviewRow]

  init(_ scratch: Scratch, rows: Int) {
    (self.scratch, sources) = (scratch, (0..<rows / 100).map { ReviewRow($0) })
  }

  var all: [Workload] {
    [
      Workload(
        name: "Save one new row, in CPU time", target: .ratio(2), subject: insert,
        reference: rawInsert),
      Workload(
        name: "Save one edit, in CPU time", target: .ratio(2), subject: edit, reference: rawEdit),
    ]
  }

  private func eachSave(raisingRatingsBy rise: Int, in url: URL, _ save: (Int) throws -> Void)
    throws -> Double
  {
    func total() throws -> Int { try RawDatabase(url).integer("SELECT total(rating) FROM Review") }
    let before: Int = try total()
    return try timed(on: CLOCK_PROCESS_CPUTIME_ID) {
      try sources.indices.forEach(save)
    } isRight: {
      try total() == before + rise
    } / Double(sources.count)
  }

  private var ratings: Int { sources.reduce(0) { $0 + $1.rating } }

  private func insert() throws -> Double {
    let url: URL = try scratch.empty(Review.self)
    let (context, reviews): (ModelContext, [Review]) = (
      try ModelContext(url, Review.self), sources.map(Review.init)
    )
    return try eachSave(raisingRatingsBy: ratings, in: url) {
      context.insert(reviews[$0])
      try context.save()
    }
  }

  private func rawInsert() throws -> Double {
    try rawSaves(
      "INSERT INTO Review (id, title, author, rating, text, date) VALUES (?, ?, ?, ?, ?, ?)",
      in: scratch.empty(Review.self), raisingRatingsBy: ratings
    ) { $0.bind(sources[$1]) }
  }

  private func edit() throws -> Double {
    let url: URL = try scratch.reviews(sources.count, purpose: "edit")
    let context: ModelContext = try ModelContext(url, Review.self)
    let reviews: [Review] = try context.fetch(FetchDescriptor())
    return try eachSave(raisingRatingsBy: sources.count, in: url) {
      reviews[$0].rating += 1
      try context.save()
    }
  }

  private func rawEdit() throws -> Double {
    try rawSaves(
      "UPDATE Review SET rating = rating + 1 WHERE quire_id = ?",
      in: scratch.reviews(sources.count, purpose: "edit"),
      raisingRatingsBy: sources.count
    ) { $0.bind(1, $1 + 1) }
  }

  private func rawSaves(
    _ sql: String, in url: URL, raisingRatingsBy rise: Int, bind: (RawStatement, Int) -> Void
  )
    throws -> Double
  {
    let database: RawDatabase = try RawDatabase(url)
    let statements: [RawStatement] = try ["BEGIN IMMEDIATE", sql, "COMMIT"].map(database.prepare)
    defer { withExtendedLifetime(database) {} }
    return try eachSave(raisingRatingsBy: rise, in: url) {
      bind(statements[1], $0)
      for statement in statements { try statement.run() }
    }
  }
}
