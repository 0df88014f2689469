/// Reads a value from the view's environment.
@propertyWrapper
public struct Environment<Value>: NodeProperty, ComparableInput {
  private let source: AnyHashable
  private let read: (EnvironmentValues) -> Value
  private var dependency: ((EnvironmentValues) -> Value?)?
  private var values: EnvironmentValues = EnvironmentValues()

  public init(_ keyPath: KeyPath<EnvironmentValues, Value>) {
    source = keyPath
    read = { $0[keyPath: keyPath] }
  }

  /// Reads an observable object. It is a programmer's error if no view around this one supplies it.
  public init(_ type: Value.Type) where Value: AnyObject & Observable {
    source = ObjectIdentifier(type)
    read = { supplied($0[type], by: "environment") }
    // A view need not use what it declares, so watching for changes must not trap.
    dependency = { $0[type] }
  }

  /// Reads an observable object that may be missing.
  public init<Object: AnyObject & Observable>(_ type: Object.Type) where Value == Object? {
    source = ObjectIdentifier(type)
    read = { $0[type] }
  }

  public var wrappedValue: Value { read(values) }

  mutating func connect(to node: Node, slot: Int) {
    values = node.environment(dependingOn: dependency ?? { [read] in read($0) })
  }

  package func isSameInput(as other: Self) -> Bool {
    source == other.source && values.isSame(as: other.values)
  }
}

extension Environment: @unchecked Sendable where Value: Sendable {}

func supplied<Object>(_ object: Object?, by modifier: String) -> Object {
  guard let object else {
    fatalError("No \(Object.self) is in the environment. Supply one with '.\(modifier)(_:)'.")
  }
  return object
}
