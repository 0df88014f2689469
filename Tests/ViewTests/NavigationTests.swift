import QuireTesting
import SwiftUI
import Testing

@MainActor struct NavigationTests {
  @Observable fileprivate final class Draft: Identifiable { var id = 1 }

  private struct Closer: View {
    @Environment(\.dismiss) private var dismiss

    var body: some View { Button("Close") { dismiss() } }
  }

  @Test func pathAndLinksMoveTogether() throws {
    let path = Box([Int]())
    let screen = TestScreen(
      NavigationStack(path: Bindable(path).value) {
        List(1..<3) { NavigationLink("Open \($0)", value: $0) }
          .navigationTitle("Root")
          .navigationDestination(for: Int.self) { number in
            NavigationLink("Inside \(number)") { Closer() }
          }
      })
    try screen.selectRow(1)
    #expect(path.value == [2])
    try screen.tap("Inside 2")
    try screen.tap("Close")
    #expect(screen.texts == ["Inside 2"])
    try screen.tap("Inside 2")
    path.value = []
    #expect(screen.texts == ["Root", "Open 1", "Open 2"])
    path.value = [7]
    #expect(screen.texts == ["Inside 7"])
    try screen.tap("Back")
    #expect(path.value.isEmpty)
  }

  @Test func coveredPageKeepsItsStateAndAppearsAgain() throws {
    let log = Log()
    let screen = TestScreen(
      NavigationStack {
        With(false) { $isPushed in
          Counter(name: "Root")
          Button("Push") { isPushed = true }
            .navigationDestination(isPresented: $isPushed) { Counter(name: "Top") }
        }
        .onAppear { log.entries.append("appear") }
        .onDisappear { log.entries.append("disappear") }
      })
    try screen.tap("Root 0")
    try screen.tap("Push")
    try screen.tap("Top 0")
    try screen.tap("Back")
    #expect(screen.texts == ["Root 1", "Push"])
    #expect(log.entries == ["appear", "disappear", "appear"])
  }

  @Test func sidebarLinksReplaceTheDetail() throws {
    let names = Box(["A", "B"])
    let screen = TestScreen(
      NavigationSplitView {
        Inline {
          List(names.value, id: \.self) { name in NavigationLink(name) { Text("About \(name)") } }
        }
      } detail: {
        Text("Nothing")
      })
    try screen.tap("A")
    try screen.tap("B")
    #expect(screen.texts == ["A", "B", "About B"])
    #expect(throws: TestScreenError.self) { try screen.tap("Back") }
    names.value = ["A"]
    #expect(screen.texts == ["A", "Nothing"])
  }

  @Test func valueLinksDriveTheSelectionOfEachColumn() throws {
    let (shelf, book) = (Box<String?>(nil), Box<Int?>(nil))
    let screen = TestScreen(
      NavigationSplitView {
        List(selection: Bindable(shelf).value) { NavigationLink("Novels", value: "novels") }
      } content: {
        List(selection: Bindable(book).value) { NavigationLink("Emma", value: 1) }
      } detail: {
        Inline { Text("\(shelf.value ?? "") \(book.value ?? 0)") }
      })
    try screen.tap("Novels")
    try screen.tap("Emma")
    #expect(screen.texts == ["Novels", "Emma", "novels 1"])
  }

  @Test func titleCanBeEditedAndSearchSubmitted() throws {
    let (title, log) = (Box("Old"), Log())
    let screen = TestScreen(
      With("") { $search in
        NavigationStack { Text(search).navigationTitle(Bindable(title).value) }
          .searchable(text: $search)
          .onSubmit(of: .search) { log.entries.append(search) }
      })
    try screen.type("New", into: "Title")
    try screen.type("owl", into: "Search")
    try screen.submit("Search")
    #expect(screen.texts == ["New", "owl"])
    #expect(log.entries == ["owl"])
  }

  @Test func onlyTheSelectedTabAppears() throws {
    let (tab, log) = (Box(2), Log())
    let screen = TestScreen(
      TabView(selection: Bindable(tab).value) {
        Tab("One", systemImage: "star", value: 1) {
          Text("First").onAppear { log.entries.append("1") }
        }
        Text("Second").onAppear { log.entries.append("2") }.tabItem { Text("Two") }.tag(2)
      })
    #expect(screen.texts == ["Second", "One", "Two"])
    try screen.tap("One")
    #expect(tab.value == 1)
    #expect(log.entries == ["2", "1"])
  }

