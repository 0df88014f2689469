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
    onChanged { value in
      var (new, transaction): (State, Transaction) = (state.wrappedValue, Transaction())
      body(value, &new, &transaction)
      state.value = new
    }
    .onEnded { _ in state.value = state.initialValue }
  }
}

/// A value that a gesture changes while it lasts.
@propertyWrapper
public struct GestureState<Value>: DynamicProperty {
  fileprivate let initialValue: Value
  @State fileprivate var value: Value

  public init(wrappedValue: Value) {
    initialValue = wrappedValue
    _value = State(wrappedValue: wrappedValue)
  }

  public init(initialValue: Value) { self.init(wrappedValue: initialValue) }

  public init() where Value: ExpressibleByNilLiteral { self.init(wrappedValue: nil) }

  public var wrappedValue: Value { value }

  public var projectedValue: Self { self }
}
