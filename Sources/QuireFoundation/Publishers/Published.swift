/// A property of a class that publishes each new value just before it is stored.
@propertyWrapper
public struct Published<Value> {
  /// Publishes the property's current value, then each new one.
  public typealias Publisher = AnyPublisher<Value, Never>

  private var value: Value
  private let subject: CurrentValueSubject<Value, Never>

  /// Creates a property that starts as `wrappedValue`.
  public init(wrappedValue: Value) {
    value = wrappedValue
    subject = CurrentValueSubject(wrappedValue)
  }

  /// Creates a property that starts as `initialValue`.
  public init(initialValue: Value) {
    self.init(wrappedValue: initialValue)
  }

  @available(*, unavailable, message: "@Published is only available on properties of classes")
  public var wrappedValue: Value {
    get { value }
    set { value = newValue }
  }

  /// The publisher that `$name` gives.
  public var projectedValue: Publisher { Publisher(subject) }

  public static subscript<Owner: AnyObject>(
    _enclosingInstance owner: Owner,
    wrapped wrappedKeyPath: ReferenceWritableKeyPath<Owner, Value>,
    storage storageKeyPath: ReferenceWritableKeyPath<Owner, Published<Value>>
  ) -> Value {
    get { owner[keyPath: storageKeyPath].value }
    set {
      (owner as? any ObservableObject)?.announceChange()
      owner[keyPath: storageKeyPath].subject.send(newValue)
      owner[keyPath: storageKeyPath].value = newValue
    }
  }
}

extension ObservableObject {
  fileprivate func announceChange() {
    (objectWillChange as? ObservableObjectPublisher)?.send()
  }
}
