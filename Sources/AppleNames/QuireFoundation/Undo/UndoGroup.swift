/// Operations that are undone together.
struct UndoGroup {
  private struct Action {
    weak var target: AnyObject?
    let perform: () -> Void
  }

  var name: String = ""
  private var actions: [Action] = []

  /// Whether any operation's target is still alive.
  var hasActions: Bool { actions.contains { $0.target != nil } }

  mutating func add<Target: AnyObject>(target: Target, handler: @escaping (Target) -> Void) {
    actions.append(Action(target: target) { [weak target] in target.map(handler) })
  }

  func without(_ target: AnyObject) -> UndoGroup {
    var rest: UndoGroup = self
    rest.actions.removeAll { $0.target === target }
    return rest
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
