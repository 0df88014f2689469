import Foundation
import Quire
import SwiftData

/// The room that the history takes.
@MainActor
struct HistoryWorkloads {
  private static let fileSize: String =
    "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"

  let scratch: Scratch
  let rows: Int

  init(_ scratch: Scratch, rows: Int) { (self.scratch, self.rows) = (scratch, rows) }

  var all: [Workload] {
    [
      growth("insert") { _ in },
      growth("change one of three properties at random") { reviews in
        for review in reviews {
          switch review.id.uuid.0 % 3 {
          case 0: review.rating += 1
          case 1: review.author = "Anonymous"
          default: review.date += 1
          }
        }
      },
      Workload(
        name: "History: size of the file for each save of one row", target: .none, unit: .bytes,
        subject: { try sizeForEachSave(keepsHistory: true) },
        reference: { try sizeForEachSave(keepsHistory: false) }),
      Workload(
        name: "History: peak memory of a search, \(rows / 5) transactions against \(rows / 50)",
        target: .ratio(1.5), unit: .bytes, isLarge: true, subject: { try peak(rows / 5) },
        reference: { try peak(rows / 50) }),
    ]
  }

  /// The file with the last save's record, against the file without.
  private func growth(_ name: String, edit: @escaping ([Review]) -> Void) -> Workload {
    func database() throws -> RawDatabase {
      try RawDatabase(
        scratch.filled("history-\(name)", Review.self) { context in
          let reviews: [Review] = (0..<rows).map { Review(ReviewRow($0)) }
          reviews.forEach(context.insert)
          try context.save()
          edit(reviews)
        })
    }
    let record: String = "SELECT length(keys) FROM quire_changes ORDER BY sequence DESC LIMIT 1"
    return Workload(name: "History: size of the file, \(name)", target: .ratio(1.02), unit: .bytes)
    {
      try Double(database().integer(Self.fileSize))
    } reference: {
      try Double(database().integer(Self.fileSize) - database().integer(record))
    }
  }

  private func sizeForEachSave(keepsHistory: Bool) throws -> Double {
    let saves: Int = rows / 50
    let url: URL = try scratch.filled("small-\(keepsHistory)", Review.self) { context in
      if !keepsHistory { try context.container.setHistoryLimit(1) }
      for number in 0..<saves {
        context.insert(Review(ReviewRow(number)))
        try context.save()
      }
    }
    return try Double(RawDatabase(url).integer(Self.fileSize)) / Double(saves)
  }

  private func peak(_ saves: Int) throws -> Double {
    let url: URL = try scratch.filled("saves-\(saves)", Review.self) { context in
      for number in 0..<saves {
        for _ in 0..<10 { context.insert(Review(ReviewRow(number))) }
        try context.save()
      }
    }
    return try MemoryWorkloads.peak(of: "--search-history", on: url, count: 0)
  }

  /// Tests every change, and finds none.
  static func search(_ url: URL) throws -> Int {
    let descriptor: HistoryDescriptor<DefaultHistoryTransaction> = HistoryDescriptor(
      predicate: #Predicate {
        $0.changes.contains { $0.changedPersistentIdentifier.entityName != "Review" }
      })
    return try ModelContext(url, Review.self).fetchHistory(descriptor).count
  }
}
