/// A program made of scenes.
@MainActor @preconcurrency
public protocol App {
  associatedtype Body: Scene

  @SceneBuilder @MainActor var body: Body { get }

  @MainActor init()
}

/// What the desktop tells an app. A renderer keeps it up to date.
@MainActor @Observable
package final class Desktop {
  /// The renderer's way to open a URL.
  package static var open: ((URL) -> Void)?
  /// The renderer's way to put text on the clipboard.
  package static var copy: ((String) -> Void)?
  package static var copyItem: ((TransferItem) -> Void)?
  /// The renderer's way to read it.
  package static var paste: (() -> String?)?
  /// The renderer's way to draw a view as PNG data, at a size and a scale.
  package static var draw: ((DetachedView, ProposedViewSize, CGFloat) -> Data?)?
  /// The renderer's way to show the cursor of a CSS name, or the usual one.
  package static var showCursor: ((String?) -> Void)?
  /// The renderer's way to end the app.
  package static var quit: (() -> Void)?
  /// That of the app which is running.
  package fileprivate(set) static weak var current: Desktop?
  /// Posted when `scenePhase` has changed.
  package nonisolated static let phaseDidChange: Notification.Name = Notification.Name(
    "QuireScenePhaseDidChange")

  /// The URLs that the app was started to open.
  package var urls: [URL] = []
  package var colorScheme: ColorScheme = .light
  package var scenePhase: ScenePhase = .active {
    didSet { NotificationCenter.default.post(name: Self.phaseDidChange, object: nil) }
  }
  package var reducesMotion: Bool = false

  package init() {}
}

private struct AppScenes<Content: App>: PrimitiveView {
  let app: Content

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer { node.show(SceneView(scene: node.prepared(app).body)) }
}

private struct AppView<Content: App>: View {
  let app: Content
  let desktop: Desktop
  @State private var windows: OpenWindows = OpenWindows()

  var body: some View {
    AppScenes(app: app)
      .changingOutput { output in
        let menu: [[MenuItem]] = output.take {
          if case .commands(let items) = $0 { items } else { nil }
        }
        output.changeWindows { if $0.role != .settings { $0.menu = Array(menu.joined()) } }
      }
      .changingEnvironment {
        $0.openWindows = windows
        $0.launchURLs = desktop.urls
        $0.colorScheme = desktop.colorScheme
        $0.scenePhase = desktop.scenePhase
        $0.accessibilityReduceMotion = desktop.reducesMotion
      }
  }
}

extension EnvironmentValues {
  @Entry fileprivate var launchURLs: [URL] = []
}

extension View {
  /// Runs an action with each URL among the program's arguments, which is how a desktop hands a
  /// link to an app.
  public func onOpenURL(perform action: @escaping (URL) -> Void) -> some View {
    EnvironmentReader { environment in
      onChange(of: environment.launchURLs, initial: true) { _, urls in
        for url in urls { action(url) }
      }
    }
  }
}

extension ViewHost {
  /// Hosts an app's scenes.
  package convenience init(app: some App, desktop: Desktop) {
    Desktop.current = desktop
    self.init(root: AppView(app: app, desktop: desktop))
  }

  /// Hosts one view, as the content of a window.
  package convenience init(_ view: some View) {
    self.init(root: WindowView(state: WindowState(role: .main) {}, content: view))
  }
}
