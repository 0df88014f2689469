import Foundation

/// Two ways of doing something, measured in turn so that both meet the same machine.
@MainActor
struct Workload {
  enum Unit {
    case seconds, bytes
  }

  enum Target {
    case ratio(Double)
    /// The most that the subject may exceed the reference by.
    case excess(Double)
    case none
  }

  /// Sets up, does the work once, checks the result, and returns the amount measured.
  typealias Side = @MainActor () throws -> Double

  let name: String
  let target: Target
  var unit: Unit = .seconds
  /// Whether it takes a million rows or very many saves, and so runs only when asked for.
  var isLarge: Bool = false
  let subject: Side
  let reference: Side

  /// A row of a Markdown table. Without a number of `runs`, a slow workload gets fewer than a quick one.
  func report(runs: Int?) throws -> String {
    var (subjects, references): ([Double], [Double]) = ([], [])
    // Sizes do not depend on what else the machine is doing.
    let deadline: ContinuousClock.Instant = .now + .seconds(1.5)
    for run in 0..<(unit == .seconds ? runs ?? 11 : 1) {
      if runs == nil, run >= 3, !run.isMultiple(of: 2), .now > deadline { break }
      references.append(try reference())
      subjects.append(try subject())
    }
    let (own, other): (Double, Double) = (
      Self.quantile(0.5, of: subjects), Self.quantile(0.5, of: references)
    )
    // A shared machine's speed changes from one second to the next, so each pair gives a ratio of its own.
    let ratio: Double = Self.quantile(0.5, of: zip(subjects, references).map(/))
    let (result, goal): (String, String) =
      switch target {
      case .ratio(let most):
        (
          String(format: most < 1 ? "%.3f" : "%.2f", ratio),
          "\(most)\(ratio <= most ? "" : " (missed)")"
        )
      case .excess(let most):
        ("+" + format(own - other), "+\(format(most))\(own - other <= most ? "" : " (missed)")")
      case .none: (String(format: "%.2f", ratio), "")
      }
    return "| \(name) | \(summary(subjects)) | \(summary(references)) | \(result) | \(goal) |"
  }

  private func summary(_ samples: [Double]) -> String {
    let spread: Double = (Self.quantile(0.75, of: samples) - Self.quantile(0.25, of: samples)) / 2
    let median: Double = Self.quantile(0.5, of: samples)
    return format(median) + String(format: " ±%.0f%%", 100 * spread / median)
  }

  private func format(_ amount: Double) -> String {
    switch unit {
    case .seconds where amount < 1e-6: String(format: "%.0f ns", amount * 1e9)
    case .seconds where amount < 1e-3: String(format: "%.1f µs", amount * 1e6)
    case .seconds: String(format: "%.1f ms", amount * 1e3)
    case .bytes:
      amount < 1e6 ? String(format: "%.0f B", amount) : String(format: "%.1f MB", amount / 1e6)
    }
  }

  private static func quantile(_ fraction: Double, of samples: [Double]) -> Double {
    samples.sorted()[Int((Double(samples.count - 1) * fraction).rounded())]
  }
}

/// A frame of its own, which a profile can be narrowed to.
@inline(never)
private func measured<Result>(_ work: () throws -> Result) rethrows -> Result {
  defer { withExtendedLifetime(ContinuousClock.now) {} }
  return try work()
}

struct WrongResult: Error {
  let file: StaticString
  let line: UInt
}

func require(_ condition: Bool, file: StaticString = #fileID, line: UInt = #line) throws {
  if !condition { throw WrongResult(file: file, line: line) }
}

/// The seconds that `work` takes. Checking its result, and releasing it, come after the clock stops.
func timed<Result>(
  on clock: clockid_t = CLOCK_MONOTONIC, _ work: () throws -> Result,
  isRight: (Result) throws -> Bool, file: StaticString = #fileID,
  line: UInt = #line
) throws -> Double {
  var now: Double {
    var time: timespec = timespec()
    clock_gettime(clock, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }
  let start: Double = now
  let result: Result = try measured(work)
  let seconds: Double = now - start
  try require(isRight(result), file: file, line: line)
  return seconds
}