  @Test func sheetIsModalAndDismisses() throws {
    let log = Log()
    let screen = TestScreen(
      With(false) { $isShown in
        Button("Open") { isShown = true }
          .sheet(
            isPresented: $isShown, onDismiss: { log.entries.append("gone") },
            content: { Closer().interactiveDismissDisabled() })
      })
    try screen.tap("Open")
    #expect(screen.texts == ["Open", "Close"])
    #expect(throws: TestScreenError.self) { try screen.tap("Open") }
    #expect(throws: TestScreenError.self) { try screen.press(.escape) }
    try screen.tap("Close")
    #expect(screen.texts == ["Open"])
    #expect(log.entries == ["gone"])
  }

  @Test func sheetOfAnObjectSurvivesAChangeOfIdentifier() throws {
    let item = Box<Draft?>(Draft())
    let screen = TestScreen(
      EmptyView().sheet(item: Bindable(item).value) { Counter(name: "\($0.id)") })
    try screen.tap("1 0")
    item.value?.id = 2
    #expect(screen.texts == ["2 1"])
    try screen.press(.escape)
    #expect(item.value == nil)
  }

  @Test func alertActsThenCloses() throws {
    let (isShown, name, log) = (Box(true), Box(""), Log())
    let screen = TestScreen(
      EmptyView().alert("Rename", isPresented: Bindable(isShown).value, presenting: "Emma") { old in
        TextField("Name", text: Bindable(name).value)
        Button("Replace", role: .destructive) { log.entries.append("\(old) \(name.value)") }
      } message: {
        Text("It was \($0).")
      })
    #expect(screen.texts == ["Rename", "It was Emma.", "Replace", "Cancel"])
    try screen.type("Dune", into: "Name")
    try screen.tap("Replace")
    #expect(log.entries == ["Emma Dune"])
    #expect(!isShown.value)
  }

  @Test func appOpensItsSettingsAndOtherWindows() throws {
    struct Opener: View {
      @Environment(\.openWindow) private var openWindow

      var body: some View { Button("Help") { openWindow(id: "help") } }
    }
    struct Sample: App {
      @State private var count = 0

      var body: some Scene {
        WindowGroup {
          Text("Count \(count)")
          Opener()
        }
        .commands { CommandMenu("Tools") { Button("Raise") { count += 1 } } }
        Window("Help", id: "help") { Closer() }
        Settings { Text("Options") }
      }
    }
    let screen = TestScreen(app: Sample())
    try screen.tap("Raise")
    try screen.tap("Help")
    try screen.tap("Close")
    try screen.press(",", modifiers: .command)
    #expect(screen.texts == ["Count 1", "Help", "Options"])
  }

  @Test func rowsThatShareAFlagPresentOnce() throws {
    let screen = TestScreen(
      With(false) { isAsking in
        List(["A", "B"], id: \.self) { name in
          Button(name) { isAsking.wrappedValue = true }.alert("Sure?", isPresented: isAsking) {}
        }
      })
    try screen.tap("B")
    #expect(screen.texts == ["A", "B", "Sure?", "OK"])
  }

  @Test func navigationViewMakesColumnsOfSeveralViews() throws {
    let view = NavigationView {
      NavigationLink("Open", destination: Text("Page"))
      Text("Nothing")
    }
    let screen = TestScreen(view)
    try screen.tap("Open")
    #expect(screen.texts == ["Open", "Page"])
    #expect(TestScreen(view.navigationViewStyle(StackNavigationViewStyle())).texts == ["Open"])
  }

  @Test func linkWithAFlagFollowsIt() throws {
    let isActive = Box(false)
    let screen = TestScreen(
      NavigationView {
        NavigationLink("Open", destination: Text("Page"), isActive: Bindable(isActive).value)
      })
    try screen.tap("Open")
    #expect(screen.texts == ["Page"] && isActive.value)
    isActive.value = false
    #expect(screen.texts == ["Open"])
  }

  @Test func inspectorLeavesItsNeighboursStateAlone() throws {
    let isShown = Box(false)
    let screen = TestScreen(
      Inline { Counter(name: "A").inspector(isPresented: Bindable(isShown).value) { Text("B") } })
    try screen.tap("A 0")
    isShown.value = true
    #expect(screen.texts == ["A 1", "B"])
  }

  @Test func suggestionCompletesTheSearch() throws {
    let screen = TestScreen(
      With("") { search in
        Text("Birds").searchable(text: search) { Text("Wrens").searchCompletion("wren") }
      })
    try screen.tap("Wrens")
    #expect(try screen.text(in: "Search") == "wren")
  }

  @Test func rowFollowsALinkHiddenInIt() throws {
    let screen = TestScreen(
      NavigationStack {
        List { Text("Card").background(NavigationLink("", destination: Text("Page")).opacity(0)) }
      })
    try screen.selectRow(0)
    #expect(screen.texts == ["Page"])
    try screen.tap("Back")
    try screen.tap("Card")
    #expect(screen.texts == ["Page"])
  }
}
