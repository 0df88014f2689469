import Foundation

/// Writes what Xcode's build adds to a target. `QuireAppPlugin` runs it.
package struct Generator {
  private let output: Path
  private let module: String
  private let bundleName: String
  private let isApp: Bool
  private let isTests: Bool
  /// Nil in a package that was written by hand.
  private let project: Path?
  private let resources: [Path]

  /// Reads the arguments that the plug-in passes.
  package init(arguments: [String]) throws {
    guard arguments.count >= 5 else {
      throw PortError(
        "Usage: QuireGenerator OUTPUT MODULE BUNDLE app|tests|other PROJECT|'' RESOURCE...")
    }
    (output, module, bundleName) = (Path(arguments[0]), arguments[1], arguments[2])
    (isApp, isTests) = (arguments[3] == "app", arguments[3] == "tests")
    project = arguments[4].isEmpty ? nil : Path(arguments[4])
    resources = arguments.dropFirst(5).map(Path.init)
  }

  /// Writes the Swift file and, for an app, its `Info.plist`.
  package func run() throws {
    let target: Target? = try project.flatMap(target)
    let symbols: AssetSymbols = AssetSymbols(in: resources, settings: target?.debug)
    try write(
      Data((source + (isTests ? Self.testSupport : "") + symbols.source).utf8),
      to: "QuireGenerated.swift")
    guard isApp else { return }
    let info: [String: Any] = try target.map(InfoPlist.entries) ?? ["CFBundleName": module]
    try write(
      PropertyListSerialization.data(fromPropertyList: info, format: .xml, options: 0),
      to: "QuireInfo.plist")
  }

  private func target(in path: Path) throws -> Target? {
    // A module whose name was taken has underscores after it.
    let candidates: [Target] = try Target.all(in: Project(at: path)).filter {
      ($0.kind == .app) == isApp && module.hasPrefix($0.linkableName)
        && module.dropFirst($0.linkableName.count).allSatisfy { $0 == "_" }
    }
    guard isApp, candidates.isEmpty else { return candidates.first }
    throw PortError(
      "'\(path)' has no app with the module \(module). Run quire-port again with --force.")
  }

  /// Types have their modules' names, since the app may have types of the same names. A declaration
  /// in the app's own module hides Foundation's.
  private var source: String {
    let registration: String = """

      @_dynamicReplacement(for: _appBundleName())
      nonisolated func _quireAppBundleName() -> String? { \(bundleName.literal) }

      """
    return """
      // Written by QuireAppPlugin.
      @_exported import QuireApp
      import SwiftUI

      private nonisolated let resourceBundle: Foundation.Bundle = ._resources(named: \(bundleName.literal))

      extension Foundation.Bundle {
        public nonisolated static var main: Foundation.Bundle { ._app }
      }

      extension Foundation.FileManager {
        nonisolated func urls(for kind: SearchPathDirectory, in domains: SearchPathDomainMask) -> [Foundation.URL] {
          _appURLs(for: kind, in: domains)
        }

        nonisolated func url(
          for kind: SearchPathDirectory, in domain: SearchPathDomainMask, appropriateFor url: Foundation.URL?, create: Bool
        ) throws -> Foundation.URL {
          try _appURL(for: kind, in: domain, near: url, create: create)
        }
      }

      nonisolated func NSSearchPathForDirectoriesInDomains(
        _ kind: Foundation.FileManager.SearchPathDirectory, _ domains: Foundation.FileManager.SearchPathDomainMask, _: Bool
      ) -> [String] {
        Foundation.FileManager.default._appURLs(for: kind, in: domains).map(\\.path)
      }

      nonisolated func NSLocalizedString(
        _ key: String, tableName: String? = nil, bundle: Foundation.Bundle = ._app, value: String = "",
        comment: String
      ) -> String {
        _LocalizedFormats.string(key, table: tableName, bundle: bundle, value: value)
      }

      extension String {
        nonisolated init(format: String, _ count: Int) {
          self = _LocalizedFormats.formatted(format, [count], locale: nil)
        }

        nonisolated static func localizedStringWithFormat(
          _ format: String, _ arguments: any CVarArg...
        ) -> String {
          _LocalizedFormats.formatted(format, arguments, locale: .current)
        }
      }
      \(isApp ? registration : "")
      """
  }

  /// The package manager lists XCTest's methods in calls of `testCase`. XCTest's own traps on one that is on the main
  /// actor and not `async`, although it runs on the main thread.
  private static let testSupport: String =
    "\nimport XCTest\n"
    + ["throws ", ""].map { effect in
      """

      nonisolated func testCase<Case: XCTestCase>(
        _ tests: [(String, (Case) -> @MainActor () \(effect)-> Void)]
      ) -> XCTestCaseEntry {
        (Case.self, tests.map { name, method in
          (name, { instance in
            let test: @MainActor () throws -> Void = method(instance as! Case)
            try MainActor.assumeIsolated { try test() }
          })
        })
      }

      """
    }.joined()

  /// Leaves an unchanged file alone, so that the module is not compiled again.
  private func write(_ data: Data, to name: String) throws {
    let file: Path = output.appending(name)
    if (try? file.data()) != data { try file.write(data) }
  }
}
