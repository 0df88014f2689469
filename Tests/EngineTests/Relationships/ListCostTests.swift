import Quire
import SwiftData
import TestSupport
import Testing

/// How many statements long lists take.
@Suite struct ListCostTests {
  private func stands(_ count: Int, each: Int, on backend: Backend) throws -> ModelContainer {
    let container = try TestStore(backend).open(Stand.self)
    let context = container.manualContext()
    for number in 0..<count {
      let stand = Stand("\(number)")
      stand.kegs = (0..<each).map { Keg(number * each + $0) }
      context.insert(stand)
    }
    try context.save()
    return container
  }

  @Test(arguments: Backend.all, ["anywhere", "to one place", "with a newcomer"])
  func aMoveWritesAFewRows(on backend: Backend, kind: String) throws {
    var random = SeededGenerator(seed: 0)
    let container = try stands(1, each: 80, on: backend)
    let context = container.manualContext()
    let (stand, log) = (try context.all(Stand.self)[0], container.recordLog())
    for step in 0..<60 {
      let keg = stand.kegs.remove(at: kind == "anywhere" ? random.pick(0..<80) : 79)
      stand.kegs.insert(
        kind == "with a newcomer" ? Keg(100 + step) : keg,
        at: kind == "anywhere" ? random.pick(0..<80) : 3)
      try context.save()
    }
    #expect(log.take().count { $0.description.hasPrefix(#"UPDATE "Keg""#) } <= 60 * 3)
    #expect(
      try container.manualContext().all(Stand.self)[0].kegs.map(\.slot) == stand.kegs.map(\.slot))
  }

  @Test func aListWithoutRoomOrPositionsIsStillPutInOrder() throws {
    var random = SeededGenerator(seed: 1)
    let store = try TestStore()
    let stand = Stand("old")
    stand.kegs = (0..<30).map { Keg($0) }
    try store.context(Stand.self).store(stand)
    _ = try store.shell("UPDATE Keg SET stand_position = CASE WHEN slot >= 5 THEN slot / 2 END")
    for _ in 0..<10 {
      let context = try store.context(Stand.self)
      let stand = try context.all(Stand.self)[0]
      stand.kegs.insert(stand.kegs.remove(at: random.pick(0..<30)), at: random.pick(0..<30))
      try context.save()
      #expect(
        try store.context(Stand.self).all(Stand.self)[0].kegs.map(\.slot) == stand.kegs.map(\.slot))
    }
  }

  @Test func rowsThatEachReadARelationshipShareAStatement() throws {
    let container = try stands(200, each: 2, on: .sqlite)
    let log = container.recordLog()
    #expect(
      try container.manualContext().withFetched(Stand.self) { $0.map(\.kegs.count) }
        == Array(repeating: 2, count: 200))
    #expect(log.take().count == 3)
    let firsts = #Predicate<Keg> { $0.slot % 2 == 0 }
    #expect(
      try container.manualContext().withFetched(Keg.self, firsts) {
        $0.reversed().map(\.stand?.name)
      } == (0..<200).reversed().map(String.init))
    #expect(log.take().count == 3)
  }

  @Test func oneReadLoadsNoNeighbours() throws {
    let container = try stands(5, each: 1, on: .sqlite)
    let (context, log) = (container.manualContext(), container.recordLog())
    let stands = try context.all(Stand.self)
    #expect(stands[0].kegs.count == 1 && stands[1].kegs.count == 1 && log.take().count == 3)
  }

  @Test(arguments: Backend.all)
  func manyMembersLeaveALoadedListInAnyOrder(on backend: Backend) throws {
    var random = SeededGenerator(seed: 2)
    let container = try stands(2, each: 300, on: backend)
    let context = container.manualContext()
    let stands = try context.all(Stand.self)
    var expected = stands.map(\.kegs)
    for step in 0..<60 {
      let keg = expected[0].remove(at: random.pick(expected[0].indices))
      keg.stand = stands[1]
      if step % 25 == 24 { keg.stand = stands[0] }
      expected[step % 25 == 24 ? 0 : 1].append(keg)
      if step == 40 { #expect(stands.map(\.kegs) == expected) }
    }
    context.delete(expected[1].remove(at: 7))
    try context.save()
    context.delete(expected[0].remove(at: 9))
    try context.save()
    #expect(stands.map(\.kegs) == expected)
    #expect(
      try container.manualContext().withFetched(Stand.self) { $0.map { $0.kegs.map(\.slot) } }
        == expected.map { $0.map(\.slot) })
  }
}

extension ModelContext {
  /// Keeps the context alive while its models are read.
  fileprivate func withFetched<Model: PersistentModel, Result>(
    _: Model.Type, _ predicate: Predicate<Model>? = nil, _ read: ([Model]) -> Result
  ) throws -> Result {
    try withExtendedLifetime(self) { read(try all(Model.self, predicate)) }
  }
}
