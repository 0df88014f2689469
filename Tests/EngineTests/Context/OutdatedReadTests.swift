import Quire
import SwiftData
import TestSupport
import Testing

@Model private final class Scan {
  @Attribute(.externalStorage) var bytes = Data()
  init() {}
}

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

  @Test func theProgramNeedNotHoldTheModel() throws {
    let read = try ours.all(Ship.self)[0].name
    try elsewhere { $0.ship?.name = "theirs" }
    try ours.all(Ship.self)[0].name = read + "!"
    #expect(conflicts())
  }

  @Test func rollingBackAnotherPropertyHidesNothing() throws {
    let read = crate.weight
    crate.label = "dropped"
    ours.rollback()
    try elsewhere { $0.weight = 15 }
    crate.weight = read + 1
    #expect(conflicts())
  }

  @Test func aRollbackBringsInExternalStorageToo() throws {
    let (context, scan) = (try TestStore().context(Scan.self), Scan())
    context.failsOnConflict = true
    try context.store(scan)
    scan.bytes.append(1)
    let theirs = context.container.manualContext()
    try theirs.all(Scan.self)[0].bytes.append(2)
    try theirs.save()
    #expect(try #require(throws: StoreError.self) { try context.save() }.code == .conflict)
    context.rollback()
    scan.bytes.append(1)
    try context.save()
    #expect(try theirs.all(Scan.self)[0].bytes == Data([2, 1]))
  }
}

extension Crate {
  fileprivate var isHeavy: Bool { weight > 12 }
}
