#if os(Linux)
  import Quire
  import QuireTesting
  import SwiftData
  import SwiftUI
  import Testing

  @testable import Board

  @MainActor final class BoardTests {
    private let folder = URL.temporaryDirectory.appending(path: UUID().uuidString)
    private var screen: TestScreen!

    init() throws {
      try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
      screen = try launch()
      try screen.tap("A Few Cards")
    }

    isolated deinit { try? FileManager.default.removeItem(at: folder) }

    private func launch() throws -> TestScreen {
      let container = try ModelContainer(
        for: Lane.self, configurations: ModelConfiguration(url: folder.appending(path: "store")))
      container.onLoadFailure = { Issue.record($0) }
      container.mainContext.undoManager = UndoManager()
      return TestScreen(BoardView().modelContainer(container))
    }

    /// The first word of each card.
    private func cards(_ lane: String, on other: TestScreen? = nil) throws -> [Substring] {
      try (other ?? screen).within(lane).texts.dropFirst(4).filter { Int($0) == nil }.map {
        $0.prefix { $0 != " " }
      }
    }

    private func totals(_ lane: String) throws -> String { try screen.within(lane).texts[1] }

    @Test func aCardIsDraggedWithinAndBetweenLanes() throws {
      try screen.drag("Net the berries", onto: "Order the seeds")
      try screen.drag("Dig the pond", onto: "Prune the pear tree")
      try screen.drag("Turn the compost", onto: "Done")
      let restarted = try launch()
      #expect(try cards("To Do", on: restarted) == ["Net", "Order", "Dig", "Prune"])
      #expect(try cards("Done", on: restarted) == ["Mend", "Sharpen", "Sow", "Turn"])
      #expect(try totals("Doing") == "1 card, 3 points")

      try screen.press("z", modifiers: .command)
      #expect(try cards("Doing") == ["Turn", "Paint"])
    }

    @Test func aSelectionGoesToAnEmptyLane() throws {
      try screen.tap("Add Lane")
      try screen.type("Later", into: "Name")
      try screen.submit("Name")
      try screen.within("Done").selectRows([0, 2])
      try screen.drag("Sow the beans", onto: "Later")
      #expect(try cards("Later") == ["Mend", "Sow"] && cards("Done") == ["Sharpen"])
    }

    @Test func aCardWithoutATitleIsRefused() throws {
      try screen.within("Doing").openRow(1)
      try screen.type(" ", into: "Title")
      try screen.tap("Save")
      #expect(screen.texts.contains("A card needs a title."))
      #expect(try cards("Doing", on: launch()) == ["Turn", "Dig", "Paint"])
      try screen.type("Fill the pond", into: "Title")
      try screen.tap("Save")
      try screen.within("Doing").tap("Add Card")
      try screen.type("Rest", into: "Title")
      try screen.submit("Title")
      #expect(try cards("Doing") == ["Turn", "Fill", "Paint", "Rest"])
    }

    @Test func aBulkEditIsOneUndoStep() throws {
      let lane = try screen.within("To Do")
      try lane.selectRows([0, 1])
      try lane.tap("8", inMenuOfRow: 0)
      #expect(try totals("To Do") == "3 cards, 18 points")
      try screen.press("z", modifiers: .command)
      #expect(try totals("To Do") == "3 cards, 8 points")
    }

    @Test func aSecondCopyShowsTheChanges() async throws {
      let second = try launch()
      try second.drag("Mend the gate", onto: "Order the seeds")
      try await screen.settle { (try? totals("To Do")) == "4 cards, 11 points" }
      #expect(try cards("To Do") == ["Mend", "Order", "Prune", "Net"])
    }
  }
#endif
