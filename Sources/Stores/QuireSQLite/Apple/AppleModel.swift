import Foundation
import QuireCZlib
import QuireSQL
import QuireStore

/// The model that wrote one of Apple's stores, as the store's own tables describe it.
struct AppleModel {
  struct Entity {
    let name: String
    /// Its `Z_ENT`, which is part of some columns' names.
    let number: Int64
    let highestKey: Int64
    /// Both in the order of their names.
    let attributes: [Attribute]
    let relationships: [Relationship]
  }

  struct Attribute {
    /// The values of `NSAttributeType`.
    enum Code: Int {
      case int16 = 100
      case int32 = 200
      case int64 = 300
      case decimal = 400
      case double = 500
      case float = 600
      case string = 700
      case boolean = 800
      case date = 900
      case data = 1000
      case uuid = 1100
      case url = 1200
      case transformable = 1800
      case composite = 2100
    }

    let name: String
    let originalName: String?
    /// Nil for one that is not known.
    let code: Code?
    let isOptional: Bool
    let isExternal: Bool
    let isEnum: Bool
    /// Whether it is an enum whose members are its cases, rather than its raw value.
    let listsCases: Bool
    let members: [Attribute]
  }

  struct Relationship {
    let name: String
    let originalName: String?
    let destination: String
    let inverse: String?
    let isToMany: Bool
  }

  /// No real model's description comes near this, and a damaged one could inflate without end.
  private static let mostBytes: Int = 256 << 20

  let entities: [Entity]
  let version: [Int]
  let identifier: UUID

  static func isDescribed(in connection: any SQLConnection) throws -> Bool {
    try connection.integer(
      "SELECT count(*) FROM sqlite_master WHERE name IN ('Z_PRIMARYKEY', 'Z_METADATA')") == 2
  }

  init(reading connection: any SQLConnection) throws {
    guard
      case .blob(let packed)? = try? connection.value(
        "SELECT Z_CONTENT FROM Z_MODELCACHE", as: .blob),
      let archive = Self.inflate(packed),
      let described = try? ArchivedObject(propertyList: archive)["NSEntities"]?.entries,
      case .blob(let plist) = try connection.value("SELECT Z_PLIST FROM Z_METADATA", as: .blob),
      let metadata = try? ArchivedObject(propertyList: plist)
    else {
      throw StoreError(
        .notAStore,
        "The file is one of Apple's stores, but has no readable description of its model.",
        remedy:
          "Open it once with its own app on a recent system, and copy it again with its -wal file.")
    }
    let stated: [Int]? = metadata["NSStoreModelVersionIdentifiers"]?.elements?.first?.text?
      .split(separator: ".").compactMap { Int($0) }
    version = stated.flatMap { $0.count == 3 ? $0 : nil } ?? [1, 0, 0]
    identifier =
      try connection.value("SELECT Z_UUID FROM Z_METADATA", as: .text).text
      .flatMap(UUID.init(uuidString:)) ?? UUID()

    var entities: [Entity] = []
    try connection.query("SELECT Z_NAME, Z_ENT, Z_MAX, Z_SUPER FROM Z_PRIMARYKEY ORDER BY 2", []) {
      row in
      // The others are history.
      guard let name = try row.value(at: 0, as: .text).text, let entity = described[name] else {
        return
      }
      guard try row.key(at: 3) == 0 else {
        throw StoreError.unconvertible(name, "it is a subclass")
      }
      entities.append(
        try Entity(name, number: row.key(at: 1), highestKey: row.key(at: 2), description: entity))
    }
    if let lost = described.keys.first(where: { name in !entities.contains { $0.name == name } }) {
      throw StoreError.unconvertible(lost, "it has no table")
    }
    self.entities = entities
  }

  private static func inflate(_ packed: Data) -> Data? {
    var (stream, input, output): (z_stream, Data, Data) = (z_stream(), packed, Data())
    var buffer: [UInt8] = [UInt8](repeating: 0, count: 1 << 16)
    // zlib keeps the stream's address.
    return withUnsafeMutablePointer(to: &stream) { stream in
      guard quire_inflate_init(stream) == Z_OK else { return nil }
      defer { inflateEnd(stream) }
      return input.withUnsafeMutableBytes { input in
        stream.pointee.next_in = input.baseAddress?.assumingMemoryBound(to: UInt8.self)
        stream.pointee.avail_in = UInt32(input.count)
        var code: Int32 = Z_OK
        while code == Z_OK, output.count < mostBytes {
          buffer.withUnsafeMutableBufferPointer { buffer in
            (stream.pointee.next_out, stream.pointee.avail_out) = (
              buffer.baseAddress, UInt32(buffer.count)
            )
            code = QuireCZlib.inflate(stream, Z_NO_FLUSH)
            output.append(contentsOf: buffer.dropLast(Int(stream.pointee.avail_out)))
          }
        }
        return code == Z_STREAM_END ? output : nil
      }
    }
  }
}

extension AppleModel.Entity {
  fileprivate init(_ name: String, number: Int64, highestKey: Int64, description: ArchivedObject)
    throws
  {
    var attributes: [AppleModel.Attribute] = []
    var relationships: [AppleModel.Relationship] = []
    for (key, property) in (description["NSProperties"]?.entries ?? [:]).sorted(by: {
      $0.key < $1.key
    })
    where property["NSIsTransient"]?.isTrue != true {
      guard let destination = property["NSDestinationEntity"]?["NSEntityName"]?.text else {
        attributes.append(AppleModel.Attribute(key, property, depth: 0))
        continue
      }
      relationships.append(
        AppleModel.Relationship(
          name: key, originalName: property.originalName(of: key), destination: destination,
          inverse: property["NSInverseRelationship"]?["NSPropertyName"]?.text,
          isToMany: property["NSMaxCount"]?.integer != 1))
    }
    self.init(
      name: name, number: number, highestKey: highestKey, attributes: attributes,
      relationships: relationships)
  }
}

extension AppleModel.Attribute {
  fileprivate init(_ name: String, _ description: ArchivedObject, depth: Int) {
    let notes: [String: ArchivedObject] = description["NSUserInfo"]?.entries ?? [:]
    // A damaged archive could make a struct its own member.
    let members: [ArchivedObject] =
      depth < 8 ? description["NSCompositeElements"]?.elements ?? [] : []
    self.init(
      name: name, originalName: description.originalName(of: name),
      code: description["NSAttributeType"]?.integer.flatMap(Code.init),
      isOptional: description["NSIsOptional"]?.isTrue == true,
      isExternal: (description["NSFlagsKey"]?.integer ?? 0) & 4 != 0,
      isEnum: notes["EnumType"]?.isTrue == true, listsCases: notes["enum"] != nil,
      members: members.map { Self($0["NSPropertyName"]?.text ?? "", $0, depth: depth + 1) })
  }
}

extension ArchivedObject {
  fileprivate func originalName(of name: String) -> String? {
    self["NSRenamingIdentifier"]?.text.flatMap { $0 == name ? nil : $0 }
  }
}

extension StoreError {
  /// For a part of one of Apple's stores that cannot be read with certainty.
  static func unconvertible(_ name: String, _ reason: String) -> StoreError {
    StoreError(
      .migrationRefused, "\(name) cannot be read from Apple's store: \(reason).",
      remedy:
        "Export those values with the app that wrote them, or store them in a plainer form first.")
  }
}
