/// The second half of a view's evaluation. See ``PrimitiveView/resolve(in:)``.
typealias Composer = @MainActor () -> Output

/// One mounted view: its state, its children and its latest output.
///
/// A change only marks the path from a node up to the root. Reading the root's ``output`` then
/// walks down the marked paths, so parents are evaluated before their children and each at most
/// once.
@MainActor
final class Node {
  private struct Child {
    let node: Node
    var inheritsEnvironment: Bool
    /// Whether `resolve` claimed the child. If not, each run of the composer must claim it again.
    var isLasting: Bool
    var isClaimed: Bool = true
  }

  private static var lastID: Int = 0

  let id: Int
  private(set) weak var host: ViewHost?
  /// Whether a `ForEach` below this node leaves its rows for a list to ask for.
  var defersRows: Bool

  private weak var parent: Node?
  private var view: any View
  private var children: [AnyHashable: Child] = [:]
  private var slots: [Int: AnyObject] = [:]
  private var teardown: [() -> Void] = []

  private var currentEnvironment: EnvironmentValues
  private var environmentChecks: [(EnvironmentValues) -> Bool] = []
  private let tracker: ChangeTracker = ChangeTracker()

  private var composer: Composer?
  private var latest: Output = Output()
  private var needsResolving: Bool = true
  private var isResolving: Bool = false
  private(set) var isStale: Bool = true
  private(set) var isMounted: Bool = true

  init(_ view: any View, environment: EnvironmentValues, parent: Node?, host: ViewHost?) {
    Self.lastID += 1
    id = Self.lastID
    self.view = view
    self.parent = parent
    self.host = host
    currentEnvironment = environment
    defersRows = parent?.defersRows ?? false
  }

  // MARK: Evaluation

  /// Evaluates a view once, as for a menu that is about to open. It keeps no state.
  static func elements(of view: some View, in environment: EnvironmentValues) -> [Element] {
    let node: Node = Node(view, environment: environment, parent: nil, host: nil)
    defer { node.unmount() }
    return node.output.elements
  }

  /// What the view shows now.
  var output: Output {
    guard isStale, isMounted else { return latest }
    isStale = false
    if needsResolving { resolve() }
    releaseChildren { !$0.isLasting }
    latest = composer?() ?? Output()
    for (key, child) in children where !child.isClaimed {
      children[key] = nil
      child.node.unmount()
    }
    return latest
  }

  private func resolve() {
    needsResolving = false
    environmentChecks.removeAll()
    releaseChildren { _ in true }
    isResolving = true
    composer = tracker.track {
      evaluate(view)
    } onChange: { [weak self] in
      self?.invalidate()
    }
    isResolving = false
  }

  private func evaluate(_ view: some View) -> Composer {
    func isPrimitive<Content: View>(_: Content) -> Bool { Content.Body.self == Never.self }
    if isPrimitive(view), let primitive: any PrimitiveView = prepared(view) as? any PrimitiveView {
      return primitive.resolve(in: self)
    }
    return show(prepared(view).body)
  }

  /// Has the view evaluated again at the next render.
  func invalidate() {
    needsResolving = true
    recompose()
  }

  /// Has the composer run again at the next render.
  func recompose() {
    guard isMounted else { return }
    for node in sequence(first: self, next: \.parent) { node.isStale = true }
    host?.requestRender()
  }

  // MARK: Children

  /// Claims the child at `key`, which keeps its state for as long as the view's type stays.
  func child(_ view: any View, key: AnyHashable = 0, environment: EnvironmentValues? = nil) -> Node
  {
    let values: EnvironmentValues = environment ?? currentEnvironment
    let node: Node
    if let old: Node = children[key]?.node, type(of: old.view) == type(of: view) {
      node = old
      node.replaceView(view)
      node.replaceEnvironment(values)
    } else {
      children[key]?.node.unmount()
      node = Node(view, environment: values, parent: self, host: host)
    }
    children[key] = Child(
      node: node, inheritsEnvironment: environment == nil, isLasting: isResolving)
    return node
  }

  /// Claims one child, and passes its output on as it is.
  func show(_ view: any View, key: AnyHashable = 0, environment: EnvironmentValues? = nil)
    -> Composer
  {
    let content: Node = child(view, key: key, environment: environment)
    return { content.output }
  }

  private func releaseChildren(where isReleased: (Child) -> Bool) {
    for index in children.indices where isReleased(children.values[index]) {
      children.values[index].isClaimed = false
    }
  }

  private func replaceView<Content: View>(_ new: Content) {
    if let old: Content = view as? Content, isSameInput(old, new) { return }
    view = new
    needsResolving = true
    isStale = true
  }

  func unmount() {
    isMounted = false
    tracker.cancel()
    for child in children.values { child.node.unmount() }
    for work in teardown { work() }
    (children, slots, teardown, environmentChecks) = ([:], [:], [], [])
    (composer, latest, view) = (nil, Output(), EmptyView())
  }

  // MARK: Environment

  /// The node's environment. A view that reads it while resolving depends on all of it.
  var environment: EnvironmentValues {
    if isResolving { environmentChecks = [{ _ in false }] }
    return currentEnvironment
  }

  /// The node's environment, for a view that depends on one value in it.
  func environment<Value>(dependingOn read: @escaping (EnvironmentValues) -> Value)
    -> EnvironmentValues
  {
    let value: Value = read(currentEnvironment)
    environmentChecks.append { isSameInput(read($0), value) }
    return currentEnvironment
  }

  private func replaceEnvironment(_ new: EnvironmentValues) {
    guard !new.isSame(as: currentEnvironment) else { return }
    currentEnvironment = new
    isStale = true
    if !environmentChecks.allSatisfy({ $0(new) }) { needsResolving = true }
    for child in children.values where child.inheritsEnvironment {
      child.node.replaceEnvironment(new)
    }
  }

  // MARK: State

  /// An object that lives as long as the node. Dynamic properties use their offset as the slot.
  func storage<Storage: AnyObject>(at slot: Int = -1, _ make: () -> Storage) -> Storage {
    if let storage: Storage = slots[slot] as? Storage { return storage }
    let storage: Storage = make()
    slots[slot] = storage
    return storage
  }

  /// Runs `work` when the node leaves the tree.
  func onUnmount(_ work: @escaping () -> Void) { teardown.append(work) }
}
