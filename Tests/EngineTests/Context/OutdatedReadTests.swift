import Quire
import SwiftData
import TestSupport
import Testing

/// `failsOnConflict` compares with what the program read, whatever it has fetched since.
@Suite struct OutdatedReadTests {
  private let ours: ModelContext
  private let crate: Crate

  init() throws {
    ours = try TestStore().context(Ship.self)
    ours.failsOnConflict = true
    try ours.container.manualContext().store(Ship("s", crates: [Crate("c", weight: 10)]))
    crate = try ours.all(Crate.self)[0]
  }

  /// Has another context save, and ours take that in.
  private func elsewhere(_ change: (Crate) -> Void) throws {
    let theirs = ours.container.manualContext()
    change(try theirs.all(Crate.self)[0])
    try theirs.save()
    _ = try ours.all(Stamp.self)
  }

  private func conflicts() -> Bool {
    do { try ours.save() } catch { return (error as? StoreError)?.code == .conflict }
    return false
  }

  @Test(arguments: [1, 5])
  func aValueWorkedOutBeforeTheFetchConflicts(theirAddition: Int) throws {
    let read = crate.weight
    try elsewhere { $0.weight += theirAddition }
    crate.weight = read + 1
    #expect(conflicts())
    ours.rollback()
    crate.weight += 1
    try ours.save()
    #expect(crate.weight == 11 + theirAddition)
  }

  @Test func aFilterInMemoryIsNoRead() throws {
    let read = crate.weight
    try elsewhere { $0.weight = 15 }
    #expect(try ours.all(Crate.self, #Predicate { $0.isHeavy }) == [crate])
    crate.weight = read + 1
    #expect(conflicts())
  }

  @Test func aFreshReadOrNoneAtAllDoesNot() throws {
    _ = crate.weight
    try elsewhere { ($0.weight, $0.label) = (15, "theirs") }
    crate.weight += 1
    crate.label = "ours"
    try ours.save()
    #expect(crate.weight == 16)
  }

  @Test func aValueThatHasChangedBackDoesNot() throws {
    let read = crate.weight
    for weight in [15, 10] { try elsewhere { $0.weight = weight } }
    crate.weight = read + 1
    try ours.save()
    #expect(try ours.container.manualContext().all(Crate.self)[0].weight == 11)
  }

  @Test func relationshipsConflictTheSameWay() throws {
    let read = crate.stamps
    try elsewhere { $0.stamps.append(Stamp("theirs")) }
    crate.stamps = read + [Stamp("ours")]
    #expect(conflicts())
    ours.rollback()

    #expect(crate.ship?.name == "s")
    try elsewhere { $0.ship = Ship("theirs") }
    crate.ship = Ship("ours")
    #expect(conflicts())
  }
}

extension Crate {
  fileprivate var isHeavy: Bool { weight > 12 }
}
