import Foundation

/// Another process on a store. It takes a command on each line, and ends its reply with a line.
package final class Worker {
  /// Set by Scripts/checks/crashes.
  package static let isFullSize = ProcessInfo.processInfo.environment["QUIRE_FULL_SIZE"] != nil

  package let id: pid_t
  private let socket: Int32
  private var unread: [UInt8] = []
  private var isRunning = true

  /// The tests' executable is built beside the worker's.
  private static let program = URL(filePath: "/proc/self/exe").resolvingSymlinksInPath()
    .deletingLastPathComponent().appending(path: "StoreWorker").path

  package init(on location: String) throws {
    var ends: [Int32] = [-1, -1]
    let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
    try demand(socketpair(AF_UNIX, type, 0, &ends) == 0, "no socket pair")
    defer { close(ends[1]) }
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    for stream: Int32 in [0, 1] { posix_spawn_file_actions_adddup2(&actions, ends[1], stream) }
    let arguments = [Self.program, location].map { $0.withCString(strdup) } + [nil]
    defer { for argument in arguments { free(argument) } }
    var id: pid_t = 0
    let code = posix_spawn(&id, Self.program, &actions, nil, arguments, environ)
    try demand(code == 0, "cannot start \(Self.program): \(String(cString: strerror(code)))")
    (self.id, socket) = (id, ends[0])
  }

  deinit {
    kill()
    close(socket)
  }

  package func send(_ command: String) {
    Glibc.send(socket, command + "\n", command.utf8.count + 1, Int32(MSG_NOSIGNAL))
  }

  /// The next whole line, or nil once the process has ended.
  package func nextLine() throws -> String? {
    while true {
      if let end = unread.firstIndex(of: UInt8(ascii: "\n")) {
        defer { unread.removeSubrange(...end) }
        return String(decoding: unread[..<end], as: UTF8.self)
      }
      var request = pollfd(fd: socket, events: Int16(POLLIN), revents: 0)
      let ready = poll(&request, 1, 600_000)
      if ready < 0 { continue }
      try demand(ready > 0, "the worker has been silent for ten minutes")
      var buffer = [UInt8](repeating: 0, count: 4096)
      let count = read(socket, &buffer, buffer.count)
      guard count > 0 else { return nil }
      unread += buffer[..<count]
    }
  }

  /// The reply to a command: its result, or "error" and a description.
  package func ask(_ command: String) throws -> String {
    send(command)
    return try nextLine() ?? "the worker ended"
  }

  /// Runs commands that have no result.
  package func run(_ commands: String...) throws {
    for command in commands {
      send(command)
      try awaitSuccess()
    }
  }

  package func awaitSuccess() throws {
    let reply = try nextLine() ?? "the worker ended"
    try demand(reply == "ok", reply)
  }

  /// Sends SIGKILL and waits for the end. What the process had written can still be read.
  package func kill() {
    guard exchange(&isRunning, with: false) else { return }
    Glibc.kill(id, SIGKILL)
    while waitpid(id, nil, 0) < 0, errno == EINTR {}
  }
}
