/// A program made of scenes.
@MainActor @preconcurrency
public protocol App {
  associatedtype Body: Scene

  @SceneBuilder @MainActor var body: Body { get }

  @MainActor init()
}

/// The app's main window.
public struct WindowGroup<Content: View>: Scene {
  private let content: Content

  public init(@ViewBuilder content: () -> Content) { self.content = content() }

  public var body: some Scene { _SceneContent(view: WindowView(role: .main, content: content)) }
}
