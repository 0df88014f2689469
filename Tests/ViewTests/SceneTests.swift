import QuireTesting
import QuireViews
import SwiftUI
import Testing

/// An app of the scenes that a test gives it.
private struct Scenes<Content: Scene>: App {
  private let content: () -> Content

  init() { fatalError("A test passes the scenes.") }

  init(@SceneBuilder _ content: @escaping () -> Content) { self.content = content }

  var body: some Scene { content() }
}

@MainActor struct SceneTests {
  private let window = WindowGroup("Main") { Text("A") }
  private let log = Log()

  private func state(_ scene: some Scene) -> WindowState? {
    Rendering(app: Scenes { scene }).window.state
  }

  @Test func windowHasATitleASizeAndAStyle() {
    #expect(state(window)?.title == "Main")
    #expect(state(window.defaultSize(width: 3, height: 4))?.size == CGSize(width: 3, height: 4))
    #expect(state(window.windowResizability(WindowResizability.contentSize))?.fitsContent == true)
    #expect(state(window.windowResizability(.contentMinSize))?.fitsContent == false)
    #expect(
      state(window.windowStyle(.hiddenTitleBar as HiddenTitleBarWindowStyle))?.hidesTitle == true)
    #expect(state(window.windowStyle(.titleBar as TitleBarWindowStyle))?.hidesTitle == false)
    #expect(state(window.windowStyle(.automatic as DefaultWindowStyle))?.hidesTitle == false)
    check(
      Text("A").preferredColorScheme(.dark).preferredColorScheme(nil), window: \.state?.colorScheme,
      .dark)
  }

  @Test func commandsMakeOneMenuInTheOrderDeclared() {
    struct Extras: Commands {
      @CommandsBuilder var body: some Commands {
        CommandGroup(before: CommandGroupPlacement.help) { Button("One") {} }
        SidebarCommands()
        CommandGroup(replacing: .newItem) { Button("Two") {} }
      }
    }
    let menu = state(window.commands { Extras() })?.menu ?? []
    #expect(menu.map { $0.leaves.map(\.title) } == [["One"], ["Two"]])
  }

  @Test func settingsOpenFromALinkOrAnAction() throws {
    let openers: [any View] = [
      SettingsLink { Text("Open") },
      Reading(\.openSettings) { (open: OpenSettingsAction) in Button("Open") { open() } },
    ]
    for opener in openers {
      let app = Scenes {
        WindowGroup { AnyView(opener) }
        Settings { Text("Options") }
      }
      let screen = TestScreen(app: app)
      try screen.tap("Open")
      #expect(screen.texts == ["Open", "Options"])
      try screen.press(.escape)
      #expect(screen.texts == ["Open"])
    }
    check(SettingsLink(), shows: ["Settings"])
  }

  @Test func windowClosesItselfOrIsClosedByItsID() throws {
    let opener = Reading(\.openWindow) { (open: OpenWindowAction) in
      Button("Open") { open(id: "b") }
    }
    let closer = Reading(\.dismissWindow) { (dismiss: DismissWindowAction) in
      Button("Own") { dismiss() }
      Button("ID") { dismiss(id: "b") }
    }
    let app = Scenes {
      WindowGroup { opener }
      Window("B", id: "b") { closer }
    }
    let screen = TestScreen(app: app)
    for way in ["Own", "ID"] {
      try screen.tap("Open")
      try screen.tap(way)
      #expect(screen.texts == ["Open"])
    }
  }

  @Test func desktopReachesTheEnvironment() {
    let desktop = Desktop()
    let scene = WindowGroup {
      Reading(\.colorScheme)
      Reading(\.scenePhase)
      Reading(\.accessibilityReduceMotion)
    }
    let rendering = Rendering(app: Scenes { scene }, desktop: desktop)
    #expect(rendering.window.texts == ["light", "active", "false"])
    (desktop.colorScheme, desktop.scenePhase, desktop.reducesMotion) = (
      .dark, ScenePhase.background, true
    )
    #expect(rendering.window.texts == ["dark", "background", "true"])
  }

  @Test func eachLaunchURLIsOpenedOnce() {
    let desktop = Desktop()
    desktop.urls = [URL(filePath: "/a"), URL(filePath: "/b")]
    let scene = WindowGroup {
      Reading(\.colorScheme).onOpenURL { log.entries.append($0.lastPathComponent) }
    }
    let rendering = Rendering(app: Scenes { scene }, desktop: desktop)
    #expect(rendering.window.texts == ["light"])
    desktop.colorScheme = .dark
    #expect(rendering.window.texts == ["dark"])
    #expect(log.entries == ["a", "b"])
  }

  @Test func sceneSuppliesValuesAndObjectsAndWatchesChanges() {
    final class Older: ObservableObject {
      let name = "older"
    }
    struct Reader: View {
      @Environment(Box<Int>.self) private var box
      @Environment(\.lineSpacing) private var spacing
      @EnvironmentObject private var older: Older

      var body: some View { Text(verbatim: "\(box.value) \(spacing) \(older.name)") }
    }
    let box = Box(1)
    let scene = WindowGroup { Reader() }.environment(box).environment(\.lineSpacing, 3)
      .environmentObject(Older())
    let screen = TestScreen(
      app: Scenes { scene.onChange(of: box.value) { log.entries.append("changed") } })
    box.value = 2
    #expect(screen.texts == ["2 3.0 older"])
    #expect(log.entries == ["changed"])
  }

  @Test func sceneSuppliesAStoreForSettings() {
    struct Reader: View {
      @AppStorage("name") private var name = "default"

      var body: some View { Text(name) }
    }
    let store = MemoryDefaults()
    store.values["name"] = "stored"
    let app = Scenes { WindowGroup { Reader() }.defaultAppStorage(store) }
    #expect(TestScreen(app: app).texts == ["stored"])
  }

  @Test func toolbarStylesLeaveAWindowAlone() {
    let states = [
      state(window.windowToolbarStyle(.unified as UnifiedWindowToolbarStyle)),
      state(window.windowToolbarStyle(.unifiedCompact as UnifiedCompactWindowToolbarStyle)),
      state(window.windowToolbarStyle(.expanded as ExpandedWindowToolbarStyle)),
    ]
    #expect(states.allSatisfy { $0?.title == "Main" && $0?.hidesTitle == false })
  }
}
