/// Which control has the keyboard.
@propertyWrapper
public struct FocusState<Value: Hashable>: DynamicProperty {
  /// A way to read and move the focus from another view.
  @propertyWrapper
  public struct Binding {
    @QuireViews.Binding fileprivate var value: Value

    public var wrappedValue: Value {
      get { value }
      nonmutating set { value = newValue }
    }

    public var projectedValue: Binding { self }
  }

  @State private var value: Value

  public init() where Value == Bool { _value = State(initialValue: false) }

  public init<Wrapped>() where Value == Wrapped? { _value = State(initialValue: nil) }

  public var wrappedValue: Value {
    get { value }
    nonmutating set { value = newValue }
  }

  public var projectedValue: Binding { Binding(value: $value) }
}

private struct FocusModifier: ViewModifier {
  @Binding var isFocused: Bool

  func body(content: Content) -> some View { content.wrapped(in: .focus(Input($isFocused))) }
}

extension View {
  /// Ties the view's focus to a flag.
  public func focused(_ condition: FocusState<Bool>.Binding) -> some View {
    modifier(FocusModifier(isFocused: condition.$value))
  }

  /// Gives the view the focus for as long as `binding` holds `value`.
  public func focused<Value>(_ binding: FocusState<Value?>.Binding, equals value: Value?)
    -> some View
  {
    modifier(
      FocusModifier(
        isFocused: binding.$value.derived(
          step: value, get: { $0 == value },
          set: { focus, isFocused in
            if isFocused || focus == value { focus = isFocused ? value : nil }
          }
        )))
  }

  /// Moves the focus when the view comes on show.
  public func defaultFocus<Value>(_ binding: FocusState<Value>.Binding, _ value: Value) -> some View
  {
    onAppear { binding.wrappedValue = value }
  }
}

/// A length that would follow the text size. GTK scales the whole window instead.
@propertyWrapper
public struct ScaledMetric<Value: BinaryFloatingPoint>: DynamicProperty {
  public let wrappedValue: Value

  public init(wrappedValue: Value, relativeTo textStyle: Font.TextStyle = .body) {
    self.wrappedValue = wrappedValue
  }
}

/// An identity for matching views in animations.
@propertyWrapper
public struct Namespace: DynamicProperty, Sendable {
  public struct ID: Hashable, Sendable {
    private let value: UUID = UUID()
  }

  @State private var id: ID = ID()

  public init() {}

  public var wrappedValue: ID { id }
}
