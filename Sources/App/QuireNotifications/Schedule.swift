import QuireFoundation

/// The requests that are waiting, in a file that outlasts the program and that its copies share.
struct Schedule {
  struct Entry: Codable {
    let identifier: String
    let content: UNNotificationContent.Values
    let rule: UNNotificationTrigger.Rule?
    let repeats: Bool
    var due: Date

    var request: UNNotificationRequest {
      UNNotificationRequest(
        identifier: identifier, content: UNNotificationContent(content),
        trigger: rule.map { UNNotificationTrigger.make($0, repeats: repeats) })
    }
  }

  static var standard: Schedule {
    Schedule(file: ProgramFolders.data.appending(path: "notifications.json"))
  }

  let file: URL

  func entries() throws -> [Entry] {
    guard FileManager.default.fileExists(atPath: file.path) else { return [] }
    do {
      return try JSONDecoder().decode([Entry].self, from: Data(contentsOf: file))
    } catch {
      throw UNError(
        description: "\(file.path) cannot be read (\(error)). Delete it to start afresh.")
    }
  }

  /// Changes the entries, while other threads and programs wait.
  func change<Result>(_ body: (inout [Entry]) -> Result) throws -> Result {
    let folder: URL = file.deletingLastPathComponent()
    try FileManager.default.createDirectory(
      at: folder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
    let lock: Int32 = open(file.path + ".lock", O_CREAT | O_RDWR | O_CLOEXEC, 0o600)
    defer { close(lock) }
    flock(lock, LOCK_EX)
    var entries: [Entry] = try entries()
    let result: Result = body(&entries)
    try JSONEncoder().encode(entries).write(to: file, options: .atomic)
    return result
  }

  /// Takes out what has come due. A request that repeats is due once, however often it has been missed.
  func takeDue(at now: Date) throws -> [UNNotification] {
    guard try entries().contains(where: { $0.due <= now }) else { return [] }
    return try change { entries in
      let due: [Entry] = entries.filter { $0.due <= now }.sorted { $0.due < $1.due }
      entries.removeAll { $0.due <= now }
      for var entry in due where entry.repeats {
        guard let next: Date = entry.request.trigger?.date(after: now) else { continue }
        entry.due = next
        entries.append(entry)
      }
      return due.map { UNNotification($0.request, date: $0.due) }
    }
  }
}

/// Why a request could not be scheduled.
public struct UNError: LocalizedError, CustomStringConvertible {
  public let description: String

  public var errorDescription: String? { description }
}
