import OSLog
import Testing
import os.log

@Suite struct LoggingTests {
  @Test func aLineHasItsLevelAndHidesWhatIsPrivate() async {
    let result = await #expect(processExitsWith: .success, observing: [\.standardErrorContent]) {
      let (logger, name) = (Logger(subsystem: "shop", category: "till"), "Ann")
      logger.info(
        "\(name) \(name, privacy: .public) \(3) \(3, privacy: .private) \(0.5, format: .fixed(precision: 2))"
      )
      logger.warning("100%")
      Logger(.disabled).error("unseen")
      os_log("%{public}@ %@ %d %.1f%%", type: .error, name, name, 7, 2.0)
    }
    let lines = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self).split(
      separator: "\n")
    #expect(
      lines == [
        "[info] shop/till: <private> Ann 3 <private> 0.50", "[warning] shop/till: 100%",
        "[error] Ann <private> 7 2.0%",
      ])
  }

  @Test func aLocksCopiesShareTheirState() {
    let lock = OSAllocatedUnfairLock(initialState: 0)
    DispatchQueue.concurrentPerform(iterations: 100) { [copy = lock] _ in copy.withLock { $0 += 1 }
    }
    #expect(lock.withLock { $0 } == 100)
  }
}
