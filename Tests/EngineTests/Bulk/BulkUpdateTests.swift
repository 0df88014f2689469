import Quire
import SwiftData
import TestSupport
import Testing

@Suite struct BulkUpdateTests {
  private func kegs(on backend: Backend) throws -> (ModelContext, [Keg]) {
    let (context, kegs) = (
      try TestStore(backend).context(Keg.self), (1...3).map { Keg($0, bottles: $0) }
    )
    kegs.forEach(context.insert)
    try context.save()
    return (context, kegs)
  }

  private func stored(in context: ModelContext) throws -> [Keg] {
    try context.container.manualContext().all()
  }

  @Test(arguments: Backend.all)
  func itReachesModelsLiveResultsAndTheHistory(on backend: Backend) throws {
    let (context, kegs) = try kegs(on: backend)
    let live = try ResultsObserver<Keg, Never>(
      filterBy: #Predicate { $0.bottles == 2 }, modelContext: context)
    let other = context.container.manualContext()
    let (theirs, changes) = (try other.all(Keg.self), observe { kegs[2].bottles })
    context.author = "cellar"

    try context.update(model: Keg.self, where: #Predicate { $0.slot > 1 }, set: \.bottles, to: 2)
    #expect(kegs.map(\.bottles) == [1, 2, 2] && changes.values.count == 1 && !context.hasChanges)
    #expect(Array(live.results) == [kegs[1], kegs[2]])
    #expect(try other.all(Keg.self) == theirs && theirs.map(\.bottles) == [1, 2, 2])

    let last = try #require(
      try context.fetchHistory(HistoryDescriptor<DefaultHistoryTransaction>()).last)
    #expect(
      last.author == "cellar" && last.changes.map(\.changedPersistentIdentifier) == [kegs[2].id])
    guard case .update(let update as DefaultHistoryUpdate<Keg>) = last.changes[0] else {
      throw CancellationError()
    }
    #expect(update.updatedAttributes.map { $0 as PartialKeyPath<Keg> } == [\Keg.bottles])
  }

  @Test(arguments: Backend.all)
  func unsavedChangesStayPending(on backend: Backend) throws {
    let (context, kegs) = try kegs(on: backend)
    let new = Keg(4)
    context.insert(new)
    (kegs[0].bottles, kegs[1].label) = (50, "edited")
    try context.update(model: Keg.self, add: 10, to: \.bottles)
    #expect((kegs + [new]).map(\.bottles) == [50, 12, 13, 0])
    #expect(try stored(in: context).map { "\($0.bottles)\($0.label)" } == ["11", "12", "13"])
    context.rollback()
    #expect(kegs.map(\.bottles) == [11, 12, 13])
  }

  @Test(arguments: Backend.all)
  func uniqueKeysAreKept(on backend: Backend) throws {
    let (context, kegs) = try kegs(on: backend)
    try context.update(model: Keg.self, add: 1, to: \.slot)
    #expect(kegs.map(\.slot) == [2, 3, 4])
    let clashes = [
      #expect(throws: StoreError.self) { try context.update(model: Keg.self, set: \.slot, to: 9) },
      #expect(throws: StoreError.self) {
        try context.update(model: Keg.self, where: #Predicate { $0.slot < 4 }, add: 1, to: \.slot)
      },
    ]
    #expect(clashes.map(\.?.code) == [.duplicateKey, .duplicateKey])
    #expect(try stored(in: context).map(\.slot) == [2, 3, 4])
  }

