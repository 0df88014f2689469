import Quire
import SwiftData
import TestSupport
import Testing

private enum Old {
  @Model final class Barge {
    var crates: [Crate] = []
    init(_ crates: [Crate] = []) { self.crates = crates }
  }

  @Model final class Crate {
    var weight: Int
    init(_ weight: Int) { self.weight = weight }
  }
}

private enum Paired {
  @Model final class Barge {
    @Relationship(inverse: \Crate.barge) var crates: [Crate] = []
    init() {}
  }

  @Model final class Crate {
    var weight: Int = 0
    var barge: Barge?
    init() {}
  }
}

private enum Renamed {
  @Model final class Barge {
    var cargo: [Crate] = []
    init() {}
  }

  @Model final class Crate {
    var mass: Int = 0
    init(_ mass: Int) { self.mass = mass }
  }
}

private enum Mended {
  @Model final class Barge {
    @Relationship(originalName: "crates") var cargo: [Crate] = []
    init() {}
  }

  @Model final class Crate {
    @Attribute(originalName: "weight") var mass: Int = 0
    init() {}
  }
}

private enum Wider {
  @Model final class Crate {
    @Attribute(.unique) var weight: Double = 0
    init() {}
  }
}

private enum Coarse {
  @Model final class Crate {
    var weight: Float = 0
    init() {}
  }
}

/// Adds a model that goes with its barge, and one that needs its crate and has no such rule.
private enum Dependent {
  @Model final class Barge {
    var crates: [Crate] = []
    @Relationship(deleteRule: .cascade, inverse: \Rope.barge) var ropes: [Rope] = []
    init() {}
  }

  @Model final class Crate {
    var weight: Int = 0
    init() {}
  }

  @Model final class Rope {
    var barge: Barge
    init(_ barge: Barge) { self.barge = barge }
  }

  @Model final class Invoice {
    var crate: Crate
    init(_ crate: Crate) { self.crate = crate }
  }
}

private enum Strict {
  @Model final class Barge {
    init() {}
  }

  @Model final class Crate {
    var weight: Int = 0
    var carrier: Barge
    init(_ carrier: Barge) { self.carrier = carrier }
  }
}

@Suite struct SideBySideTests {
  private func loadedStore(on backend: Backend, _ weights: [Int] = [5, 7]) throws -> TestStore {
    let store = try TestStore(backend)
    try store.context(Old.Barge.self).store(Old.Barge(weights.map(Old.Crate.init)))
    return store
  }

  @Test(arguments: Backend.all)
  func aRunningBuildNeverReadsLinksThatHaveMoved(on backend: Backend) throws {
    let store = try loadedStore(on: backend)
    let (old, failures) = (try store.open(Old.Barge.self), Collector<any Error>())
    old.onLoadFailure = failures.append
    let running = old.manualContext()
    let barge = try running.all(Old.Barge.self)[0]
    let new = try store.context(Paired.Barge.self)
    try new.all(Paired.Barge.self)[0].crates.append(Paired.Crate())
    try new.save()

    #expect(barge.crates.isEmpty)
    #expect(failures.values.map { ($0 as? StoreError)?.code } == [.schemaChanged])
    #expect(throws: StoreError.self) { try old.manualContext().all(Old.Barge.self) }
    for _ in 0..<2 {
      #expect(try store.context(Old.Barge.self).all(Old.Barge.self)[0].crates.count == 3)
      #expect(try store.context(Paired.Barge.self).all(Paired.Barge.self)[0].crates.count == 3)
    }
  }

