import Quire
import QuireTesting
import SwiftDataWritable
import SwiftUI
import Synchronization

private struct ReviewList: View {
  @Query(sort: \Review.date) private var reviews: [Review]

  var body: some View {
    List(reviews) { Text($0.title) }
  }
}

/// Adds rows in either of two ways. Its query is short, so that the writing is what is measured.
private struct Appender: View {
  @Environment(\.modelContext) private var context: ModelContext
  @Writable(autosave: true) @Query(filter: #Predicate<Review> { $0.rating > 5 }) private
    var reviews: [Review]
  let sources: [ReviewRow]

  var body: some View {
    Button("Companion") { for row in sources { $reviews.append(Review(row)) } }
    Button("Context") {
      for row in sources {
        context.insert(Review(row))
        try? context.save()
      }
    }
  }
}

/// The write side and live queries, on a screen.
@MainActor
struct ViewWorkloads {
  let scratch: Scratch
  let rows: Int

  init(_ scratch: Scratch, rows: Int) { (self.scratch, self.rows) = (scratch, rows) }

  var all: [Workload] {
    [
      Workload(
        name: "`$items.append` with autosave, against the context", target: .ratio(1.1),
        subject: { try append(by: "Companion") }, reference: { try append(by: "Context") }),
      Workload(
        name: "Redraw after one edit of the sort key, against the first load", target: .ratio(0.05),
        subject: redraw,
        reference: firstLoad),
    ] + OrderingWorkloads(scratch: scratch, rows: rows).all
  }

  private func append(by button: String) throws -> Double {
    let context: ModelContext = try ModelContext(scratch.empty(Review.self), Review.self)
    let sources: [ReviewRow] = (0..<rows / 100).map { ReviewRow($0) }
    let screen: TestScreen = TestScreen(Appender(sources: sources).modelContext(context))
    _ = screen.texts
    return try timed {
      try screen.tap(button)
    } isRight: {
      try !context.hasChanges && context.fetchCount(FetchDescriptor<Review>()) == sources.count
    } / Double(sources.count)
  }

  private func firstLoad() throws -> Double {
    let context: ModelContext = try ModelContext(scratch.reviews(rows), Review.self)
    return try timed {
      let screen: TestScreen = TestScreen(ReviewList().modelContext(context))
      return (screen, screen.texts)
    } isRight: {
      $0.1.count >= 50
    }
  }

  private func redraw() throws -> Double {
    let schema: Schema = Schema([Review.self, Parent.self])
    let url: URL = try scratch.reviews(rows, purpose: "live")
    let context: ModelContext = ModelContext(
      try ModelContainer(for: schema, configurations: ModelConfiguration(url: url)))
    context.autosaveEnabled = false
    let screen: TestScreen = TestScreen(ReviewList().modelContext(context))
    _ = screen.texts

    let reads: Atomic<Int> = Atomic(0)
    context.container.log = {
      if $0.description.contains("\"Review\"") { reads.add(1, ordering: .relaxed) }
    }
    context.insert(Parent(name: "Unrelated"))
    try context.save()
    _ = screen.texts
    try require(reads.load(ordering: .relaxed) == 0)

    let review: Review = try context.fetch(FetchDescriptor<Review>())[rows / 2]
    return try timed {
      review.date = .distantPast
      return screen.texts
    } isRight: {
      $0.first == review.title
    }
  }
}
