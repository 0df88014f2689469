import Foundation
import Quire
import TestSupport

/// A workload whose whole state follows from the number of steps taken, so that any save that is
/// lost or half done shows.
package enum Ledger {
  @Model package final class Book {
    @Attribute(.unique) package var name = ""
    package var steps = 0
    @Relationship(deleteRule: .cascade, inverse: \Entry.book) package var entries: [Entry] = []

    package init(name: String) { self.name = name }
  }

  @Model package final class Entry {
    package var number = 0
    package var scan = Data()
    package var book: Book?
    package var previous: Entry?
    @Relationship(deleteRule: .cascade, inverse: \Stamp.entries) package var stamps: [Stamp] = []

    package init(number: Int) {
      self.number = number
      scan = Ledger.scan(of: number)
    }
  }

  @Model package final class Stamp {
    package var text = ""
    package var entries: [Entry] = []

    package init(text: String) { self.text = text }
  }

  /// How many entries a book keeps.
  private static let window = 8

  package static var schema: Schema { Schema([Book.self]) }

  private static func scan(of number: Int) -> Data {
    Data(repeating: UInt8(truncatingIfNeeded: number), count: 1 + number * 7919 % 40_000)
  }

  private static func stamps(of number: Int) -> [String] {
    (0...number % 3).map { "\(number).\($0)" }
  }

  /// Inserts, edits, links and deletes, without saving. Returns the step's number.
  @discardableResult
  package static func step(in context: ModelContext) throws -> Int {
    let book = try context.all(Book.self).first ?? Book(name: "ledger")
    context.insert(book)
    book.steps += 1
    let entry = Entry(number: book.steps)
    entry.previous = book.entries.last
    book.entries.append(entry)
    entry.stamps = stamps(of: entry.number).map { Stamp(text: $0) }
    if book.entries.count > window { context.delete(book.entries[0]) }
    return book.steps
  }

  /// The number of steps saved. It throws unless the store holds exactly what they leave.
  package static func audit(_ container: ModelContainer) throws -> Int {
    let context = container.manualContext()
    let books = try context.all(Book.self)
    let steps = books.first?.steps ?? 0
    let entries = books.first?.entries ?? []
    let numbers = Array((0...steps).dropFirst().suffix(window))
    try demand(books.count == min(steps, 1), "\(books.count) books")
    try demand(entries.map(\.number) == numbers, "entries \(entries.map(\.number)) at \(steps)")
    try demand(context.all(Entry.self).count == numbers.count, "stray entries")
    try demand(context.all(Stamp.self).count == numbers.flatMap(stamps).count, "stray stamps")
    for (entry, previous) in zip(entries, [nil] + entries) {
      try demand(
        entry.scan == scan(of: entry.number) && entry.book === books[0]
          && entry.previous === previous && entry.stamps.map(\.text) == stamps(of: entry.number)
          && entry.stamps.allSatisfy { $0.entries == [entry] }, "entry \(entry.number) is wrong")
    }
    return steps
  }
}

package struct WorkloadFailure: Error, CustomStringConvertible {
  package let description: String
}

func demand(_ condition: Bool, _ failure: @autoclosure () -> String) throws {
  guard condition else { throw WorkloadFailure(description: failure()) }
}
