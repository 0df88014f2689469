import QuireTesting
import QuireUI
import SwiftData
import SwiftUI
import Synchronization
import Testing

@Model private final class Chore {
  var title = ""
  var minutes: Int
  var isDone = false
  var room: Room?

  init(_ minutes: Int, in room: Room? = nil) { (self.minutes, self.room) = (minutes, room) }
}

@Model private final class Room {
  var name: String
  @Relationship(inverse: \Chore.room) var chores: [Chore] = []

  init(_ name: String) { self.name = name }
}

private struct Totals: View {
  @LiveSummary(of: \Chore.minutes) private var open
  @LiveSummary(of: \Chore.minutes, groupedBy: \Chore.room) private var rooms

  init(isDone: Bool) {
    _open = LiveSummary(of: \.minutes, where: #Predicate { $0.isDone == isDone })
  }

  var body: some View {
    Text(_open.fetchError == nil ? "\(open.count): \(open.sum)" : "overflow")
    Text(rooms.map { "\($0?.name ?? "none") \($1.sum)" }.sorted().joined(separator: ", "))
  }
}

@MainActor @Suite struct LiveSummaryTests {
  private final class Statements: Sendable {
    let all = Mutex<[String]>([])

    /// Those since the last call that summarize, and whether any has loaded a chore.
    func take() -> (summaries: Int, loads: Bool) {
      let taken = all.withLock { exchange(&$0, with: []) }
      return (
        taken.count { $0.contains("totals") },
        taken.contains { $0.hasPrefix("SELECT") && $0.contains("title") }
      )
    }
  }

  private let container: ModelContainer
  private let context: ModelContext
  private let statements = Statements()

  init() throws {
    container = try ModelContainer(
      for: Chore.self, configurations: ModelConfiguration(isStoredInMemoryOnly: true))
    let writer = ModelContext(container)
    for chore in [Chore(5, in: Room("hall")), Chore(20), Chore(30)] { writer.insert(chore) }
    try writer.save()
    context = container.mainContext
    context.autosaveEnabled = false
    container.log = { [statements] entry in statements.all.withLock { $0.append(entry.description) }
    }
  }

  @Test func itFollowsEveryKindOfChange() throws {
    let screen = TestScreen(Totals(isDone: false).modelContainer(container))
    #expect(screen.texts == ["3: 55", "hall 5, none 50"])
    let room = try context.fetch(FetchDescriptor<Room>())[0]
    let chore = Chore(1, in: room)
    #expect(screen.texts == ["4: 56", "hall 6, none 50"])
    chore.isDone = true
    #expect(screen.texts == ["3: 55", "hall 6, none 50"])
    context.rollback()
    try context.update(model: Chore.self, add: 1, to: \.minutes)
    #expect(screen.texts == ["3: 58", "hall 6, none 52"])
    try context.delete(model: Room.self)
    #expect(screen.texts == ["3: 58", "none 58"])
    #expect(!statements.take().loads)

    let other = ModelContext(container)
    try other.delete(model: Chore.self, where: #Predicate { $0.minutes > 30 })
    #expect(screen.texts == ["2: 27", "none 27"])
    container.onLoadFailure = { _ in }
    context.insert(Chore(.max))
    #expect(screen.texts == ["overflow", "none 27"])
  }

  @Test func itRunsAgainOnlyForWhatCouldAffectIt() throws {
    let flags = Box((isDone: false, redraws: 0))
    let screen = TestScreen(Inline { Totals(isDone: flags.value.isDone) }.modelContainer(container))
    let (chore, other) = (try context.fetch(FetchDescriptor<Chore>())[0], ModelContext(container))
    #expect(screen.texts.count == 2 && statements.take().summaries == 2)

    (chore.title, chore.room!.name) = ("Sweep", "porch")
    context.insert(Room("attic"))
    try context.save()
    try other.update(model: Chore.self, set: \.title, to: "Dust")
    flags.value.redraws += 1
    #expect(screen.texts == ["3: 55", "none 50, porch 5"] && chore.title == "Dust")
    #expect(statements.take().summaries == 0)

    flags.value.isDone = true
    #expect(screen.texts[0] == "0: 0" && statements.take().summaries == 1)
    chore.minutes = 6
    #expect(screen.texts == ["0: 0", "none 50, porch 6"] && statements.take().summaries == 1)
  }
}
