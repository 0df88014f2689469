/// Reads a value from the view's environment.
@propertyWrapper
public struct Environment<Value>: NodeProperty, ComparableInput {
  private let source: AnyHashable
  private let read: (EnvironmentValues) -> Value
  private var values: EnvironmentValues = EnvironmentValues()

  public init(_ keyPath: KeyPath<EnvironmentValues, Value>) {
    source = keyPath
    read = { $0[keyPath: keyPath] }
  }

  /// Reads an observable object. It is a programmer's error if no view around this one supplies it.
  public init(_ type: Value.Type) where Value: AnyObject & Observable {
    self.init(required: type, modifier: "environment")
  }

  /// Reads an observable object that may be missing.
  public init<Object: AnyObject & Observable>(_ type: Object.Type) where Value == Object? {
    source = ObjectIdentifier(type)
    read = { $0[type] }
  }

  init(required type: Value.Type, modifier: String) where Value: AnyObject {
    source = ObjectIdentifier(type)
    lookUp = { $0[ObjectKey<Value>.self] }
    read = {
      guard let object: Value = $0[ObjectKey<Value>.self] else {
        fatalError("No \(type) is in the environment. Supply one with '.\(modifier)(_:)'.")
      }
      return object
    }
  }

  /// Stands in for `read` when that could trap, since a view need not use what it declares.
  private var lookUp: ((EnvironmentValues) -> Value?)?

  public var wrappedValue: Value { read(values) }

  mutating func connect(to node: Node, slot: Int) {
    values = node.environment(dependingOn: lookUp ?? { [read] in read($0) })
  }

  package func isSameInput(as other: Self) -> Bool {
    source == other.source && values.isSame(as: other.values)
  }
}

extension Environment: @unchecked Sendable where Value: Sendable {}
