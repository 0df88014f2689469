import Foundation
import Quire
import TestSupport

/// The program that a `Worker` runs.
@main @MainActor
final class Commands {
  private let location = Location(text: CommandLine.arguments[1])
  private var context: ModelContext!
  private var disk: Disk?
  private var observer: ResultsObserver<Ledger.Book, Never>?
  private var reportedSteps: Int?

  static func main() async {
    let commands = Commands()
    let (lines, input) = AsyncStream.makeStream(of: String.self)
    Thread.detachNewThread {
      while let line = readLine() { input.yield(line) }
      input.finish()
    }
    for await line in lines {
      do {
        say(try commands.run(line.split(separator: " ")[...]) ?? "ok")
      } catch {
        say("error \(error)")
      }
    }
  }

  private nonisolated static func say(_ line: String) {
    write(1, line + "\n", line.utf8.count + 1)
  }

  private func run(_ words: ArraySlice<Substring>) throws -> String? {
    let number = words.dropFirst().first.flatMap { Int($0) } ?? 0
    switch words.first {
    // The process
    case "wait": break
    case "drop-privileges": try dropPrivileges()
    case "limit-file-size": try limitFileSize(to: number)
    case "use-disk": disk = Disk(folder: location.url.deletingLastPathComponent())
    case "die-at-call":
      var count = 0
      return try run(words.dropFirst(2)) { call in
        if call.operation != .read { count += 1 }
        return count == number
      }
    case "die-at-checkpoint":
      return try run(words.dropFirst()) { $0.operation == .write && $0.path.hasSuffix(".store") }

    // The ledger
    case "open": context = try location.open(Ledger.schema).manualContext()
    case "open-to-read":
      context = try location.open(Ledger.schema, allowsSave: false).manualContext()
    case "close": context = nil
    case "step": try Ledger.step(in: context)
    case "save": try context.save()
    case "audit": return String(try Ledger.audit(context.container))
    case "save-forever":
      while true {
        let step = try Ledger.step(in: context)
        try context.save()
        Self.say(String(step))
      }
    case "observe":
      observer = try ResultsObserver(modelContext: context.container.mainContext)
      reportedSteps = observer?.results.first?.steps
      reportSteps()

    // The other workloads
    case "migrate": _ = try location.open(Roster.newSchema, plan: Roster.self)
    case "enrol": try enrol(playersEach: number)
    case "write-format-sample":
      let context = try location.open(FormatSample.schema).manualContext()
      try FormatSample.write(to: context, withNul: location.isFile)
    case "count":
      let container = try location.open(Schema([Tally.self]))
      try onThreads(4) { _ in try Tally.raise(in: container, times: number) }
    case "mingle":
      let container = try location.open(Society.schema)
      try onThreads(2) { thread in
        var random = SeededGenerator(seed: 2 * number + thread)
        let participant = try Participant(container, undoes: thread == 0, observes: false)
        for count in 1... {
          try participant.step(using: &random)
          if thread == 0, count == 20 { Self.say("under way") }
        }
      }
    case "transfer":
      let container = try location.open(Bank.schema)
      try onThreads(8) { try Bank.transfer(in: container, times: 5, seed: 8 * number + $0) }
    default: try demand(false, "unknown command \(words)")
    }
    return nil
  }

  /// Opens the roster, creating or migrating it, and adds players from four contexts at once.
  private func enrol(playersEach count: Int) throws {
    let container = try location.open(Roster.newSchema, plan: Roster.self)
    try onThreads(4) { thread in
      let context = container.manualContext()
      for number in 0..<count {
        try context.store(Roster.New.Player(fullName: "\(getpid()) \(thread) \(number)"))
      }
    }
  }

  /// Says each new number of steps, prompted by observation alone.
  private func reportSteps() {
    let steps = withObservationTracking {
      observer?.results.first?.steps
    } onChange: {
      Task { @MainActor in self.reportSteps() }
    }
    if let steps, exchange(&reportedSteps, with: steps) != steps { Self.say(String(steps)) }
  }

  private func run(_ words: ArraySlice<Substring>, dyingAt isFatal: @escaping (Disk.Call) -> Bool)
    throws -> String?
  {
    let rule: Disk.Rule = { call in
      if isFatal(call) { raise(SIGKILL) }
      return nil
    }
    return try disk!.applying(rule) { try run(words) }
  }

  /// Root may write anything, so it hands the store's folder to nobody and becomes that user.
  private func dropPrivileges() throws {
    guard geteuid() == 0 else { return }
    let nobody: uid_t = 65534
    let folder = location.url.deletingLastPathComponent().path
    for name in try FileManager.default.contentsOfDirectory(atPath: folder) + ["."] {
      chown("\(folder)/\(name)", nobody, nobody)
    }
    try demand(setgid(nobody) == 0 && setuid(nobody) == 0, "cannot become an ordinary user")
  }

  /// Zero lifts the limit.
  private func limitFileSize(to bytes: Int) throws {
    signal(SIGXFSZ, SIG_IGN)
    let resource = __rlimit_resource_t(RLIMIT_FSIZE.rawValue)
    var limit = rlimit()
    getrlimit(resource, &limit)
    limit.rlim_cur = bytes == 0 ? limit.rlim_max : rlim_t(bytes)
    try demand(setrlimit(resource, &limit) == 0, "cannot limit the size of files")
  }
}
