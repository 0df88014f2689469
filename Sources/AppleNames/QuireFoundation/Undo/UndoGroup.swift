/// Operations that are undone together.
struct UndoGroup {
  private struct Action {
    weak var target: AnyObject?
    /// Counts the manager's registrations.
    let number: Int
    let perform: () -> Void
  }

  var name: String = ""
  private var actions: [Action] = []

  init() {}

  private init(name: String, actions: [Action]) {
    (self.name, self.actions) = (name, actions)
  }

  /// Whether any operation's target is still alive.
  var hasActions: Bool { actions.contains { $0.target != nil } }

  mutating func add<Target: AnyObject>(
    target: Target, number: Int, handler: @escaping (Target) -> Void
  ) {
    actions.append(Action(target: target, number: number) { [weak target] in target.map(handler) })
  }

  /// The number of its latest operation.
  var lastNumber: Int { actions.last?.number ?? 0 }

  func without(_ target: AnyObject, after number: Int = 0) -> UndoGroup {
    var rest: UndoGroup = self
    rest.actions.removeAll { $0.target === target && $0.number > number }
    return rest
  }

  /// Removes and returns the operations that were registered after the one with this number.
  mutating func removeActions(after number: Int) -> UndoGroup {
    let start: Int = actions.lastIndex { $0.number <= number }.map { $0 + 1 } ?? 0
    defer { actions.removeSubrange(start...) }
    return UndoGroup(name: name, actions: Array(actions[start...]))
  }

  /// Runs the handlers, latest first.
  func perform() {
    for action in actions.reversed() { action.perform() }
  }
}

extension [UndoGroup] {
  /// Removes and returns the latest group that can still do something.
  mutating func popLatest() -> UndoGroup? {
    while let group = popLast() {
      if group.hasActions { return group }
    }
    return nil
  }
}
