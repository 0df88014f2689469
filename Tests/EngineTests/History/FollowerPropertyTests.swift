import Quire
import StoreWorker
import SwiftData
import TestSupport
import Testing

@Suite struct FollowerPropertyTests {
  @Test(arguments: Backend.all)
  func aFollowerKeepsASecondStoreEqualToTheFirst(on backend: Backend) throws {
    let store = try TestStore(backend)
    let containers = try (0..<3).map { _ in try store.open(Society.schema) }
    let target = try TestStore(backend).context(Replica.self)
    for seed in OverlapPropertyTests.seeds.prefix(OverlapPropertyTests.seeds.count / 2) {
      var random = SeededGenerator(seed: seed)
      for container in [containers[0], target.container] { try container.erase() }
      try containers[0].manualContext().store(Society.Clock())
      var follower = Follower(source: containers[2], target: target)
      let participants = try (0..<3).map {
        try Participant(containers[$0 / 2], undoes: $0 == seed % 3, observes: false)
      }
      for _ in 0..<150 {
        try random.pick(participants).step(using: &random)
        guard random.pick(0..<12) == 0 else { continue }
        try follower.catchUp()
        try #require(try follower.isEqual(), "seed \(seed)")
      }
    }
  }
}
