/// Owns a tree of mounted views, and gives a renderer its elements.
@MainActor
package final class ViewHost {
  /// Views that change state whenever they are shown would otherwise never let a render end.
  private static let passLimit: Int = 100

  /// Called when the elements have gone out of date.
  package var onChange: (() -> Void)?
  /// The work of the `task` modifiers that is still running.
  package private(set) var tasks: [UUID: Task<Void, Never>] = [:]

  /// Those of them that are reading what has been dropped.
  private var drops: Set<UUID> = []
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

  /// Waits for the drops that are being read.
  package func finishDrops() async {
    for id in exchange(&drops, with: []) { await tasks[id]?.value }
  }

  /// Runs `work` at once, as far as it gets without waiting.
  func startDrop(_ work: @escaping @MainActor () async -> Void) {
    let id: UUID = UUID()
    var isOver: Bool = false
    let task: Task<Void, Never> = Task.immediate { [weak self] in
      await work()
      isOver = true
      self?.tasks[id] = nil
    }
    if isOver { return }
    tasks[id] = task
    drops.insert(id)
  }

  private func runEffects() {
    for effect in exchange(&effects, with: []) { effect() }
  }
}
