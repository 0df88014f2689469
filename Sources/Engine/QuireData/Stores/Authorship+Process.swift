import QuireFoundation
import QuireStore

extension Authorship {
  private static let process: String =
    "\(ProcessInfo.processInfo.processName).\(ProcessInfo.processInfo.processIdentifier)"

  /// For a transaction of this process.
  init(author: String?) {
    self.init(author: author, program: ProgramFolders.name, process: Self.process)
  }
}
