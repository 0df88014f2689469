/// A gesture that reports values until it ends.
public protocol _ContinuousGesture: Gesture {
  associatedtype Value

  func onChanged(_ action: @escaping (Value) -> Void) -> Self
  func onEnded(_ action: @escaping (Value) -> Void) -> Self
}

extension _ContinuousGesture {
  /// Keeps a state up to date while the gesture lasts, and resets it afterwards.
  public func updating<State>(
    _ state: GestureState<State>, body: @escaping (Value, inout State, inout Transaction) -> Void
  ) -> Self {
    onChanged { state.follow($0, with: body) }.onEnded { _ in state.reset() }
  }
}

/// A value that a gesture changes while it lasts.
@propertyWrapper
public struct GestureState<Value>: DynamicProperty {
  private let initialValue: Value
  @State private var value: Value

  public init(wrappedValue: Value) {
    initialValue = wrappedValue
    _value = State(wrappedValue: wrappedValue)
  }

  public init(initialValue: Value) { self.init(wrappedValue: initialValue) }

  public init() where Value: ExpressibleByNilLiteral { self.init(wrappedValue: nil) }

  public var wrappedValue: Value { value }

  public var projectedValue: Self { self }

  func follow<Input>(_ input: Input, with body: (Input, inout Value, inout Transaction) -> Void) {
    var (new, transaction): (Value, Transaction) = (value, Transaction())
    body(input, &new, &transaction)
    value = new
  }

  func reset() { value = initialValue }
}
