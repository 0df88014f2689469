#if os(Linux)
  import Quire
  import QuireTesting
  import SwiftData
  import SwiftUI
  import Testing

  @testable import Bookworm

  @MainActor final class BookwormTests {
    private static let suite = "BookwormTests"

    private let folder = URL.temporaryDirectory.appending(path: UUID().uuidString)
    private let defaults = UserDefaults(suiteName: suite)!
    private let container: ModelContainer
    private let screen: TestScreen

    init() throws {
      defaults.removeObject(forKey: ReviewOrder.settingsKey)
      try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
      container = try ModelContainer(
        for: Review.self, configurations: ModelConfiguration(url: folder.appending(path: "store")))
      container.imitatesApple = true
      container.onLoadFailure = { Issue.record($0) }
      container.mainContext.undoManager = UndoManager()
      screen = TestScreen(ContentView().modelContainer(container).defaultAppStorage(defaults))
    }

    isolated deinit {
      defaults.removePersistentDomain(forName: Self.suite)
      try? container.mainContext.save()
      try? FileManager.default.removeItem(at: folder)
    }

    private func add(_ titles: String...) throws {
      for title in titles {
        try screen.tap("Add Review")
        try screen.type(title, into: "Title")
      }
    }

    private func stored() async throws -> [String] {
      await screen.settle()
      let descriptor = FetchDescriptor(sortBy: ReviewOrder.mine.descriptors)
      return try ModelContext(container).fetch(descriptor).map(\.title)
    }

    private func rows(among titles: String...) -> [String] {
      screen.texts.prefix { $0 != "Add Review" }.filter(titles.contains)
    }

    @Test func startsEmptyAndSavesEdits() async throws {
      #expect(screen.texts.contains("No Reviews"))
      #expect(try !screen.isEnabled("Delete Review"))
      try add("Emma")
      #expect(!screen.texts.contains("No Reviews"))
      #expect(try await stored() == ["Emma"])
    }

    @Test func deletingSelectsTheNextThenThePreviousThenNone() throws {
      try add("A", "B", "C")
      try screen.tap("Delete", inMenuOfRow: 1)
      #expect(try screen.text(in: "Title") == "C")
      try screen.tap("Delete Review")
      #expect(try screen.text(in: "Title") == "A")
      try screen.deleteRows([0])
      #expect(screen.texts.contains("No Review Selected"))
    }

    @Test func myOrderIsStoredAndCanBeUndone() async throws {
      try add("A", "B", "C")
      try screen.moveRows([2], to: 0)
      #expect(try await stored() == ["C", "A", "B"])
      try screen.press("z", modifiers: .command)
      #expect(try await stored() == ["A", "B", "C"])
    }

    @Test func undoingAnAdditionClearsTheSelection() throws {
      try screen.tap("Add Review")
      try screen.press("z", modifiers: .command)
      #expect(screen.texts.contains("No Review Selected"))
    }

    @Test func searchFiltersAndItsResultsCanBeDragged() async throws {
      try add("Émile", "Dune", "Emma")
      try screen.type("em", into: "Search")
      #expect(rows(among: "Émile", "Dune", "Emma") == ["Émile", "Emma"])
      try screen.moveRows([1], to: 0)
      #expect(try await stored() == ["Emma", "Émile", "Dune"])
      try screen.type("zzz", into: "Search")
      #expect(screen.texts.contains("No Results for “zzz”"))
    }

    @Test func settingsChangeTheOrder() throws {
      try add("B", "A")
      try TestScreen(SettingsView().defaultAppStorage(defaults)).pick(
        "Title", in: "Sort Reviews By")
      #expect(rows(among: "A", "B") == ["A", "B"])
      #expect(defaults.string(forKey: ReviewOrder.settingsKey) == "title")
    }

    @Test func sheetRendersMarkdownInTheTextAlone() throws {
      try add("Emma")
      try screen.type("*Jane*", into: "Author")
      try screen.type("A **fine** book.\n\nReally.", into: "Review text")
      try screen.tap("Show Rendered")
      #expect(screen.texts.suffix(4) == ["Emma", "by *Jane*", "A fine book.\n\nReally.", "Done"])
      try screen.tap("Done")
      #expect(!screen.texts.contains("Done"))
    }

    @Test func failedSaveShowsAnAlert() throws {
      try FileManager.default.removeItem(at: folder)
      container.mainContext.autosaveEnabled = false
      try screen.tap("Add Review")
      #expect(screen.texts.contains("Your Change Was Not Saved"))
      try screen.tap("OK")
      #expect(screen.texts.contains("No Reviews") && screen.texts.contains("No Review Selected"))
    }
  }
#endif
