import Foundation

/// An Xcode project: the table of objects in its `project.pbxproj`.
final class Project {
  /// An entry of the table, which names other entries by their identifiers.
  struct Object {
    let id: String
    let fields: [String: Any]

    var kind: String { self["isa"] ?? "" }

    subscript(key: String) -> String? { fields[key] as? String }

    func strings(_ key: String) -> [String] { fields[key] as? [String] ?? [] }
  }

  /// The `.xcodeproj` folder.
  let path: Path
  let root: Object
  private let table: [String: [String: Any]]
  /// Where each group and file reference is, by its identifier.
  private(set) var locations: [String: Path] = [:]

  /// The folder that the project's paths start from.
  var folder: Path { path.parent.appending(root["projectDirPath"] ?? "") }

  init(at path: Path) throws {
    self.path = path
    let file: Path = path.appending("project.pbxproj")
    guard file.exists else {
      throw PortError("'\(path)' has no project.pbxproj. Restore it from version control.")
    }
    let contents: [String: Any] = try Self.read(file)
    guard let table = contents["objects"] as? [String: [String: Any]],
      let id = contents["rootObject"] as? String, let fields: [String: Any] = table[id]
    else { throw Self.damage(to: file, "it has no root object") }
    (self.table, root) = (table, Object(id: id, fields: fields))
    for (id, fields) in table {
      for key in [
        "mainGroup", "targets", "buildPhases", "buildConfigurationList", "buildConfigurations",
      ] {
        let references: [String] =
          fields[key] as? [String] ?? [fields[key] as? String].compactMap { $0 }
        if let lost: String = references.first(where: { table[$0] == nil }) {
          throw Self.damage(to: file, "'\(key)' of object \(id) names \(lost), which is not there")
        }
      }
    }
    if let group: Object = object(root["mainGroup"]) { locate(group, in: folder) }
  }

  func object(_ id: String?) -> Object? {
    id.flatMap { id in table[id].map { Object(id: id, fields: $0) } }
  }

  /// As in Xcode, an identifier that a merge has left without its object is passed over.
  func objects(_ key: String, of owner: Object) -> [Object] {
    owner.strings(key).compactMap(object)
  }

  func objects(ofKind kind: String) -> [Object] {
    table.keys.sorted().compactMap(object).filter { $0.kind == kind }
  }

  private func locate(_ item: Object, in group: Path) {
    let base: Path? =
      switch item["sourceTree"] ?? "<group>" {
      case "<group>", "<absolute>": group
      case "SOURCE_ROOT": folder
      default: nil  // In the SDK, or among the build's products
      }
    guard locations[item.id] == nil, let location: Path = base?.appending(item["path"] ?? "") else {
      return
    }
    locations[item.id] = location.onDisk ?? location
    for child in objects("children", of: item) { locate(child, in: location) }
  }

  private static func read(_ file: Path) throws -> [String: Any] {
    let lines: [Substring] = try file.lines()
    if let index: Int = lines.firstIndex(where: {
      $0.hasPrefix("<<<<<<<") || $0.hasPrefix(">>>>>>>")
    }) {
      throw PortError("'\(file)' has a merge conflict at line \(index + 1). Resolve it first.")
    }
    let data: Data = Data(lines.joined(separator: "\n").utf8)
    let contents: Any? =
      (try? JSONSerialization.jsonObject(with: data))
      ?? (try? PropertyListSerialization.propertyList(from: data, format: nil))
    if let contents = contents as? [String: Any], !contents.isEmpty { return contents }
    guard let last: Substring = lines.last(where: { !$0.trimmed.isEmpty }) else {
      throw damage(to: file, "it is empty")
    }
    let isCutShort: Bool = lines[0].hasPrefix("// !$*UTF8*$!") && last.trimmed != "}"
    throw damage(to: file, isCutShort ? "it is cut short" : "it is not a valid property list")
  }

  private static func damage(to file: Path, _ cause: String) -> PortError {
    PortError("'\(file)' is damaged: \(cause). Restore it from version control.")
  }
}
