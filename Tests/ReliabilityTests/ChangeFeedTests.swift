import Foundation
import Quire
import StoreWorker
import TestSupport
import Testing

extension Reliability {
  @Suite struct ChangeFeed {
    let store: TestStore

    init() throws { store = try TestStore() }

    /// The delay is printed, and not judged: a loaded machine can stretch it at will.
    @Test func anObserverShowsAnotherProcessesSaves() throws {
      let context = try store.ledger(steps: 1)
      let observer = try store.worker()
      try observer.run("open", "observe")
      var delays: [Duration] = []
      for step in 2...(Reliability.isFullSize ? 501 : 11) {
        try Ledger.step(in: context)
        let start = ContinuousClock.now
        try context.save()
        #expect(try observer.nextLine() == "\(step)")
        delays.append(start.duration(to: .now))
      }
      delays.sort()
      guard Reliability.isFullSize else { return }
      print("From a save's start to its observer: median \(delays[250]), longest \(delays[499])")
    }

    @Test func anIdleObserverIsNeverWoken() throws {
      let context = try store.ledger(steps: 1)
      let observer = try store.worker()
      try observer.run("open", "observe")
      func wakings() throws -> [Substring] {
        let tasks = "/proc/\(observer.id)/task"
        return try FileManager.default.contentsOfDirectory(atPath: tasks).sorted().flatMap {
          (try? String(contentsOfFile: "\(tasks)/\($0)/status", encoding: .utf8))?
            .split(separator: "\n").filter { $0.hasPrefix("voluntary_ctxt_switches") } ?? []
        }
      }
      // Dispatch has a timer of its own that ticks once a second, too slow to serve for polling.
      let isEverStill = try (0..<100).contains { _ in
        let before = try wakings()
        Thread.sleep(forTimeInterval: 0.6)
        return try !before.isEmpty && wakings() == before
      }
      #expect(isEverStill)
      try context.advance(by: 1)
      #expect(try observer.nextLine() == "2")
    }

    @Test func aSaveIsSeenEvenIfItsProcessDiesBeforeAnnouncingIt() throws {
      let context = try store.ledger(steps: 1)
      let observer = try store.worker()
      try observer.run("open", "observe")
      let book = try context.all(Ledger.Book.self)[0]
      // The checkpoint that follows a commit is the last thing before the announcement.
      let writer = try store.worker()
      try writer.run("use-disk", "open")
      writer.send("die-at-checkpoint save-forever")
      var saved = 0
      while let line = try writer.nextLine() {
        saved = try #require(Int(line))
      }
      writer.kill()
      _ = try context.all(Ledger.Book.self)
      #expect(book.steps == saved + 1)
      while try #require(try observer.nextLine()) != "\(saved + 1)" {}
    }

    @Test func aReaderThatFellBehindCatchesUp() throws {
      let writer = try store.context(Tally.self)
      let (first, second) = (Tally(), Tally())
      try writer.store(first, second)
      let reader = try store.context(Tally.self)
      let seen = try reader.all(Tally.self)
      first.count = 1
      for count in 1...1100 {
        second.count = count
        try writer.save()
      }
      _ = try reader.all(Tally.self)
      #expect(seen.map(\.count) == [1, 1100])
    }

    @Test func aLargeScatteredSaveTakesLittleRoom() throws {
      let writer = try store.context(Tally.self)
      let tallies = (0..<4000).map { _ in Tally() }
      for tally in tallies { writer.insert(tally) }
      try writer.save()
      let reader = try store.context(Tally.self)
      let seen = try reader.all(Tally.self)
      for index in stride(from: 0, to: 4000, by: 2) { tallies[index].count = 1 }
      try writer.save()
      let sizes = try sql("SELECT max(length(keys)) FROM quire_changes", on: store.url)
      #expect(try #require(Int(sizes[0])) < 200)
      _ = try reader.fetchCount(FetchDescriptor<Tally>())
      #expect(seen.map(\.count) == tallies.map(\.count))
    }
  }
}
