/// A way to read and write a value that something else owns.
@propertyWrapper @dynamicMemberLookup
public struct Binding<Value>: DynamicProperty, ComparableInput {
  private let read: () -> Value
  private let write: (Value) -> Void
  /// The object and the steps from it to the value, if known. Equal routes are the same binding.
  private var route: [AnyHashable]?

  /// The transaction for changes made through the binding.
  public var transaction: Transaction = Transaction()

  public init(get: @escaping () -> Value, set: @escaping (Value) -> Void) {
    read = get
    write = set
  }

  public init(get: @escaping () -> Value, set: @escaping (Value, Transaction) -> Void) {
    self.init(get: get, set: { set($0, Transaction()) })
  }

  public init(projectedValue: Binding<Value>) { self = projectedValue }

  /// Unwraps a binding to an optional, or fails if it holds `nil`.
  public init?(_ base: Binding<Value?>) {
    guard let last: Value = base.wrappedValue else { return nil }
    self = base.derived(step: "some", get: { $0 ?? last }, set: { $0 = $1 })
  }

  /// Makes a binding optional. Setting it to `nil` changes nothing.
  public init<Wrapped>(_ base: Binding<Wrapped>) where Value == Wrapped? {
    self = base.derived(step: "optional", get: { $0 }, set: { $0 = $1 ?? $0 })
  }

  init<Object: AnyObject>(object: Object, keyPath: ReferenceWritableKeyPath<Object, Value>) {
    self.init(get: { object[keyPath: keyPath] }, set: { object[keyPath: keyPath] = $0 })
    route = [ObjectIdentifier(object), keyPath]
  }

  /// A binding that always has `value`.
  public static func constant(_ value: Value) -> Binding<Value> {
    Binding(get: { value }, set: { _ in })
  }

  public var wrappedValue: Value {
    get { read() }
    nonmutating set { write(newValue) }
  }

  public var projectedValue: Binding<Value> { self }

  /// A binding to a part of the value.
  public subscript<Part>(dynamicMember keyPath: WritableKeyPath<Value, Part>) -> Binding<Part> {
    derived(step: keyPath, get: { $0[keyPath: keyPath] }, set: { $0[keyPath: keyPath] = $1 })
  }

  /// The same binding: changes are not animated.
  public func animation(_ animation: Animation? = .default) -> Binding<Value> { self }

  func derived<Part>(
    step: AnyHashable, get: @escaping (Value) -> Part, set: @escaping (inout Value, Part) -> Void
  ) -> Binding<Part> {
    var part: Binding<Part> = Binding<Part>(
      get: { get(wrappedValue) }, set: { set(&wrappedValue, $0) })
    part.route = route.map { $0 + [step] }
    return part
  }

  package func isSameInput(as other: Self) -> Bool { route != nil && route == other.route }
}

extension Binding: @unchecked Sendable where Value: Sendable {}

extension Binding: Identifiable where Value: Identifiable {
  public var id: Value.ID { wrappedValue.id }
}

extension Binding: Sequence, Collection where Value: MutableCollection {
  public typealias Element = Binding<Value.Element>
  public typealias Index = Value.Index

  public var startIndex: Index { wrappedValue.startIndex }

  public var endIndex: Index { wrappedValue.endIndex }

  public func index(after index: Index) -> Index { wrappedValue.index(after: index) }

  /// A binding to one element, which follows it if it is `Identifiable`. A control may outlive its element, and then
  /// keeps the last value.
  public subscript(position: Index) -> Element {
    let isIdentifiable: Bool = Value.Element.self is any Identifiable.Type
    return element(at: position) { isIdentifiable ? ($0 as? any Identifiable)?.viewIdentity : nil }
  }
}

extension Binding: BidirectionalCollection
where Value: BidirectionalCollection & MutableCollection {
  public func index(before index: Index) -> Index { wrappedValue.index(before: index) }
}

extension Binding: RandomAccessCollection where Value: RandomAccessCollection & MutableCollection {}

/// Makes bindings to the properties of an observable object.
@propertyWrapper @dynamicMemberLookup
public struct Bindable<Value> {
  public var wrappedValue: Value

  public var projectedValue: Bindable<Value> { self }

  public init(wrappedValue: Value) where Value: AnyObject & Observable {
    self.wrappedValue = wrappedValue
  }

  public init(_ wrappedValue: Value) where Value: AnyObject & Observable {
    self.wrappedValue = wrappedValue
  }

  public init(projectedValue: Bindable<Value>) { self = projectedValue }

  /// A binding to one of the object's properties.
  public subscript<Part>(dynamicMember keyPath: ReferenceWritableKeyPath<Value, Part>)
    -> Binding<Part> where Value: AnyObject
  {
    Binding(object: wrappedValue, keyPath: keyPath)
  }
}

extension Bindable: Identifiable where Value: Identifiable {
  public var id: Value.ID { wrappedValue.id }
}

extension Bindable: Sendable where Value: Sendable {}
