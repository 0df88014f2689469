/// Owns a tree of mounted views, and gives a renderer its elements.
@MainActor
package final class ViewHost {
  /// Views that change state whenever they are shown would otherwise never let a render end.
  private static let passLimit: Int = 100

  /// Called when the elements have gone out of date.
  package var onChange: (() -> Void)?
  /// The work of the `task` modifiers that is still running.
  package private(set) var tasks: [UUID: Task<Void, Never>] = [:]

  private var root: Node?
  private var effects: [() -> Void] = []

  init(root view: some View) {
    root = Node(view, environment: EnvironmentValues(), parent: nil, host: self)
  }

  /// Whether a render would do anything.
  package var needsRender: Bool { root?.isStale == true || !effects.isEmpty }

  /// Ends the turn, evaluates what changed, runs the views' effects and returns the windows.
  package func render() -> [Element] {
    var windows: [Element] = []
    for _ in 0..<Self.passLimit {
      Turn.end()
      windows = root?.output.elements ?? []
      runEffects()
      Turn.end()
      if !needsRender { break }
    }
    return windows
  }

  /// Takes every view down, which cancels its tasks and runs its `onDisappear` actions.
  package func close() {
    root?.unmount()
    root = nil
    runEffects()
  }

  func requestRender() { onChange?() }

  /// Runs `effect` once the tree is up to date, where it may change state.
  func afterRender(_ effect: @escaping () -> Void) {
    effects.append(effect)
    requestRender()
  }

  func startTask(priority: TaskPriority, _ work: @escaping @MainActor () async -> Void)
    -> Task<Void, Never>
  {
    let id: UUID = UUID()
    let task: Task<Void, Never> = Task(priority: priority) { [weak self] in
      await work()
      self?.tasks[id] = nil
    }
    tasks[id] = task
    return task
  }

  private func runEffects() {
    for effect in exchange(&effects, with: []) { effect() }
  }
}
