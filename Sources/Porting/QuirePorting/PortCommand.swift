import Foundation

/// The command `quire-port`.
package struct PortCommand {
  private static let help: String = """
    Usage: quire-port [OPTIONS] App.xcodeproj

    Writes a Package.swift beside an Xcode project, and changes nothing else. Then 'swift run'
    opens the app on Linux, and 'swift test' runs its unit tests.

    Options:
      --target NAME    The app to port, if the project has several
      --output FOLDER  Where to write Package.swift. All the app's files must be under it
      --quire FOLDER   The checkout of Quire to depend on, if not the one that built this command
      --force          Replace a Package.swift that is already there
      -h, --help       Show this text
    """

  private var values: [String: String] = [:]
  private var switches: Set<String> = []
  private var operands: [String] = []

  /// Reads the arguments that follow the command's name.
  package init(arguments: [String]) throws {
    var rest: ArraySlice<String> = arguments[...]
    while let argument: String = rest.popFirst() {
      let option: String = String(argument.prefix { $0 != "=" })
      if ["--target", "--output", "--quire"].contains(option) {
        values[option] =
          option == argument ? rest.popFirst() : String(argument.dropFirst(option.count + 1))
        if values[option] == nil { throw PortError("\(option) needs a value. See --help.") }
      } else if ["--force", "--help", "-h"].contains(argument) {
        switches.insert(argument)
      } else if argument.hasPrefix("-") {
        throw PortError("There is no option \(argument). See --help.")
      } else {
        operands.append(argument)
      }
    }
  }

  /// Writes the manifest, and returns what to tell the user.
  package func run() throws -> String {
    guard switches.isDisjoint(with: ["--help", "-h"]) else { return Self.help }
    let project: Project = try Project(at: projectPath())
    let root: Path = values["--output"].map { Path($0).withoutLinks } ?? project.path.parent
    let manifest: Path = root.appending("Package.swift")
    guard !manifest.exists || switches.contains("--force") else {
      throw PortError("'\(manifest)' is already there. Pass --force to replace it.")
    }
    let quire: Checkout = try Checkout(
      at: Path(values["--quire"] ?? #filePath + "/../../../..").withoutLinks)
    guard root.name.lowercased() != quire.path.name.lowercased() else {
      throw PortError(
        "The package manager knows a package by its folder's name, and Quire's is '\(root.name)' too. Rename one."
      )
    }
    let package: PortedPackage = try PortedPackage(
      project, app: values["--target"], root: root, quire: quire)
    let report: String = try Report(package: package).text()
    try manifest.write(Data(Manifest(package: package).text.utf8))
    return report
  }

  private func projectPath() throws -> Path {
    guard operands.count == 1 else {
      throw PortError(
        "Name one project, in quotes if it has spaces: quire-port App.xcodeproj. See --help.")
    }
    let path: Path = Path(operands[0]).withoutLinks
    guard path.exists else { throw PortError("There is nothing at '\(path)'. Check the path.") }
    if path.suffix == "xcodeproj" { return path }
    if path.name == "project.pbxproj" { return path.parent }
    let projects: [Path] = path.children.filter { $0.suffix == "xcodeproj" }
    guard projects.count == 1 else {
      throw PortError("'\(path)' is not an Xcode project. Name the app's .xcodeproj.")
    }
    return projects[0]
  }
}