  @Test(arguments: Backend.all)
  func aLateOriginalNameBringsBackValuesAndLinksButKeepsEdits(on backend: Backend) throws {
    let store = try loadedStore(on: backend)
    let renamed = try store.context(Renamed.Barge.self)
    try renamed.all(Renamed.Crate.self)[1].mass = 8
    try renamed.all(Renamed.Barge.self)[0].cargo.append(Renamed.Crate(0))
    try renamed.save()
    #expect(throws: SwiftDataError.self) { try store.open(Mended.Barge.self, allowsSave: false) }
    #expect(
      try store.context(Mended.Barge.self).all(Mended.Barge.self)[0].cargo.map(\.mass) == [5, 8, 0])
    #expect(
      try store.context(Old.Barge.self).all(Old.Barge.self)[0].crates.map(\.weight) == [5, 8, 0])
  }

  @Test(arguments: Backend.all)
  func integersWidenOnlyWhereTheyAreExact(on backend: Backend) throws {
    let store = try loadedStore(on: backend, [-3, 1 << 24 + 1])
    let error = #expect(throws: SwiftDataError.self) { try store.open(Coarse.Crate.self) }
    #expect(error?.description.contains("Crate.weight") == true)
    #expect(
      try store.context(Wider.Crate.self).all(Wider.Crate.self).map(\.weight) == [-3, 16_777_217])
    #expect(throws: SwiftDataError.self) { try store.open(Old.Crate.self) }
    #expect(throws: SwiftDataError.self) {
      try loadedStore(on: backend, [.max]).open(Wider.Crate.self)
    }
  }

  @Test(arguments: Backend.all)
  func anOlderBuildsDeleteFollowsTheNewerRulesOrIsRefused(on backend: Backend) throws {
    let store = try loadedStore(on: backend)
    let new = try store.context(Dependent.Barge.self, Dependent.Invoice.self)
    try new.store(
      Dependent.Rope(new.all(Dependent.Barge.self)[0]),
      Dependent.Invoice(new.all(Dependent.Crate.self)[0]))

    let old = try store.context(Old.Barge.self)
    try old.delete(model: Old.Barge.self)
    old.delete(try old.all(Old.Crate.self)[0])
    #expect(
      #expect(throws: StoreError.self, performing: old.save)?.problem.contains("Invoice.crate")
        == true)
    #expect(try new.all(Dependent.Rope.self).isEmpty)
    #expect(
      try new.container.manualContext().all(Dependent.Invoice.self).map(\.crate.weight) == [5])

    let successor = try store.open(Schema([Old.Barge.self], version: .init(2, 0, 0)))
      .manualContext()
    try successor.delete(model: Old.Crate.self)
    #expect(try successor.all(Old.Crate.self).isEmpty)
  }

  @Test(arguments: Backend.all)
  func onlyALaterBuildMayLeaveARequiredLinkEmpty(on backend: Backend) throws {
    let store = try TestStore(backend)
    let old = try store.context(Old.Crate.self)
    try store.context(Strict.Crate.self).store(Strict.Crate(Strict.Barge()))
    #expect(throws: StoreError.self) { try old.store(Old.Crate(1)) }
    #expect(throws: StoreError.self) { try store.context(Old.Crate.self).store(Old.Crate(1)) }
    #expect(try store.context(Strict.Crate.self).all(Strict.Crate.self).count == 1)
    try store.context(Renamed.Crate.self).store(Renamed.Crate(1))
  }
}

private enum Ashore {
  @Model final class Barge {
    init() {}
  }

  @Model final class Crate {
    var weight: Int = 0
    var barge: Barge?
    init() {}
  }
}

extension SideBySideTests {
  @Test(arguments: Backend.all)
  func aSideThatReturnsAloneHasTheLinksOfItsFormerInverse(on backend: Backend) throws {
    let store = try loadedStore(on: backend)
    _ = try store.open(Paired.Barge.self)
    let lists = try store.context(Old.Barge.self)
    try lists.all(Old.Barge.self)[0].crates.removeFirst()
    try lists.save()

    let links = try store.context(Ashore.Crate.self)
    let crates = try links.all(Ashore.Crate.self)
    #expect(crates.map { $0.barge != nil } == [false, true])
    (crates[0].barge, crates[1].barge) = (crates[1].barge, nil)
    try links.save()
    #expect(try store.context(Old.Barge.self).all(Old.Barge.self)[0].crates.map(\.weight) == [5])
    #expect(
      try store.context(Paired.Barge.self).all(Paired.Barge.self)[0].crates.map(\.weight) == [5])
  }
}
