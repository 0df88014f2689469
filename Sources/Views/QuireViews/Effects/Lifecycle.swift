/// Does something for as long as its content is on show.
private struct LifetimeEffect<Content: View>: PrimitiveView {
  /// What is under way, and the value that it was started for.
  @MainActor private final class Activity {
    var id: (any Equatable)?
    var stop: (() -> Void)?
    var latest: LifetimeEffect?
  }

  let content: Content
  /// The effect stops and starts again when this changes.
  var id: any Equatable = 0
  /// Starts the effect, and returns the way to stop it.
  var start: (ViewHost) -> (() -> Void)? = { _ in nil }
  var onStop: (() -> Void)?

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    let activity: Activity = node.storage {
      let activity: Activity = Activity()
      node.onUnmount { [weak host = node.host] in Self.stop(activity, in: host) }
      return activity
    }
    activity.latest = self
    let isOnShow: Bool = node.environment(dependingOn: \.isOnShow).isOnShow
    if !isOnShow || activity.id.map({ !id.equals($0) }) == true {
      Self.stop(activity, in: node.host)
    }
    if isOnShow, activity.id == nil, let host: ViewHost = node.host {
      activity.id = id
      host.afterRender { activity.stop = start(host) }
    }
    return node.show(content)
  }

  private static func stop(_ activity: Activity, in host: ViewHost?) {
    guard activity.id != nil else { return }
    activity.id = nil
    host?.afterRender {
      exchange(&activity.stop, with: nil)?()
      activity.latest?.onStop?()
    }
  }
}

extension Equatable {
  fileprivate func equals(_ other: any Equatable) -> Bool { self == other as? Self }
}

private struct ChangeEffect<Content: View, Value: Equatable>: PrimitiveView {
  private final class Memory {
    var value: Value?
  }

  let content: Content
  let value: Value
  let initial: Bool
  let action: (Value, Value) -> Void

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    let old: Value? = exchange(&node.storage { Memory() }.value, with: value)
    if old.map({ $0 != value }) ?? initial {
      node.host?.afterRender { action(old ?? value, value) }
    }
    return node.show(content)
  }
}

extension View {
  /// Runs an action when the view comes on show.
  public func onAppear(perform action: (() -> Void)? = nil) -> some View {
    whileOnShow { _ in
      action?()
      return nil
    }
  }

  /// Runs an action when the view goes out of sight.
  public func onDisappear(perform action: (() -> Void)? = nil) -> some View {
    LifetimeEffect(content: self, onStop: action)
  }

  /// Starts work when the view comes on show, and cancels it when the view goes.
  public func task(
    priority: TaskPriority = .userInitiated,
    @_inheritActorContext _ action: @escaping @Sendable () async -> Void
  ) -> some View {
    task(id: 0, priority: priority, action)
  }

  /// Starts work when the view comes on show, and starts it again when `id` changes.
  public func task(
    id: some Equatable, priority: TaskPriority = .userInitiated,
    @_inheritActorContext _ action: @escaping @Sendable () async -> Void
  ) -> some View {
    whileOnShow(id: id) { $0.startTask(priority: priority) { await action() }.cancel }
  }

  /// Runs an action, with the old and the new value, after a value changes.
  public func onChange<Value: Equatable>(
    of value: Value, initial: Bool = false, _ action: @escaping (Value, Value) -> Void
  ) -> some View {
    ChangeEffect(content: self, value: value, initial: initial, action: action)
  }

  /// Runs an action after a value changes.
  public func onChange(
    of value: some Equatable, initial: Bool = false, _ action: @escaping () -> Void
  ) -> some View {
    onChange(of: value, initial: initial) { _, _ in action() }
  }

  /// Runs an action, with the new value, after a value changes.
  @_disfavoredOverload
  public func onChange<Value: Equatable>(of value: Value, perform action: @escaping (Value) -> Void)
    -> some View
  {
    onChange(of: value) { _, new in action(new) }
  }

  func whileOnShow(id: any Equatable = 0, start: @escaping (ViewHost) -> (() -> Void)?)
    -> some View
  {
    LifetimeEffect(content: self, id: id, start: start)
  }
}
