/// Names a value in the environment, and gives its default.
public protocol EnvironmentKey {
  associatedtype Value

  static var defaultValue: Value { get }
}

/// The values that a view inherits from the views around it.
public struct EnvironmentValues {
  private struct Entry {
    let value: Any
    let matches: (Any) -> Bool

    init<Value>(_ value: Value) {
      self.value = value
      matches = { ($0 as? Value).map { isSameInput($0, value) } ?? false }
    }
  }

  private var entries: [ObjectIdentifier: Entry] = [:]

  public init() {}

  public subscript<Key: EnvironmentKey>(key: Key.Type) -> Key.Value {
    get { entries[ObjectIdentifier(key)].flatMap { $0.value as? Key.Value } ?? Key.defaultValue }
    set { entries[ObjectIdentifier(key)] = Entry(newValue) }
  }

  /// The observable object of a type, if a view around this one supplied it.
  public subscript<Object: AnyObject & Observable>(type: Object.Type) -> Object? {
    get { self[ObjectKey<Object>.self] }
    set { self[ObjectKey<Object>.self] = newValue }
  }

  func isSame(as other: EnvironmentValues) -> Bool {
    if unsafeBitCast(entries, to: Int.self) == unsafeBitCast(other.entries, to: Int.self) {
      return true
    }
    return entries.count == other.entries.count
      && entries.allSatisfy { key, entry in
        other.entries[key].map { entry.matches($0.value) } ?? false
      }
  }
}

enum ObjectKey<Object: AnyObject>: EnvironmentKey {
  static var defaultValue: Object? { nil }
}

private struct EnvironmentWriter<Content: View>: PrimitiveView {
  let content: Content
  let change: (inout EnvironmentValues) -> Void

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    var environment: EnvironmentValues = node.environment
    change(&environment)
    return node.show(content, environment: environment)
  }
}

extension View {
  /// Sets an environment value for this view and those inside it.
  public func environment<Value>(
    _ keyPath: WritableKeyPath<EnvironmentValues, Value>, _ value: Value
  ) -> some View {
    changingEnvironment { $0[keyPath: keyPath] = value }
  }

  /// Supplies an observable object to this view and those inside it.
  public func environment<Object: AnyObject & Observable>(_ object: Object?) -> some View {
    changingEnvironment { $0[Object.self] = object }
  }

  /// Changes an environment value for this view and those inside it.
  public func transformEnvironment<Value>(
    _ keyPath: WritableKeyPath<EnvironmentValues, Value>, transform: @escaping (inout Value) -> Void
  ) -> some View {
    changingEnvironment { transform(&$0[keyPath: keyPath]) }
  }

  package func changingEnvironment(_ change: @escaping (inout EnvironmentValues) -> Void)
    -> some View
  {
    EnvironmentWriter(content: self, change: change)
  }
}
