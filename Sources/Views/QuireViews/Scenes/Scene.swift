/// A part of an app that has windows of its own.
@MainActor @preconcurrency
public protocol Scene {
  associatedtype Body: Scene

  @SceneBuilder @MainActor var body: Body { get }
}

extension Never: Scene {}

/// A scene that is a view of windows. Scenes are mounted as views, so state, the environment and
/// effects work in them alike.
public struct _SceneContent: Scene {
  let view: any View

  public var body: Never { fatalError("A built-in scene has no body.") }
}

/// Mounts a scene.
struct SceneView<Content: Scene>: PrimitiveView {
  let scene: Content

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    if let content: _SceneContent = scene as? _SceneContent { return node.show(content.view) }
    return node.show(SceneView<Content.Body>(scene: node.prepared(scene).body))
  }
}

/// Builds one scene from the statements of a closure.
@MainActor @preconcurrency @resultBuilder
public struct SceneBuilder {
  public static func buildBlock<Content: Scene>(_ content: Content) -> Content { content }

  @_disfavoredOverload
  public static func buildBlock<each Content: Scene>(_ content: repeat each Content)
    -> _SceneContent
  {
    var views: [any View] = []
    for scene in repeat each content { views.append(SceneView(scene: scene)) }
    return _SceneContent(view: TupleView<Never>(views: views))
  }
}

extension Scene {
  /// Applies view modifiers once, around all of the scene's windows.
  package func modifyingContent(_ modify: (AnyView) -> some View) -> some Scene {
    _SceneContent(view: modify(AnyView(SceneView(scene: self))))
  }

  /// Sets an environment value for the scene's windows.
  public func environment<Value>(
    _ keyPath: WritableKeyPath<EnvironmentValues, Value>, _ value: Value
  ) -> some Scene {
    modifyingContent { $0.environment(keyPath, value) }
  }

  /// Supplies an observable object to the scene's windows.
  public func environment(_ object: (some AnyObject & Observable)?) -> some Scene {
    modifyingContent { $0.environment(object) }
  }

  /// Runs an action, with the old and the new value, after a value changes.
  public func onChange<Value: Equatable>(
    of value: Value, initial: Bool = false, _ action: @escaping (Value, Value) -> Void
  ) -> some Scene {
    modifyingContent { $0.onChange(of: value, initial: initial, action) }
  }

  /// Runs an action after a value changes.
  public func onChange(
    of value: some Equatable, initial: Bool = false, _ action: @escaping () -> Void
  ) -> some Scene {
    onChange(of: value, initial: initial) { _, _ in action() }
  }
}
