import Foundation
import RawSQLite
import SwiftData

/// What loaded models weigh.
@MainActor
struct MemoryWorkloads {
  let scratch: Scratch
  let rows: Int

  init(_ scratch: Scratch, rows: Int) { (self.scratch, self.rows) = (scratch, rows) }

  var all: [Workload] {
    [
      Workload(
        name: "Memory for each loaded model, against a struct", target: .excess(128), unit: .bytes
      ) {
        let context: ModelContext = try ModelContext(scratch.reviews(rows), Review.self)
        return try heapForEachRow { try context.fetch(FetchDescriptor<Review>()) }
      } reference: {
        let database: RawDatabase = try RawDatabase(scratch.reviews(rows))
        return try heapForEachRow { try database.selectReviews().reviews() }
      },
      Workload(
        name: "Peak memory of `enumerate`: \(rows * 10) against \(rows)", target: .ratio(1.5),
        unit: .bytes, isLarge: true,
        subject: { try peak(rows * 10) }, reference: { try peak(rows) }),
    ]
  }

  /// Leaves out SQLite's own cache, and the array's spare room.
  private func heapForEachRow<Row>(_ load: () throws -> [Row]) throws -> Double {
    let before: Int = heap_bytes_in_use()
    let loaded: [Row] = try load().map { $0 }
    let after: Int = heap_bytes_in_use()
    try require(loaded.count == rows)
    return withExtendedLifetime(loaded) { Double(after - before) / Double(rows) }
  }

  private func peak(_ count: Int) throws -> Double {
    try Self.peak(of: "--enumerate", on: scratch.reviews(count), count: count)
  }

  /// Runs a task on a store in a process of its own, since a peak never comes down.
  static func peak(of task: String, on url: URL, count: Int) throws -> Double {
    let (process, output): (Process, Pipe) = (Process(), Pipe())
    process.executableURL = URL(filePath: "/proc/self/exe").resolvingSymlinksInPath()
    process.arguments = [task, url.path]
    process.standardOutput = output
    try process.run()
    let text: String = String(
      decoding: try output.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self)
    process.waitUntilExit()
    let numbers: [Int] = text.split(whereSeparator: \.isWhitespace).compactMap { Int($0) }
    try require(numbers.count == 2 && numbers[0] == count)
    return Double(numbers[1] * 1024)
  }

  static func enumerate(_ url: URL) throws -> Int {
    var count: Int = 0
    try ModelContext(url, Review.self).enumerate(FetchDescriptor<Review>()) {
      review in
      if !review.title.isEmpty { count += 1 }
    }
    return count
  }

  static func printPeak(after count: Int) throws {
    let status: String = try String(contentsOfFile: "/proc/self/status", encoding: .utf8)
    print(count, status.split(separator: "\n").first { $0.hasPrefix("VmHWM") } ?? "")
  }
}
