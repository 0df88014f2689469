import Foundation
import QuireStore

/// What one transaction changed, as the history keeps it. Its coding keys are part of the file format.
///
/// It names properties by the catalog's identifiers, so it stays true through renames.
struct ChangeRecord {
  /// What the rows of one entry have in common.
  struct Heading: Hashable {
    let kind: RowChanges.Kind
    let entity: String
    var subclass: String?
    var properties: [Int] = []
  }

  struct Entry {
    let heading: Heading
    /// In ascending order.
    var keys: KeyRuns
    /// For each deleted row, the `storedText` of the heading's properties.
    var tombstones: [[String?]] = []
  }

  private static let mostPlainBytes: Int = 2048

  var entries: [Entry] = []

  /// JSON or, for a long record, that deflated and in Base64.
  func encoded() throws -> String {
    var json: [UInt8] = []
    json.reserveCapacity(128)
    for entry in entries {
      json.append(UInt8(ascii: json.isEmpty ? "[" : ","))
      try entry.encode(into: &json)
    }
    json += (json.isEmpty ? "[]" : "]").utf8
    guard json.count > Self.mostPlainBytes, let packed = Data(json).deflated() else {
      return String(decoding: json, as: UTF8.self)
    }
    return packed.base64EncodedString()
  }

  /// The rows that it touches.
  func changeSet(in layout: Layout) -> ChangeSet {
    ChangeSet(
      entries.compactMap { entry in
        guard let entity = layout.entity(named: entry.heading.entity) else { return nil }
        guard entry.heading.kind == .update else { return (entity, entry.keys, nil) }
        let ids: [Int?] = layout.tables[entity].propertyIDs
        return (entity, entry.keys, entry.heading.properties.compactMap(ids.firstIndex))
      })
  }

  /// The changes, in the terms of one build's models.
  func changes(in layout: Layout) -> [RowChanges] {
    entries.compactMap { entry in
      guard let entity = layout.entity(named: entry.heading.entity) else { return nil }
      let table: Layout.Table = layout.tables[entity]
      let known: [(offset: Int, property: Int)] = entry.heading.properties.enumerated()
        .compactMap { offset, id in table.propertyIDs.firstIndex(of: id).map { (offset, $0) } }
      var changes: RowChanges = RowChanges(
        entry.heading.kind, in: entity, keys: entry.keys, properties: known.map(\.property))
      changes.classNumber = entry.heading.subclass.flatMap { table.classColumn?.numbers[$0] } ?? 0
      changes.tombstones = entry.tombstones.map { texts in
        known.map { offset, property in
          guard case .attribute(let column) = table.places[property] else { return .null }
          return texts[offset].flatMap { StoreValue(storedText: $0, as: column.type) } ?? .null
        }
      }
      return changes
    }
  }
}

extension ChangeRecord {
  /// Nil if the text is damaged.
  init?(decoding text: String) {
    let json: Data? =
      text.hasPrefix("[") ? Data(text.utf8) : Data(base64Encoded: text)?.inflated(limit: 1 << 32)
    guard let entries = json.flatMap({ try? JSONDecoder().decode([Entry].self, from: $0) }) else {
      return nil
    }
    self.entries = entries
  }
}

/// `keys` has each key as the step from the one before, or from zero. A negative one, -n, stands for n
/// steps of one. It is one string, since `Codable` is slow at arrays.
extension ChangeRecord.Entry: Decodable {
  private enum CodingKeys: CodingKey {
    case kind, entity, subclass, properties, keys, tombstones
  }

  init(from decoder: any Decoder) throws {
    let fields: KeyedDecodingContainer<CodingKeys> = try decoder.container(keyedBy: CodingKeys.self)
    heading = try ChangeRecord.Heading(
      kind: fields.decode(RowChanges.Kind.self, forKey: .kind),
      entity: fields.decode(String.self, forKey: .entity),
      subclass: fields.decodeIfPresent(String.self, forKey: .subclass),
      properties: fields.decodeIfPresent([Int].self, forKey: .properties) ?? [])
    tombstones = try fields.decodeIfPresent([[String?]].self, forKey: .tombstones) ?? []
    keys = KeyRuns()
    let damage: DecodingError = .dataCorruptedError(
      forKey: .keys, in: fields, debugDescription: "The keys or the tombstones are not valid.")
    var last: Int64 = 0
    for word in try fields.decode(String.self, forKey: .keys).utf8.split(
      separator: UInt8(ascii: " "))
    {
      guard let step = Int64(Substring(word)), step != 0, step.magnitude <= UInt64(Int64.max - last)
      else { throw damage }
      let first: Int64 = last + max(step, 1)
      last += abs(step)
      keys.append(first...last)
    }
    guard tombstones.isEmpty || tombstones.count == keys.count,
      tombstones.allSatisfy({ [heading] in $0.count == heading.properties.count })
    else { throw damage }
  }

  /// `JSONEncoder` would take a tenth of a small save's time, and so gets only what may need escapes.
  fileprivate func encode(into json: inout [UInt8]) throws {
    func add(_ text: String) { json.append(contentsOf: text.utf8) }
    func add(name: String) throws {
      guard
        name.utf8.allSatisfy({ $0 >= 0x20 && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\") })
      else {
        json += try JSONEncoder().encode(name)
        return
      }
      add("\"" + name + "\"")
    }
    add(#"{"kind":"#)
    try add(name: heading.kind.rawValue)
    add(#","entity":"#)
    try add(name: heading.entity)
    if let subclass = heading.subclass {
      add(#","subclass":"#)
      try add(name: subclass)
    }
    for (offset, property) in heading.properties.enumerated() {
      add(offset == 0 ? #","properties":["# : ",")
      add(String(property))
    }
    add(heading.properties.isEmpty ? #","keys":""# : #"],"keys":""#)
    var last: Int64 = 0
    for run in keys.runs {
      if last > 0 { json.append(UInt8(ascii: " ")) }
      add(String(run.lowerBound - last))
      if run.upperBound > run.lowerBound { add(" " + String(run.lowerBound - run.upperBound)) }
      last = run.upperBound
    }
    add(tombstones.isEmpty ? "\"" : #"","tombstones":"#)
    if !tombstones.isEmpty { json += try JSONEncoder().encode(tombstones) }
    add("}")
  }
}
