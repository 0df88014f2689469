/// A value that a view owns, and that lasts for as long as the view is on screen.
@propertyWrapper
public struct State<Value>: NodeProperty, ComparableInput {
  private let initialValue: Value
  private var cell: Cell<Value>?

  public init(wrappedValue: Value) { initialValue = wrappedValue }

  public init(initialValue: Value) { self.initialValue = initialValue }

  /// The current value. Outside a view on screen it is the initial value, and cannot be set.
  public var wrappedValue: Value {
    get { if let cell { cell.value } else { initialValue } }
    nonmutating set { cell?.value = newValue }
  }

  /// A binding to the value.
  public var projectedValue: Binding<Value> {
    cell.map { Binding(object: $0, keyPath: \.value) } ?? .constant(initialValue)
  }

  mutating func connect(to node: Node, slot: Int) {
    cell = node.storage(at: slot) { Cell(initialValue) }
  }

  /// A mounted view has no more use for the initial value.
  package func isSameInput(as other: Self) -> Bool { cell === other.cell }
}

extension State where Value: ExpressibleByNilLiteral {
  public init() { self.init(wrappedValue: nil) }
}

extension State: Sendable where Value: Sendable {}

/// One observable value.
final class Cell<Value>: Observable, @unchecked Sendable {
  private let registrar: ObservationRegistrar = ObservationRegistrar()
  private let lock: NSLock = NSLock()
  private var stored: Value

  init(_ value: Value) { stored = value }

  var value: Value {
    get {
      registrar.access(self, keyPath: \.value)
      return lock.withLock { stored }
    }
    set {
      let old: Value = lock.withLock { exchange(&stored, with: newValue) }
      if !isSameInput(old, newValue) { registrar.withMutation(of: self, keyPath: \.value) {} }
    }
  }
}
