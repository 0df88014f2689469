/// A property of a class that publishes each new value just before it is stored.
@propertyWrapper
public struct Published<Value> {
  /// Publishes the property's current value, then each new one.
  public struct Publisher: QuireCombine.Publisher {
    public typealias Failure = Never

    fileprivate let storage: Storage

    public func _subscribe(_ receive: @escaping (Value) -> Void) -> AnyCancellable {
      storage.subject._subscribe(receive)
    }

    public var _identity: AnyHashable? { ObjectIdentifier(storage) }
  }

  fileprivate final class Storage {
    let subject: CurrentValueSubject<Value, Never>
    var value: Value
    /// Kept so that `assign(to:)` can announce changes too.
    weak var owner: AnyObject?
    var assignments: [AnyCancellable] = []

    init(_ value: Value) {
      self.value = value
      subject = CurrentValueSubject(value)
    }

    func set(_ newValue: Value) {
      (owner as? any ObservableObject)?.announceChange()
      subject.send(newValue)
      value = newValue
    }
  }

  private let storage: Storage

  /// Creates a property that starts as `wrappedValue`.
  public init(wrappedValue: Value) {
    storage = Storage(wrappedValue)
  }

  /// Creates a property that starts as `initialValue`.
  public init(initialValue: Value) {
    self.init(wrappedValue: initialValue)
  }

  @available(*, unavailable, message: "@Published is only available on properties of classes")
  public var wrappedValue: Value {
    get { storage.value }
    set { storage.value = newValue }
  }

  /// The publisher that `$name` gives.
  public var projectedValue: Publisher {
    get { Publisher(storage: storage) }
    // `assign(to: &$name)` needs a setter, and has done its work before this is called.
    set {}
  }

  public static subscript<Owner: AnyObject>(
    _enclosingInstance owner: Owner,
    wrapped wrappedKeyPath: ReferenceWritableKeyPath<Owner, Value>,
    storage storageKeyPath: ReferenceWritableKeyPath<Owner, Published<Value>>
  ) -> Value {
    get { owner[keyPath: storageKeyPath].storage.value }
    set { owner[keyPath: storageKeyPath].storage(of: owner).set(newValue) }
  }

  public static subscript<Owner: AnyObject>(
    _enclosingInstance owner: Owner,
    projected projectedKeyPath: ReferenceWritableKeyPath<Owner, Publisher>,
    storage storageKeyPath: ReferenceWritableKeyPath<Owner, Published<Value>>
  ) -> Publisher {
    get { Publisher(storage: owner[keyPath: storageKeyPath].storage(of: owner)) }
    set {}
  }

  private func storage(of owner: AnyObject) -> Storage {
    if storage.owner == nil { storage.owner = owner }
    return storage
  }
}

extension Publisher where Failure == Never {
  /// Assigns each value to a published property, for as long as its object lives.
  public func assign(to property: inout Published<Output>.Publisher) {
    property.storage.assignments.append(
      sink { [weak storage = property.storage] in storage?.set($0) })
  }
}

extension ObservableObject {
  fileprivate func announceChange() {
    (objectWillChange as? ObservableObjectPublisher)?.send()
  }
}
