/// A window that is open.
@MainActor
package struct WindowState {
  package enum Role { case main, secondary, settings, sheet }

  package let role: Role
  /// The title for pages that have none.
  package var title: String?
  package var size: CGSize?
  /// Whether a fixed frame around the content fixes the window's size.
  package var fitsContent: Bool = false
  package var hidesTitle: Bool = false
  package var colorScheme: ColorScheme?
  package var isDismissDisabled: Bool = false
  /// The app's main menu.
  package var menu: [MenuItem] = []
  /// Actions that keys run, and that are in no menu.
  var keyCommands: [MenuItem] = []
  package let close: @MainActor () -> Void
}

/// A window's element: its page, then whatever that presents.
struct WindowView<Content: View>: View {
  let state: WindowState
  let content: Content
  @State private var editMode: EditMode = .inactive

  var body: some View {
    ElementView(PageView(content: content)) { output in
      var state: WindowState = state
      for change in output.take({ if case .window(let change) = $0 { change } else { nil } }) {
        change(&state)
      }
      let presented: [Element] = output.take {
        if case .presentation(let element) = $0 { element } else { nil }
      }
      // One sheet and one dialogue at a time, though every row of a list may share one flag.
      output.elements += presented.filter(\.isWindow).prefix(1)
      output.elements += presented.filter { !$0.isWindow }.prefix(1)
      output.attachments = []
      return .window(state)
    }
    .changingEnvironment {
      $0.dismiss = DismissAction(perform: state.close)
      if state.role != .sheet { $0.closeWindow = $0.dismiss }
      $0.editMode = $editMode
      // A window starts afresh, whatever the row, form or page that opened it looks like.
      ($0.linkRoute, $0.submit, $0.font, $0.lineLimit) = (nil, nil, nil, nil)
      $0.styling = Styling(tint: $0.styling.tint)
      ($0.isEnabled, $0.isOnShow, $0.selectionActions) = (true, true, nil)
    }
  }
}

/// Which of an app's windows are open.
@MainActor @Observable
final class OpenWindows {
  static let settings: String = "settings"

  var ids: Set<String> = []
  /// The scene that opens at launch: the first that the app declares.
  @ObservationIgnored var main: Namespace.ID?
}

/// Opens a window.
public struct OpenWindowAction {
  fileprivate let windows: OpenWindows?

  @MainActor @preconcurrency public func callAsFunction(id: String) { windows?.ids.insert(id) }
}

/// Closes a window.
public struct DismissWindowAction {
  fileprivate let windows: OpenWindows?
  fileprivate let dismiss: DismissAction

  @MainActor @preconcurrency public func callAsFunction() { dismiss() }

  @MainActor @preconcurrency public func callAsFunction(id: String) { windows?.ids.remove(id) }
}

/// Opens the settings window.
public struct OpenSettingsAction {
  fileprivate let windows: OpenWindows?

  @MainActor @preconcurrency public func callAsFunction() {
    windows?.ids.insert(OpenWindows.settings)
  }
}

extension EnvironmentValues {
  @Entry var openWindows: OpenWindows? = nil
  @Entry fileprivate var closeWindow: DismissAction = DismissAction(id: 0) {}

  public var openWindow: OpenWindowAction { OpenWindowAction(windows: openWindows) }

  public var dismissWindow: DismissWindowAction {
    DismissWindowAction(windows: openWindows, dismiss: closeWindow)
  }

  public var openSettings: OpenSettingsAction { OpenSettingsAction(windows: openWindows) }
}

/// A scene's window, if it is open.
private struct SceneWindow<Content: View>: View {
  let id: String?
  let title: String?
  let content: Content
  @Namespace private var scene: Namespace.ID
  @Environment(\.openWindows) private var windows: OpenWindows?

  var body: some View {
    if let role: WindowState.Role {
      WindowView(
        state: WindowState(role: role, title: title) { if let id { windows?.ids.remove(id) } },
        content: content)
    }
  }

  private var role: WindowState.Role? {
    guard let windows else { return nil }
    if id != OpenWindows.settings, windows.main ?? scene == scene {
      windows.main = scene
      return .main
    }
    guard let id, windows.ids.contains(id) else { return nil }
    return id == OpenWindows.settings ? .settings : .secondary
  }
}

/// A window. An app's first opens at launch, and closing it quits. Others open by their `id`.
public struct WindowGroup<Content: View>: Scene {
  private let window: SceneWindow<Content>

  public init(_ title: String? = nil, id: String? = nil, @ViewBuilder content: () -> Content) {
    window = SceneWindow(id: id, title: title, content: content())
  }

  public var body: some Scene { _SceneContent(view: window) }
}

/// A window. On Linux a group has one window too.
public typealias Window = WindowGroup

/// The settings window, which the main menu and Ctrl+comma open.
public struct Settings<Content: View>: Scene {
  private let content: Content
  @Environment(\.openSettings) private var open: OpenSettingsAction

  public init(@ViewBuilder content: () -> Content) { self.content = content() }

  public var body: some Scene {
    _SceneContent(view: SceneWindow(id: OpenWindows.settings, title: "Settings", content: content))
      .commands {
        CommandGroup(after: .appSettings) { Button("Settings") { open() }.keyboardShortcut(",") }
      }
  }
}

extension Output {
  mutating func changeWindows(_ change: (inout WindowState) -> Void) {
    elements = elements.map { element in
      guard case .window(var state) = element.kind else { return element }
      change(&state)
      return element.with(kind: .window(state))
    }
  }
}
