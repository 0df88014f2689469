import Foundation
import Testing

@testable import QuirePorting

/// A copy of one of the projects that the window check builds.
final class Sample {
  private let top = Path(URL.temporaryDirectory.path).appending(UUID().uuidString)
  let root: Path
  let project: Path

  init(_ layout: String) throws {
    root = top.appending(layout)
    try FileManager.default.createDirectory(at: top.url, withIntermediateDirectories: true)
    let original = Path(#filePath).withoutLinks.appending(
      "../../../Scripts/checks/window-support/Projects/\(layout)")
    try FileManager.default.copyItem(at: original.url, to: root.url)
    project = try #require(root.children.first { $0.suffix == "xcodeproj" })
  }

  deinit { try? FileManager.default.removeItem(at: top.url) }

  var projectFile: Path { project.appending("project.pbxproj") }

  func read(_ file: String) throws -> String {
    try root.appending(file).lines().joined(separator: "\n")
  }

  func write(_ file: String, _ text: String = "") throws {
    let path = root.appending(file)
    try FileManager.default.createDirectory(at: path.parent.url, withIntermediateDirectories: true)
    try path.write(Data(text.utf8))
  }

  /// Changes the text of the project file.
  func replace(_ old: String, with new: String) throws {
    let text = try read(projectFile.description)
    try #require(text.contains(old))
    try write(projectFile.description, text.replacing(old, with: new))
  }

  @discardableResult func port(_ options: String...) throws -> String {
    try PortCommand(arguments: [project.description] + options).run()
  }

  /// The manifest that the command writes now, on one line.
  func manifest() throws -> String {
    try port("--force")
    return try read("Package.swift").replacing(/\n\s*/, with: "")
  }

  /// The message that the command fails with.
  func failure(_ options: String...) -> String {
    do {
      _ = try PortCommand(arguments: [project.description] + options).run()
      return "It did not fail."
    } catch {
      return "\(error)"
    }
  }
}
