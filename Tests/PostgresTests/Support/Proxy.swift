#if Postgres
  import Foundation
  import TestSupport
  import Testing

  /// A port on loopback, held until this is released. Nothing answers unless somebody accepts.
  final class LoopbackPort: Sendable {
    let descriptor = LoopbackPort.makeSocket()
    let number: Int

    init() throws {
      var (address, length) = (Self.address(port: 0), socklen_t(MemoryLayout<sockaddr>.size))
      try #require(bind(descriptor, &address, length) == 0 && listen(descriptor, 128) == 0)
      getsockname(descriptor, &address, &length)
      number = Int(unsafeBitCast(address, to: sockaddr_in.self).sin_port.bigEndian)
    }

    deinit { close(descriptor) }

    static func makeSocket() -> Int32 {
      socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    }

    static func address(port: Int) -> sockaddr {
      var address = sockaddr_in()
      (address.sin_family, address.sin_port) = (sa_family_t(AF_INET), UInt16(port).bigEndian)
      address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
      return unsafeBitCast(address, to: sockaddr.self)
    }
  }

  /// Stands between a container and the test cluster, and breaks connections to order.
  final class Proxy: @unchecked Sendable {
    enum Fault: CaseIterable {
      /// The server never gets the message.
      case requestLost
      /// The server acts on it, and the client never hears.
      case answerLost
      /// The server never gets it, and believes that the client is still there.
      case serverUnaware
      /// The server acts on it, and believes that the client is still there.
      case answerLostUnaware

      var reachesServer: Bool { self == .answerLost || self == .answerLostUnaware }
    }

    let url: String
    private let port: LoopbackPort
    private let lock = NSLock()
    private var trap: (text: Data, fault: Fault, staysDown: Bool)?
    private var isDown = false
    private var clients: Set<Int32> = []
    private var counts = (roundTrips: 0, mostConnections: 0)

    init() throws {
      port = try LoopbackPort()
      var parts = try #require(URLComponents(string: TestCluster.url))
      let target = try #require(parts.port)
      parts.port = port.number
      url = try #require(parts.string)
      Thread.detachNewThread { [self] in
        while case let client = accept(port.descriptor, nil, nil), client >= 0 || errno == EINTR {
          if client >= 0 { Thread.detachNewThread { [self] in relay(client, to: target) } }
        }
      }
    }

    var roundTrips: Int { lock.withLock { counts.roundTrips } }
    var mostConnections: Int { lock.withLock { counts.mostConnections } }
    var hasSprung: Bool { lock.withLock { trap == nil } }

    /// Breaks the next connection to send `text`.
    func fail(at text: String, _ fault: Fault, stayingDown: Bool = false) {
      lock.withLock { trap = (Data(text.utf8), fault, stayingDown) }
    }

    func goDown() {
      lock.withLock {
        isDown = true
        for client in clients { shutdown(client, Int32(SHUT_RDWR)) }
      }
    }

    func comeUp() { lock.withLock { isDown = false } }

    func stop() {
      goDown()
      shutdown(port.descriptor, Int32(SHUT_RDWR))
    }

    private func relay(_ client: Int32, to target: Int) {
      let server = LoopbackPort.makeSocket()
      defer {
        lock.withLock { _ = clients.remove(client) }
        close(client)
        close(server)
      }
      let isAdmitted = lock.withLock {
        clients.insert(client)
        counts.mostConnections = max(counts.mostConnections, clients.count)
        return !isDown
      }
      var (address, on) = (LoopbackPort.address(port: target), Int32(1))
      guard isAdmitted, connect(server, &address, socklen_t(MemoryLayout<sockaddr>.size)) == 0
      else {
        return
      }
      for end in [client, server] { setsockopt(end, Int32(IPPROTO_TCP), TCP_NODELAY, &on, 4) }
      while true {
        var ends = [client, server].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
        poll(&ends, 2, -1)
        if ends[1].revents != 0 {
          guard let data = receive(from: server) else { return }
          forward(data, to: client)
        } else if ends[0].revents != 0 {
          guard let data = receive(from: client) else { return }
          if let fault = note(data) { return inflict(fault, on: data, client, server) }
          forward(data, to: server)
        }
      }
    }

    private func note(_ request: Data) -> Fault? {
      lock.withLock {
        // A client waits for the server only after a Sync message.
        if request.suffix(5) == Data([0x53, 0, 0, 0, 4]) { counts.roundTrips += 1 }
        guard let (text, fault, staysDown) = trap, request.range(of: text) != nil else {
          return nil
        }
        (trap, isDown) = (nil, staysDown)
        return fault
      }
    }

    private func inflict(_ fault: Fault, on request: Data, _ client: Int32, _ server: Int32) {
      if fault.reachesServer {
        forward(request, to: server)
        _ = receive(from: server)
      }
      guard fault == .serverUnaware || fault == .answerLostUnaware else { return }
      shutdown(client, Int32(SHUT_RDWR))
      while receive(from: server) != nil {}
    }

    private func receive(from socket: Int32) -> Data? {
      var buffer = [UInt8](repeating: 0, count: 1 << 16)
      let count = recv(socket, &buffer, buffer.count, 0)
      return count > 0 ? Data(buffer[..<count]) : nil
    }

    private func forward(_ data: Data, to socket: Int32) {
      _ = data.withUnsafeBytes { send(socket, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
    }
  }
#endif
