import QuireFoundation

/// An object that announces each change to its ``Published`` properties just before it happens.
public protocol ObservableObject: AnyObject {
  associatedtype ObjectWillChangePublisher: Publisher = ObservableObjectPublisher
  where ObjectWillChangePublisher.Failure == Never

  /// Publishes before the object changes.
  var objectWillChange: ObjectWillChangePublisher { get }
}

extension ObservableObject where ObjectWillChangePublisher == ObservableObjectPublisher {
  public var objectWillChange: ObservableObjectPublisher {
    PublisherTable.shared.withValue { $0.publisher(of: self) }
  }
}

/// The default publisher of an ``ObservableObject``.
public final class ObservableObjectPublisher: Publisher {
  public typealias Failure = Never

  private let subject: PassthroughSubject<Void, Never> = PassthroughSubject()

  /// Creates a publisher with no subscribers.
  public init() {}

  /// Announces that the object is about to change.
  public func send() {
    subject.send()
  }

  public func _subscribe(_ receive: @escaping (()) -> Void) -> AnyCancellable {
    subject._subscribe(receive)
  }
}

/// Keeps each object's publisher, since a protocol cannot add a stored property.
private struct PublisherTable {
  private struct Entry {
    weak var owner: AnyObject?
    let publisher: ObservableObjectPublisher = ObservableObjectPublisher()
  }

  static let shared: Locked<PublisherTable> = Locked(PublisherTable())

  private var entries: [ObjectIdentifier: Entry] = [:]
  private var countAfterSweep: Int = 0

  mutating func publisher(of owner: AnyObject) -> ObservableObjectPublisher {
    // The weak reference keeps the address from being reused while its entry exists.
    if let entry = entries[ObjectIdentifier(owner)], entry.owner != nil { return entry.publisher }
    if entries.count > 2 * countAfterSweep {
      entries = entries.filter { $0.value.owner != nil }
      countAfterSweep = entries.count
    }
    let entry: Entry = Entry(owner: owner)
    entries[ObjectIdentifier(owner)] = entry
    return entry.publisher
  }
}
