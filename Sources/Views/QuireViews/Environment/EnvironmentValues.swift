/// Names a value in the environment, and gives its default.
public protocol EnvironmentKey {
  associatedtype Value

  static var defaultValue: Value { get }
}

/// Makes a property in an extension of ``EnvironmentValues`` an environment value.
@attached(accessor) @attached(peer, names: prefixed(__Key_))
public macro Entry() = #externalMacro(module: "QuireMacros", type: "EntryMacro")

/// The values that a view inherits from the views around it.
public struct EnvironmentValues {
  private struct Stored {
    let value: Any
    let matches: (Any) -> Bool

    init<Value>(_ value: Value) {
      self.value = value
      matches = { ($0 as? Value).map { isSameInput($0, value) } ?? false }
    }
  }

  private var entries: [ObjectIdentifier: Stored] = [:]

  public init() {}

  public subscript<Key: EnvironmentKey>(key: Key.Type) -> Key.Value {
    get { _entry(key, default: Key.defaultValue) }
    set { _setEntry(key, to: newValue) }
  }

  public func _entry<Value>(_ key: any Any.Type, default value: @autoclosure () -> Value) -> Value {
    entries[ObjectIdentifier(key)].flatMap { $0.value as? Value } ?? value()
  }

  public mutating func _setEntry(_ key: any Any.Type, to value: some Any) {
    entries[ObjectIdentifier(key)] = Stored(value)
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

/// Makes a view from the whole environment.
package struct EnvironmentReader<Content: View>: PrimitiveView {
  let content: (EnvironmentValues) -> Content

  package init(@ViewBuilder content: @escaping (EnvironmentValues) -> Content) {
    self.content = content
  }

  package var body: Never { noBody }

  func resolve(in node: Node) -> Composer { node.show(content(node.environment)) }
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
