import Foundation

/// Makes the parts that each of Apple's stores has.
enum AppleLayout {
  /// SQL for the tables that describe a store. `entities` are the rows of `Z_PRIMARYKEY`.
  static func header(_ description: [String: Described], entities: String, identifier: UUID) throws
    -> String
  {
    let model = try deflated(archive(Described(["NSEntities": description])))
    let metadata = try plist(["NSStoreModelVersionIdentifiers": ["1.0.0"]])
    return """
      PRAGMA journal_mode = WAL;
      CREATE TABLE Z_PRIMARYKEY (Z_ENT INTEGER PRIMARY KEY, Z_NAME, Z_SUPER, Z_MAX);
      INSERT INTO Z_PRIMARYKEY VALUES \(entities), (16001, 'CHANGE', 0, 4);
      CREATE TABLE Z_METADATA (Z_VERSION, Z_UUID, Z_PLIST);
      INSERT INTO Z_METADATA VALUES (1, '\(identifier)', \(literal(metadata)));
      CREATE TABLE Z_MODELCACHE (Z_CONTENT);
      INSERT INTO Z_MODELCACHE VALUES (\(literal(model)));
      """
  }

  static func value(_ name: String, _ type: Int, _ more: [String: Any] = [:]) -> (String, Described)
  {
    let fields: [String: Any] = [
      "NSPropertyName": name, "NSAttributeType": type, "NSIsOptional": true,
    ]
    return (name, Described(fields.merging(more) { $1 }))
  }

  static func composite(
    _ name: String, notes: [String: Any] = [:], _ members: (String, Described)...
  )
    -> (String, Described)
  {
    value(name, 2100, ["NSCompositeElements": members.map(\.1), "NSUserInfo": notes])
  }

  static func link(_ name: String, _ target: String, most: Int, inverse: String?) -> (
    String, Described
  ) {
    var fields: [String: Any] = [
      "NSDestinationEntity": Described(["NSEntityName": target]), "NSMaxCount": most,
    ]
    fields["NSInverseRelationship"] = inverse.map { Described(["NSPropertyName": $0]) }
    return (name, Described(fields))
  }

  static func entity(_ properties: (String, Described)...) -> Described {
    Described(["NSProperties": Dictionary(uniqueKeysWithValues: properties)])
  }

  static func archive(_ root: Any) throws -> Data {
    let archiver = NSKeyedArchiver(requiringSecureCoding: false)
    archiver.setClassName("NSPropertyDescription", for: Described.self)
    archiver.encode(root, forKey: NSKeyedArchiveRootObjectKey)
    return archiver.encodedData
  }

  private static func plist(_ value: Any) throws -> Data {
    try PropertyListSerialization.data(fromPropertyList: value, format: .binary, options: 0)
  }

  /// One block, which DEFLATE allows to be stored as it is.
  private static func deflated(_ data: Data) -> Data {
    let length = UInt16(data.count)
    return Data([1]) + [length, ~length].map(\.littleEndian).withUnsafeBytes(Array.init) + data
  }

  static func literal(_ data: Data) -> String {
    "x'\(data.map { String(format: "%02x", $0) }.joined())'"
  }
}

/// Stands for any of Core Data's description classes. The archiver takes only a top-level class.
final class Described: NSObject, NSCoding {
  private let fields: [String: Any]

  init(_ fields: [String: Any]) { self.fields = fields }

  init?(coder: NSCoder) { nil }

  func encode(with coder: NSCoder) {
    for (key, value) in fields { coder.encode(value, forKey: key) }
  }
}
