import Foundation

/// A value in a property list, which may be an `NSKeyedArchiver` archive of classes that Linux lacks.
package struct ArchivedObject {
  private let value: Any
  /// What the archive's references are offsets in.
  private let objects: [Any]

  /// The root of an archive, or else of the plain property list.
  package init(propertyList data: Data) throws {
    let list: Any = try PropertyListSerialization.propertyList(from: data, format: nil)
    let archive: [String: Any]? = list as? [String: Any]
    let root: Any? = (archive?["$top"] as? [String: Any])?["root"]
    self.init(root ?? list, among: archive?["$objects"] as? [Any] ?? [])
  }

  private init(_ value: Any, among objects: [Any]) {
    self.objects = objects
    let offset: Int? = Self.reference(in: value)
    self.value =
      offset.flatMap { (1..<max(1, objects.count)).contains($0) ? objects[$0] : NSNull() } ?? value
  }

  package subscript(key: String) -> ArchivedObject? {
    guard let member = (value as? [String: Any])?[key].map(child) else { return nil }
    return member.value is NSNull ? nil : member
  }

  package var text: String? { value as? String ?? self["NS.string"]?.value as? String }

  package var integer: Int? { (value as? NSNumber)?.intValue }

  package var isTrue: Bool { (value as? NSNumber)?.boolValue == true }

  /// The elements of an array or a set.
  package var elements: [ArchivedObject]? {
    guard self["NS.keys"] == nil else { return nil }
    return ((self["NS.objects"] ?? self).value as? [Any])?.map(child)
  }

  /// The entries of a dictionary whose keys are text.
  package var entries: [String: ArchivedObject]? {
    guard let keys = (self["NS.keys"] ?? self["searchMapping"]?["keys"])?.elements,
      let values = (self["NS.objects"] ?? self["values"])?.elements
    else { return self["$class"] == nil ? (value as? [String: Any])?.mapValues(child) : nil }
    let names: [String] = keys.compactMap(\.text)
    return names.count == values.count ? Dictionary(zip(names, values)) { first, _ in first } : nil
  }

  /// As `JSONEncoder` would write it. Nil if it holds any but the plain classes, or holds itself.
  func json(depth: Int = 0) -> String? {
    guard depth < 32 else { return nil }
    if value is NSNull { return "null" }
    if let text { return text.json }
    switch (self["NS.time"] ?? self["NS.data"] ?? self).value {
    case let data as Data: return data.json
    case let date as Date: return date.json
    case let number as NSNumber:
      if type(of: value) == Bool.self || number === NSNumber(value: true)
        || number === NSNumber(value: false)
      {
        return number.boolValue.json
      }
      return ["d", "f"].contains(String(cString: number.objCType))
        ? number.doubleValue.json : number.stringValue
    default: break
    }
    if let bytes = self["NS.uuidbytes"]?.value as? Data, bytes.count == 16 {
      return bytes.withUnsafeBytes { UUID(uuid: $0.loadUnaligned(as: uuid_t.self)) }.json
    }
    let parts: [String?]? =
      elements?.map { $0.json(depth: depth + 1) }
      ?? entries?.map { key, value in value.json(depth: depth + 1).map { "\(key.json ?? ""):\($0)" }
      }
    guard let parts, !parts.contains(nil) else { return nil }
    let joined: String = parts.compactMap(\.self).joined(separator: ",")
    return elements == nil ? "{\(joined)}" : "[\(joined)]"
  }

  private func child(_ value: Any) -> ArchivedObject { ArchivedObject(value, among: objects) }

  /// Foundation reads a reference as an instance of a class that it does not publish.
  private static func reference(in value: Any) -> Int? {
    guard type(of: value) is AnyClass, "\(type(of: value))".contains("UID") else { return nil }
    return Mirror(reflecting: value).children.lazy.compactMap { $0.value as? UInt32 }.first
      .map(Int.init)
  }
}

extension Encodable {
  /// As `JSONEncoder` writes it. Nil for a number that JSON lacks.
  package var json: String? {
    (try? JSONEncoder().encode(self)).map { String(decoding: $0, as: UTF8.self) }
  }
}
