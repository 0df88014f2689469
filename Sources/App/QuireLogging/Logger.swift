/// Writes messages to standard error, a line each: `[level] subsystem/category: message`.
public struct Logger: Sendable {
  private let log: OSLog

  public init(subsystem: String, category: String) {
    log = OSLog(subsystem: subsystem, category: category)
  }

  public init(_ log: OSLog = .default) { self.log = log }

  public func log(level: OSLogType, _ message: OSLogMessage) {
    log.write(message.text, level: level.name)
  }
  public func log(_ message: OSLogMessage) { notice(message) }
  public func trace(_ message: OSLogMessage) { debug(message) }
  public func debug(_ message: OSLogMessage) { log(level: .debug, message) }
  public func info(_ message: OSLogMessage) { log(level: .info, message) }
  public func notice(_ message: OSLogMessage) { log(level: .default, message) }
  public func warning(_ message: OSLogMessage) { log.write(message.text, level: "warning") }
  public func error(_ message: OSLogMessage) { log(level: .error, message) }
  public func critical(_ message: OSLogMessage) { fault(message) }
  public func fault(_ message: OSLogMessage) { log(level: .fault, message) }

  public func isEnabled(type: OSLogType) -> Bool { log.isEnabled(type: type) }
}

/// How much a message matters.
public struct OSLogType: Hashable, Sendable {
  public static let debug: Self = Self(name: "debug")
  public static let info: Self = Self(name: "info")
  public static let `default`: Self = Self(name: "notice")
  public static let error: Self = Self(name: "error")
  public static let fault: Self = Self(name: "fault")

  fileprivate let name: String
}

/// The source of messages.
public final class OSLog: Sendable {
  public static let `default`: OSLog = OSLog(prefix: "")
  public static let disabled: OSLog = OSLog(prefix: nil)

  /// Nil if nothing is written.
  private let prefix: String?

  private init(prefix: String?) { self.prefix = prefix }

  public convenience init(subsystem: String, category: String) {
    self.init(prefix: "\(subsystem)/\(category): ")
  }

  public func isEnabled(type: OSLogType) -> Bool { prefix != nil }

  fileprivate func write(_ text: String, level: String) {
    guard let prefix else { return }
    try? FileHandle.standardError.write(contentsOf: Data("[\(level)] \(prefix)\(text)\n".utf8))
  }
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Writes a message with specifiers such as `%d` and `%{public}@`.
public func os_log(
  _ format: StaticString, log: OSLog = .default, type: OSLogType = .default, _ arguments: Any...
) {
  log.write(OSLogMessage(format: format.description, arguments).text, level: type.name)
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Writes a message with specifiers such as `%d` and `%{public}@`.
public func os_log(
  _ type: OSLogType, log: OSLog = .default, _ format: StaticString, _ arguments: Any...
) {
  log.write(OSLogMessage(format: format.description, arguments).text, level: type.name)
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Writes a message with interpolated values.
@_disfavoredOverload
public func os_log(_ message: OSLogMessage) { Logger().log(message) }

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Writes a message with interpolated values.
@_disfavoredOverload
public func os_log(_ type: OSLogType, log: OSLog = .default, _ message: OSLogMessage) {
  Logger(log).log(level: type, message)
}
