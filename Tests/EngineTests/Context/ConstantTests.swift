import Quire
import SwiftData
import TestSupport
import Testing

@Model private final class Gauge {
  @Attribute(.unique) var place: String
  let limit: Int
  var remark = ""
  var panel: Panel?

  init(_ place: String, limit: Int, remark: String = "") {
    self.limit = limit
    self.place = place
    self.remark = remark
  }
}

@Model private final class Panel {
  @Relationship(inverse: \Gauge.panel) var gauges: [Gauge] = []
  init() {}
}

@Model private final class Valve {
  let id = UUID()
  let revision: Int = .random(in: 0..<1000)
  var name: String

  init(_ name: String) { self.name = name }
}

private enum Revised {
  @Model final class Valve {
    let id = UUID()
    let revision: Int = .random(in: 1000..<2000)
    let fitted = "2020"
    init() {}
  }
}

/// Nothing writes a `let`. When a row's changes, another instance takes the row.
@Suite struct ConstantTests {
  @inline(never) private func limit(of gauge: Gauge) -> Int { gauge.limit }

  @Test(arguments: Backend.all)
  func aConstantWithAnInitialValueReadsBackAsItWasSaved(on backend: Backend) throws {
    let (store, valve) = (try TestStore(backend), Valve("main"))
    try store.context(Valve.self).store(valve)
    let id = valve.id
    let loaded = try store.context(Revised.Valve.self).all(
      Revised.Valve.self, #Predicate { $0.id == id })
    #expect(
      loaded.map(\.id) == [id] && loaded[0].revision == valve.revision && loaded[0].fitted == "2020"
    )
  }

  @Test(arguments: Backend.all)
  func theNewcomerTakesTheRowAndTheOldInstanceForwardsToIt(on backend: Backend) throws {
    let context = try TestStore(backend).context(Gauge.self)
    let (old, new, panel) = (Gauge("g", limit: 1), Gauge("g", limit: 2, remark: "new"), Panel())
    panel.gauges = [old, Gauge("h", limit: 0)]
    try context.store(panel)
    let (before, changes) = (old.limit, observe { old.remark })
    try context.store(new)
    #expect(before == 1 && old.limit == 1 && limit(of: old) == 1)
    #expect(try context.all(Gauge.self)[0] === new && panel.gauges.map(\.limit) == [2, 0])
    #expect(
      old.remark == "new" && old.id == new.id && new.panel === panel && changes.values == [true])
    old.remark = "through the old one"
    try context.save()
    #expect(try context.container.manualContext().all(Gauge.self)[0].remark == new.remark)
  }

  @Test(arguments: Backend.all)
  func anotherContextsUpsertBringsANewInstanceWithTheUnsavedEdits(on backend: Backend) throws {
    let context = try TestStore(backend).context(Gauge.self)
    let (old, panel) = (Gauge("g", limit: 1), Panel())
    try context.store(old, panel)
    let live = try ResultsObserver<Gauge, Never>(modelContext: context)
    (old.remark, old.panel) = ("unsaved", panel)
    try context.container.manualContext().store(Gauge("g", limit: 2))
    let new = try #require(try context.all(Gauge.self, #Predicate { $0.limit == 2 }).first)
    #expect(Array(live.results) == [new] && panel.gauges == [new] && new.remark == "unsaved")
    try context.save()
    let stored = try context.container.manualContext().all(Gauge.self)[0]
    #expect(stored.limit == 2 && stored.remark == "unsaved" && stored.panel != nil)
  }

  @Test(arguments: Backend.all)
  func undoRedoAndRollbackReachConstants(on backend: Backend) throws {
    let (context, undo) = (try TestStore(backend).context(Gauge.self), UndoManager())
    func limits() throws -> [Int] {
      try [context, context.container.manualContext()].flatMap {
        try $0.all(Gauge.self).map(\.limit)
      }
    }
    try context.store(Gauge("g", limit: 1))
    context.undoManager = undo
    try context.store(Gauge("g", limit: 2))
    undo.undo()
    #expect(try limits() == [1, 2])
    try context.save()
    undo.redo()
    #expect(try limits() == [2, 1])
    context.rollback()
    #expect(try limits() == [1, 1])
  }

  @Test func redoReachesTheConstantsOfARowThatItBringsBack() throws {
    let (context, undo) = (try TestStore().context(Gauge.self), UndoManager())
    context.undoManager = undo
    try context.store(Gauge("g", limit: 1), Gauge("g", limit: 2))
    for step in [undo.undo, undo.redo] {
      step()
      try context.save()
    }
    #expect(try context.container.manualContext().all(Gauge.self).map(\.limit) == [2])
  }

  @Test func anOldInstanceKeepsOnlyTheLatestAlive() throws {
    let (context, first) = (try TestStore().context(Gauge.self), Gauge("g", limit: 0))
    try context.store(first)
    weak var second: Gauge?
    for limit in 1...3 {
      let next = Gauge("g", limit: limit, remark: "\(limit)")
      if limit == 1 { second = next }
      try context.store(next)
    }
    #expect(second == nil && first.remark == "3")
  }
}
