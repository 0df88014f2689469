import QuireCombine

/// Lets a publisher on any thread call `receive`.
private func relayToMainQueue<Value>(_ receive: @escaping @MainActor (Value) -> Void) -> (Value) ->
  Void
{
  {
    nonisolated(unsafe) let value: Value = $0
    onMainQueue { receive(value) }
  }
}

/// Evaluates a view again whenever an object announces a change.
@MainActor
private final class Subscription {
  private var object: AnyObject?
  private var cancellable: AnyCancellable?

  static func follow(_ object: some ObservableObject, from node: Node, slot: Int) {
    let subscription: Subscription = node.storage(at: slot) { Subscription() }
    guard subscription.object !== object else { return }
    subscription.object = object
    subscription.cancellable = object.objectWillChange.sink(
      receiveValue: relayToMainQueue { [weak node] _ in node?.invalidate() })
  }
}

/// Watches an `ObservableObject` that something else owns.
@MainActor @preconcurrency @propertyWrapper
public struct ObservedObject<ObjectType: ObservableObject>: NodeProperty {
  /// Makes bindings to the object's properties.
  @MainActor @preconcurrency @dynamicMemberLookup
  public struct Wrapper {
    let object: ObjectType

    public subscript<Part>(dynamicMember keyPath: ReferenceWritableKeyPath<ObjectType, Part>)
      -> Binding<Part>
    {
      // Without a route, a view that holds the binding is evaluated again with its owner.
      Binding(get: { object[keyPath: keyPath] }, set: { object[keyPath: keyPath] = $0 })
    }
  }

  public var wrappedValue: ObjectType

  public init(wrappedValue: ObjectType) { self.wrappedValue = wrappedValue }

  public init(initialValue: ObjectType) { wrappedValue = initialValue }

  public var projectedValue: Wrapper { Wrapper(object: wrappedValue) }

  func connect(to node: Node, slot: Int) {
    Subscription.follow(wrappedValue, from: node, slot: slot)
  }
}

/// Makes an `ObservableObject` once for a view, and watches it.
@MainActor @preconcurrency @propertyWrapper
public struct StateObject<ObjectType: ObservableObject>: NodeProperty, ComparableInput {
  private let make: () -> ObjectType
  private nonisolated(unsafe) var object: ObjectType?

  public init(wrappedValue make: @autoclosure @escaping () -> ObjectType) { self.make = make }

  public var wrappedValue: ObjectType { object ?? make() }

  public var projectedValue: ObservedObject<ObjectType>.Wrapper { .init(object: wrappedValue) }

  mutating func connect(to node: Node, slot: Int) {
    // The property is wider than a byte, so the next slot is its own too.
    object = node.storage(at: slot + 1, make)
    Subscription.follow(wrappedValue, from: node, slot: slot)
  }

  package nonisolated func isSameInput(as other: Self) -> Bool { object === other.object }
}

/// Watches an `ObservableObject` from the environment. It is a programmer's error to read it if no
/// view around this one supplies it.
@MainActor @preconcurrency @propertyWrapper
public struct EnvironmentObject<ObjectType: ObservableObject>: NodeProperty {
  private var object: ObjectType?

  public init() {}

  public var wrappedValue: ObjectType { supplied(object, by: "environmentObject") }

  public var projectedValue: ObservedObject<ObjectType>.Wrapper { .init(object: wrappedValue) }

  mutating func connect(to node: Node, slot: Int) {
    let read: (EnvironmentValues) -> ObjectType? = { $0[ObjectKey<ObjectType>.self] }
    object = read(node.environment(dependingOn: read))
    if let object { Subscription.follow(object, from: node, slot: slot) }
  }
}

extension View {
  /// Supplies an `ObservableObject` to this view and those inside it.
  public func environmentObject<Object: ObservableObject>(_ object: Object) -> some View {
    changingEnvironment { $0[ObjectKey<Object>.self] = object }
  }

  /// Runs an action with each value that a publisher sends while the view is mounted.
  public func onReceive<Source: Publisher>(
    _ publisher: Source, perform action: @escaping (Source.Output) -> Void
  ) -> some View where Source.Failure == Never {
    ReceiveEffect(content: self, publisher: publisher, action: action)
  }
}

private struct ReceiveEffect<Content: View, Source: Publisher>: PrimitiveView
where Source.Failure == Never {
  @MainActor private final class Listener {
    var publisher: Source?
    var action: (Source.Output) -> Void = { _ in }
    var cancellable: AnyCancellable?
  }

  let content: Content
  let publisher: Source
  let action: (Source.Output) -> Void

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    let listener: Listener = node.storage { Listener() }
    // A struct such as `$name` is made anew for each evaluation, and may repeat its last value.
    if listener.publisher.map({ $0._identity != publisher._identity }) ?? true {
      listener.publisher = publisher
      node.host?.afterRender { [weak listener] in
        listener?.cancellable = publisher.sink(
          receiveValue: relayToMainQueue { [weak listener] in listener?.action($0) })
      }
    }
    listener.action = action
    return node.show(content)
  }
}

extension Scene {
  /// Supplies an `ObservableObject` to the scene's windows.
  public func environmentObject(_ object: some ObservableObject) -> some Scene {
    modifyingContent { $0.environmentObject(object) }
  }
}
