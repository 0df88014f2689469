import Foundation

/// The name under which a ``ValueTransformer`` is registered.
public struct NSValueTransformerName: RawRepresentable, Hashable, Sendable {
  /// The name as text.
  public let rawValue: String

  /// Creates a name.
  public init(rawValue: String) {
    self.rawValue = rawValue
  }

  /// Creates a name.
  public init(_ rawValue: String) {
    self.rawValue = rawValue
  }
}

/// Converts a value to another representation, and usually back. Subclass it.
open class ValueTransformer: NSObject {
  private static let registry: Locked<[NSValueTransformerName: ValueTransformer]> = Locked([:])

  /// Creates a transformer.
  public required override init() {
    super.init()
  }

  /// Registers `transformer` under `name`, or removes the name if it is nil.
  open class func setValueTransformer(
    _ transformer: ValueTransformer?, forName name: NSValueTransformerName
  ) {
    registry.withValue { $0[name] = transformer }
  }

  /// The names of the registered transformers.
  open class func valueTransformerNames() -> [NSValueTransformerName] {
    registry.withValue { $0.keys.sorted { $0.rawValue < $1.rawValue } }
  }

  /// The class of what ``transformedValue(_:)`` returns.
  open class func transformedValueClass() -> AnyClass { NSObject.self }

  /// Whether ``reverseTransformedValue(_:)`` is supported.
  open class func allowsReverseTransformation() -> Bool { true }

  /// Converts a value. The default returns it unchanged.
  open func transformedValue(_ value: Any?) -> Any? { value }

  /// Converts a value back. The default applies ``transformedValue(_:)``.
  open func reverseTransformedValue(_ value: Any?) -> Any? { transformedValue(value) }

  fileprivate static func registered(as name: NSValueTransformerName) -> ValueTransformer? {
    registry.withValue { $0[name] }
  }
}

/// Lets an initialiser return an existing instance, which one declared in a class cannot do.
public protocol _RegisteredByName {}

extension ValueTransformer: _RegisteredByName {}

extension _RegisteredByName where Self: ValueTransformer {
  /// Returns the transformer that is registered under `name`.
  public init?(forName name: NSValueTransformerName) {
    guard let transformer = ValueTransformer.registered(as: name) as? Self else { return nil }
    self = transformer
  }
}
