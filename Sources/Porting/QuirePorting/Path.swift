import Foundation

/// An absolute path without `.` or `..` in it.
struct Path: Hashable, Comparable, CustomStringConvertible {
  private(set) var components: [String] = []

  /// A relative path starts from the working directory.
  init(_ text: String) {
    self = appending(FileManager.default.currentDirectoryPath).appending(text)
  }

  private init(components: some Sequence<String>) { self.components = Array(components) }

  var description: String { "/" + components.joined(separator: "/") }
  var url: URL { URL(filePath: description) }
  var name: String { components.last ?? "" }
  var stem: String { suffix.isEmpty ? name : String(name.dropLast(suffix.count + 1)) }
  var parent: Path { Path(components: components.dropLast()) }
  var exists: Bool { FileManager.default.fileExists(atPath: description) }
  var withoutLinks: Path { Path(url.resolvingSymlinksInPath().path) }

  /// The extension, without its dot.
  var suffix: String {
    name.dropFirst().lastIndex(of: ".").map { String(name[$0...].dropFirst()) } ?? ""
  }

  var isFolder: Bool {
    var isFolder: ObjCBool = false
    return FileManager.default.fileExists(atPath: description, isDirectory: &isFolder)
      && isFolder.boolValue
  }

  /// What a folder holds, in order and without hidden files.
  var children: [Path] { names.filter { !$0.hasPrefix(".") }.map(appending) }

  private var names: [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: description)) ?? []).sorted()
  }

  /// The path as the disk spells it, or nil if nothing is there. A Mac ignores case and the form of
  /// accents in names, so a project may spell them otherwise.
  var onDisk: Path? {
    if exists { return self }
    guard let folder: Path = parent.onDisk else { return nil }
    return folder.names.first { $0 == name }.map(folder.appending)
      ?? folder.names.first { $0.lowercased() == name.lowercased() }.map(folder.appending)
  }

  func appending(_ text: String) -> Path {
    var result: [String] = text.utf8.first == UInt8(ascii: "/") ? [] : components
    for part in text.unicodeScalars.split(separator: "/").map(String.init) where part != "." {
      if part == ".." { _ = result.popLast() } else { result.append(part) }
    }
    return Path(components: result)
  }

  /// Whether `other` is this path or lies under it.
  func contains(_ other: Path) -> Bool { other.components.starts(with: components) }

  func commonAncestor(with other: Path) -> Path {
    Path(components: zip(components, other.components).prefix { $0 == $1 }.map(\.0))
  }

  func relative(to folder: Path) -> String {
    let shared: Int = commonAncestor(with: folder).components.count
    let steps: [String] =
      folder.components.dropFirst(shared).map { _ in ".." } + components.dropFirst(shared)
    return steps.isEmpty ? "." : steps.joined(separator: "/")
  }

  func data() throws -> Data {
    do {
      return try Data(contentsOf: url)
    } catch {
      throw PortError("'\(self)' cannot be read. \(error.localizedDescription)")
    }
  }

  func lines() throws -> [Substring] {
    String(decoding: try data(), as: UTF8.self).trimmingPrefix("\u{FEFF}")
      .split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }
  }

  func write(_ data: Data) throws {
    do {
      try data.write(to: url, options: .atomic)
    } catch {
      throw PortError("'\(self)' cannot be written. \(error.localizedDescription)")
    }
  }

  static func < (first: Path, second: Path) -> Bool {
    first.components.lexicographicallyPrecedes(second.components)
  }
}
