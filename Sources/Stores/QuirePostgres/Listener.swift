#if Postgres
  import Foundation
  import QuireStore

  /// Waits for other containers' notifications, on a thread and a connection of its own.
  ///
  /// A notification only says that the change feed is worth reading. So nothing is missed as long as
  /// the handler is also called after every gap in listening, and now and then for a save that a fault has
  /// cut off before its notification.
  final class Listener: @unchecked Sendable {
    /// How long the connection may be silent before it is tested.
    private static let heartbeat: Duration = .seconds(10)

    private let server: Server
    private let channel: Channel
    private let handler: @Sendable () -> Void
    /// Closing the second makes the first readable, which ends the thread.
    private var stopper: [Int32] = [-1, -1]

    init(server: Server, channel: Channel, handler: @escaping @Sendable () -> Void) throws {
      (self.server, self.channel, self.handler) = (server, channel, handler)
      let kind: Int32 = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
      guard socketpair(AF_UNIX, kind, 0, &stopper) == 0 else {
        throw StoreError(
          .inputOutput, "Cannot listen for saves: \(String(cString: strerror(errno))).",
          remedy: "Raise the limit on open files.")
      }
      let thread: Thread = Thread { self.run() }
      thread.name = "Quire.Listener"
      thread.start()
    }

    func stop() { close(stopper[1]) }

    private func run() {
      defer { close(stopper[0]) }
      var pause: Duration = .zero
      while wait(pause, on: -1) != .stopped {
        do {
          let session: Session = try Session(server)
          do {
            // A standby refuses to listen. The handler is then called at each try, which is polling.
            defer { handler() }
            try subscribe(session)
          }
          pause = .zero
          return try listen(to: session)
        } catch {
          pause = min(pause * 2 + .milliseconds(50), .seconds(2))
        }
      }
    }

    private func listen(to session: Session) throws {
      while true {
        if try session.notifications().contains(where: { $0 != channel.origin }) { handler() }
        switch wait(Self.heartbeat, on: session.socket) {
        case .stopped: return
        case .readable: break
        case .silent:
          try subscribe(session)
          handler()
        }
      }
    }

    /// Repeating it changes nothing, so it serves as the heartbeat too.
    private func subscribe(_ session: Session) throws {
      try session.send("LISTEN \(channel.name)")
      try session.finish(until: .now + Self.heartbeat)
    }

    private enum Event { case stopped, readable, silent }

    private func wait(_ time: Duration, on socket: Int32) -> Event {
      var requests: [pollfd] = [stopper[0], socket].map {
        pollfd(fd: $0, events: Int16(POLLIN), revents: 0)
      }
      let count: Int32 = poll(&requests, 2, Int32(time.seconds * 1000))
      return requests[0].revents != 0 ? .stopped : count == 0 ? .silent : .readable
    }
  }
#endif
