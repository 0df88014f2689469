import Foundation
import SwiftData

private typealias StoredProperty = (name: String?, keyPath: AnyKeyPath)

extension PersistentModel {
  /// The key path of each persisted property of the class.
  static var storedKeyPaths: [AnyKeyPath] { storedProperties.map(\.keyPath) }

  /// The same for this instance, which may be of a subclass.
  var storedKeyPaths: [AnyKeyPath] {
    guard type(of: self) != Self.self else { return Self.storedKeyPaths }
    // Without the cast, Swift 6.3's optimiser opens the result as `Self`.
    let exact: any PersistentModel.Type =
      type(of: self as AnyObject) as? any PersistentModel.Type ?? Self.self
    let names: [String?] = Self.storedProperties.map(\.name)
    return Self.storedKeyPaths
      + exact.storedProperties.filter { !names.contains($0.name) }.map(\.keyPath)
  }

  /// The value of one of those.
  func value(at keyPath: AnyKeyPath) -> Any {
    guard let value = self[keyPath: keyPath] else {
      preconditionFailure("\(keyPath) is not a property of \(type(of: self)).")
    }
    return value
  }

  /// The metadata has no readable members.
  private static var storedProperties: [StoredProperty] {
    PropertyCache.shared.properties(of: Self.self) {
      schemaMetadata.compactMap { metadata in
        let members: [Any] = Mirror(reflecting: metadata).children.map(\.value)
        guard let keyPath = members.lazy.compactMap({ $0 as? PartialKeyPath<Self> }).first,
          keyPath != \Self.self
        else { return nil }
        return (members.lazy.compactMap { $0 as? String }.first, keyPath)
      }
    }
  }
}

extension KeyPath {
  /// A key path to a stored property captures nothing.
  var asSendable: any KeyPath<Root, Value> & Sendable {
    unsafeBitCast(self, to: (any KeyPath<Root, Value> & Sendable).self)
  }
}

/// Remembers each class's properties, which take reflection to find.
private final class PropertyCache: @unchecked Sendable {
  static let shared: PropertyCache = PropertyCache()

  private let lock: NSLock = NSLock()
  private var known: [ObjectIdentifier: [StoredProperty]] = [:]

  func properties(of type: AnyClass, orFind find: () -> [StoredProperty]) -> [StoredProperty] {
    if let properties = lock.withLock({ known[ObjectIdentifier(type)] }) { return properties }
    let properties: [StoredProperty] = find()
    lock.withLock { known[ObjectIdentifier(type)] = properties }
    return properties
  }
}
