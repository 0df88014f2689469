import Foundation
import TestSupport

extension TestStore {
  /// What the `sqlite3` shell prints for some SQL on this store.
  func shell(_ sql: String, file: URL? = nil) throws -> String {
    let (process, output) = (Process(), Pipe())
    process.executableURL = URL(filePath: "/usr/bin/env")
    process.arguments = ["sqlite3", (file ?? url).path, sql]
    (process.standardOutput, process.standardError) = (output, output)
    try process.run()
    defer { process.waitUntilExit() }
    return String(decoding: try output.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self)
  }
}
