import Foundation

/// Usage: Bench [--rows N] [--runs N] [--only PREFIX] [--large]
@main @MainActor
enum Bench {
  static func main() throws {
    func option(_ name: String) -> String? {
      CommandLine.arguments.firstIndex(of: name).flatMap {
        CommandLine.arguments.dropFirst($0 + 1).first
      }
    }
    for (name, task) in [
      ("--enumerate", MemoryWorkloads.enumerate), ("--search-history", HistoryWorkloads.search),
    ] {
      if let path = option(name) {
        return try MemoryWorkloads.printPeak(after: task(URL(filePath: path)))
      }
    }
    let rows: Int = max(1000, option("--rows").flatMap(Int.init) ?? 100_000)
    let runs: Int? = option("--runs").flatMap(Int.init).map { max(1, $0) }
    let isLarge: Bool = CommandLine.arguments.contains("--large")
    let scratch: Scratch = try Scratch()
    defer { scratch.remove() }

    #if Postgres
      let onServer: [Workload] = try PostgresWorkloads(rows: isLarge ? rows : max(1000, rows / 5))
        .all
    #else
      let onServer: [Workload] = []
    #endif
    let groups: [[Workload]] = [
      RowWorkloads(scratch, rows: rows).all, QueryWorkloads(scratch, rows: rows).all,
      BulkWorkloads(scratch, rows: rows).all, SmallSaveWorkloads(scratch, rows: rows).all,
      RelationshipWorkloads(scratch, rows: rows).all, ScalingWorkloads(rows: rows).all,
      ViewWorkloads(scratch, rows: rows).all, MemoryWorkloads(scratch, rows: rows).all,
      RowWorkloads(scratch, rows: rows).growth, ConversionWorkloads(scratch, rows: rows).all,
      HistoryWorkloads(scratch, rows: rows).all, onServer,
    ]
    let workloads: [Workload] = groups.joined().filter { isLarge || !$0.isLarge }
    print(
      "\(rows) rows; the median of \(runs.map(String.init) ?? "3 to 11") runs, ± half the range between the quartiles\n"
    )
    print("| Workload | Quire | Compared with | Ratio | Target |\n|---|--:|--:|--:|--:|")
    for workload in workloads
    where option("--only").map(workload.name.hasPrefix) ?? true {
      print(try workload.report(runs: runs))
      fflush(nil)
    }
  }
}