  @Test(arguments: Backend.all)
  func whatCannotBeStoredChangesNothing(on backend: Backend) throws {
    let (context, kegs) = try kegs(on: backend)
    (kegs[2].corks, kegs[2].litres) = (120, 0.1)
    try context.save()
    #expect(throws: ArithmeticOverflow.self) {
      try context.update(model: Keg.self, add: 8, to: \.corks)
    }
    #expect(throws: ArithmeticOverflow.self) {
      try context.update(model: Keg.self, add: .max - 2, to: \.bottles)
    }
    #expect(throws: StoreError.self) {
      try context.update(model: Keg.self, set: \.isPicked, to: true)
    }
    #expect(throws: (any Error).self) {
      try context.update(model: Keg.self, set: \.stand, to: Stand("unsaved"))
    }
    try context.update(model: Keg.self, add: 0.2, to: \.litres)
    let rows = try stored(in: context)
    #expect(rows.map(\.corks) == [0, 0, 120] && rows.map(\.bottles) == [1, 2, 3])
    #expect(rows.map(\.litres) == [nil, nil, 0.1 + 0.2] && rows.allSatisfy { $0.stand == nil })
  }

  @Test(arguments: Backend.all)
  func insideABlockItTakesEffectWithTheRest(on backend: Backend) throws {
    let (context, kegs) = try kegs(on: backend)
    func restock() throws {
      try context.update(model: Keg.self, add: 1, to: \.bottles)
      try context.update(
        model: Keg.self, where: #Predicate { $0.bottles > 3 }, set: \.label, to: "full")
    }
    #expect(throws: CancellationError.self) {
      try context.atomically {
        try restock()
        throw CancellationError()
      }
    }
    #expect(kegs.map(\.bottles) == [1, 2, 3])
    try context.atomically(restock)
    #expect(try stored(in: context).map { "\($0.bottles)\($0.label)" } == ["2", "3", "4full"])
  }

  @Test(arguments: Backend.all)
  func insideABlockAClashOfNewModelsIsNoUpsert(on backend: Backend) throws {
    let (context, _) = try kegs(on: backend)
    try context.atomically {
      try context.store(Keg(8), Keg(9))
      for slot in [2, 20] {
        let clash = #expect(throws: StoreError.self) {
          try context.update(
            model: Keg.self, where: #Predicate { $0.slot > 7 }, set: \.slot, to: slot)
        }
        #expect(clash?.code == .duplicateKey)
      }
      try context.store(Keg(1, bottles: 7))
      try context.update(model: Keg.self, where: #Predicate { $0.slot > 1 }, add: 1, to: \.slot)
    }
    #expect(try stored(in: context).map(\.slot) == [1, 3, 4, 9, 10])
    #expect(try stored(in: context).map(\.bottles) == [7, 2, 3, 0, 0])
  }

  @Test(arguments: Backend.all)
  func aFilterThatRunsInMemoryGoesByWhatIsSaved(on backend: Backend) throws {
    let (context, kegs) = try kegs(on: backend)
    let (low, high) = (Stand("low"), Stand("high"))
    (kegs[0].label, kegs[0].stand, kegs[1].stand) = ("ale", low, high)
    try context.save()
    (kegs[0].label, kegs[0].stand, low.name) = ("", high, "top")
    (kegs[1].label, kegs[1].stand, kegs[2].isPicked) = ("ale", low, true)
    let changes = observe { (kegs[0].label, kegs[0].stand, low.name) }

    let id = low.persistentModelID
    let filters = [
      #Predicate<Keg> { $0.label == "ale" || $0.isPicked },
      #Predicate<Keg> { $0.stand?.persistentModelID == id || $0.isPicked },
      #Predicate<Keg> { $0.stand?.name == "low" || $0.isPicked },
    ]
    for filter in filters {
      try context.update(model: Keg.self, where: filter, add: 1, to: \.corks)
    }
    #expect(kegs.map(\.corks) == [3, 0, 3])
    #expect(changes.values.isEmpty)
    #expect(
      kegs.map(\.label) == ["", "ale", ""] && kegs.map(\.stand?.name) == ["high", "top", nil])
    // A transient value lasts only as long as its instance.
    try withExtendedLifetime(kegs) { try context.delete(model: Keg.self, where: filters[0]) }
    #expect(try stored(in: context).map(\.slot) == [2])
  }

  @Test(arguments: Backend.all)
  func underImitationANewLinkShowsAtOnce(on backend: Backend) throws {
    let (context, kegs) = try kegs(on: backend)
    let stand = Stand("low")
    try context.store(stand)
    context.container.imitatesApple = true
    try context.update(model: Keg.self, set: \.stand, to: stand)
    #expect(kegs.allSatisfy { $0.stand === stand } && stand.kegs.count == 3)
  }

  @Test(arguments: Backend.all)
  func writersThatAddAtOnceLoseNothing(on backend: Backend) async throws {
    let container = try kegs(on: backend).0.container
    try await concurrently(4) { _ in
      let context = container.manualContext()
      for _ in 0..<5 {
        try context.update(
          model: Keg.self, where: #Predicate { $0.bottles < 16 }, add: 1, to: \.bottles)
      }
    }
    #expect(try container.manualContext().all(Keg.self).map(\.bottles) == [16, 16, 16])
  }
}
