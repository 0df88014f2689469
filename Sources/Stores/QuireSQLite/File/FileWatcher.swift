import Foundation
import QuireStore

/// Reports writes to a file, which need not exist yet. It costs nothing while idle.
///
/// It also reports a writer's closing the file, which even a killed one does.
final class FileWatcher {
  private let watch: Int32
  private let token: UUID = UUID()

  init(path: String, handler: @escaping @Sendable () -> Void) throws {
    let url: URL = URL(filePath: path)
    watch = try Inotify.shared.add(
      Inotify.Client(token: token, name: url.lastPathComponent, handler: handler),
      folder: url.deletingLastPathComponent().path)
  }

  deinit { Inotify.shared.remove(token, from: watch) }
}

/// The process's one inotify instance; a user gets only 128.
private final class Inotify: @unchecked Sendable {
  struct Client {
    let token: UUID
    let name: String
    let handler: @Sendable () -> Void
  }

  static let shared: Inotify = Inotify()

  private let lock: NSLock = NSLock()
  private var descriptor: Int32 = -1
  private var source: (any DispatchSourceRead)?
  private var clients: [Int32: [Client]] = [:]

  func add(_ client: Client, folder: String) throws -> Int32 {
    try lock.withLock {
      if descriptor < 0 { descriptor = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC)) }
      let watch: Int32 =
        descriptor < 0
        ? -1 : inotify_add_watch(descriptor, folder, UInt32(IN_MODIFY | IN_CLOSE_WRITE))
      guard watch >= 0 else { throw StoreError(errno: errno, doing: "watch \(folder) for changes") }
      clients[watch, default: []].append(client)
      if source == nil {
        source = DispatchSource.makeReadSource(fileDescriptor: descriptor)
        source?.setEventHandler { [descriptor] in self.deliver(from: descriptor) }
        source?.activate()
      }
      return watch
    }
  }

  func remove(_ token: UUID, from watch: Int32) {
    lock.withLock {
      clients[watch]?.removeAll { $0.token == token }
      guard clients[watch]?.isEmpty == true else { return }
      clients[watch] = nil
      inotify_rm_watch(descriptor, watch)
    }
  }

  private func deliver(from descriptor: Int32) {
    var buffer: [UInt8] = Array(repeating: 0, count: 16_384)
    let count: Int = read(descriptor, &buffer, buffer.count)
    let clients: [Int32: [Client]] = lock.withLock { self.clients }
    var offset: Int = 0
    while offset < count {
      let event: inotify_event = buffer.withUnsafeBytes {
        $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self)
      }
      offset += MemoryLayout<inotify_event>.size
      let name: String = String(
        decoding: buffer[offset..<offset + Int(event.len)].prefix { $0 != 0 }, as: UTF8.self)
      offset += Int(event.len)
      let concerned: [Client] =
        event.mask & UInt32(IN_Q_OVERFLOW) != 0
        ? Array(clients.values.joined()) : clients[event.wd, default: []].filter { $0.name == name }
      for client in concerned { client.handler() }
    }
  }
}
