/// A value that `UserDefaults` keeps from one run to the next.
@propertyWrapper
public struct AppStorage<Value>: NodeProperty, ComparableInput {
  private let key: String
  private let defaultValue: Value
  private let store: UserDefaults?
  private var inheritedStore: UserDefaults = .standard
  private let decode: (Any) -> Value?
  private let encode: (Value) -> Any?

  public init(wrappedValue: Value, _ key: String, store: UserDefaults? = nil)
  where Value: _DefaultsValue {
    self.init(wrappedValue, key, store, decode: Value._decode) { $0._encoded }
  }

  public init(wrappedValue: Value, _ key: String, store: UserDefaults? = nil)
  where Value: RawRepresentable, Value.RawValue: _DefaultsValue {
    self.init(
      wrappedValue, key, store, decode: { Self.decodeRaw($0) }, encode: { $0.rawValue._encoded })
  }

  public init<Wrapped: _DefaultsValue>(_ key: String, store: UserDefaults? = nil)
  where Value == Wrapped? {
    self.init(nil, key, store, decode: { Wrapped._decode($0) }, encode: { $0?._encoded })
  }

  public init<Wrapped: RawRepresentable>(_ key: String, store: UserDefaults? = nil)
  where Value == Wrapped?, Wrapped.RawValue: _DefaultsValue {
    self.init(
      nil, key, store, decode: { Self.decodeRaw($0) as Wrapped? },
      encode: { $0?.rawValue._encoded })
  }

  private init(
    _ defaultValue: Value, _ key: String, _ store: UserDefaults?,
    decode: @escaping (Any) -> Value?, encode: @escaping (Value) -> Any?
  ) {
    self.key = key
    self.defaultValue = defaultValue
    self.store = store
    self.decode = decode
    self.encode = encode
  }

  private static func decodeRaw<Raw: RawRepresentable>(_ stored: Any) -> Raw?
  where Raw.RawValue: _DefaultsValue {
    Raw.RawValue._decode(stored).flatMap(Raw.init)
  }

  private var defaults: UserDefaults { store ?? inheritedStore }

  /// The stored value, or the default if there is none of the right type.
  public var wrappedValue: Value {
    get {
      DefaultsChanges.shared.access(key)
      return defaults.object(forKey: key).flatMap(decode) ?? defaultValue
    }
    nonmutating set {
      if let stored: Any = encode(newValue) {
        defaults.set(stored, forKey: key)
      } else {
        defaults.removeObject(forKey: key)
      }
      // On Linux nothing else writes the file.
      _ = defaults.synchronize()
      DefaultsChanges.shared.announce(key)
    }
  }

  public var projectedValue: Binding<Value> {
    Binding(get: { wrappedValue }, set: { wrappedValue = $0 })
  }

  mutating func connect(to node: Node, slot: Int) {
    inheritedStore = node.environment(dependingOn: \.defaultAppStorage).defaultAppStorage
  }

  package func isSameInput(as other: Self) -> Bool {
    key == other.key && defaults === other.defaults
      && QuireViews.isSameInput(defaultValue, other.defaultValue)
  }
}

extension AppStorage: @unchecked Sendable where Value: Sendable {}

/// A value that a window keeps from one run to the next. An app has one window of each kind, so
/// this is the same as ``AppStorage``.
public typealias SceneStorage = AppStorage

/// Makes the keys of `UserDefaults` observable.
private final class DefaultsChanges: Observable, Sendable {
  static let shared: DefaultsChanges = DefaultsChanges()

  private let registrar: ObservationRegistrar = ObservationRegistrar()

  private subscript(key: String) -> Void { () }

  func access(_ key: String) { registrar.access(self, keyPath: \.[key]) }

  func announce(_ key: String) { registrar.withMutation(of: self, keyPath: \.[key]) {} }
}

/// A type that `UserDefaults` can hold.
public protocol _DefaultsValue {
  static func _decode(_ stored: Any) -> Self?
  var _encoded: Any { get }
}

extension _DefaultsValue {
  public static func _decode(_ stored: Any) -> Self? { stored as? Self }
  public var _encoded: Any { self }
}

extension Bool: _DefaultsValue {}
extension Int: _DefaultsValue {}
extension String: _DefaultsValue {}
extension Data: _DefaultsValue {}
extension Date: _DefaultsValue {}

extension Double: _DefaultsValue {
  public static func _decode(_ stored: Any) -> Double? {
    stored as? Double ?? (stored as? Int).map(Double.init)
  }
}

extension URL: _DefaultsValue {
  public static func _decode(_ stored: Any) -> URL? { (stored as? String).flatMap(URL.init) }
  public var _encoded: Any { absoluteString }
}

extension EnvironmentValues {
  @Entry fileprivate var defaultAppStorage: UserDefaults = .standard
}

extension View {
  /// Sets the store of each ``AppStorage`` that names none.
  public func defaultAppStorage(_ store: UserDefaults) -> some View {
    environment(\.defaultAppStorage, store)
  }
}

extension Scene {
  /// Sets the store of each ``AppStorage`` that names none.
  public func defaultAppStorage(_ store: UserDefaults) -> some Scene {
    environment(\.defaultAppStorage, store)
  }
}
