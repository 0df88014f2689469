import Quire
import SwiftData
import TestSupport
import Testing

@Suite struct FetchTests {
  private func context(on backend: Backend, texts: [String]) throws -> ModelContext {
    let context = try TestStore(backend).context(Note.self)
    for (rank, text) in texts.enumerated() { context.insert(Note(text, rank: rank)) }
    try context.save()
    return context
  }

  @Test func onlyTheDocumentedFormsFallBackToMemory() throws {
    var random = SeededGenerator(seed: 0)
    let (context, specimen, keeper) = (try TestStore().context(Specimen.self), Specimen(), Keeper())
    (specimen.cage.floor, specimen.formerCage) = (1, Cage())
    try context.store(specimen, keeper)
    let log = context.container.recordLog()
    func fallsBack(_ descriptor: FetchDescriptor<Specimen>) throws -> Bool {
      _ = try context.fetch(descriptor)
      return log.take().contains { $0.kind == .memoryFallback }
    }
    for _ in 0..<5 {
      let samples = SamplePredicates(&random, specimens: [specimen], keepers: [keeper])
      for (index, form) in samples.inSQL.enumerated() {
        #expect(try !fallsBack(.init(predicate: form)), "form \(index)")
      }
      for (index, form) in samples.inMemory.enumerated() {
        #expect(try fallsBack(.init(predicate: form)), "form \(index)")
      }
    }
    let sorts: [SortDescriptor<Specimen>] = [
      .init(\.name), .init(\.isTame), .init(\.isFed), .init(\.price), .init(\.mood.rawValue),
      .init(\.keeper?.name), .init(\.keeper?.boss?.rank), .init(\.urgency), .init(\.formerUrgency),
    ]
    #expect(try !fallsBack(.init(sortBy: sorts)))
    #expect(
      try fallsBack(.init(sortBy: [.init(\.cage.label)]))
        && fallsBack(.init(sortBy: [.init(\.shout)])))
  }

  @Test func indexesAndUniqueKeysAreUsed() throws {
    let store = try TestStore()
    let context = try store.context(Specimen.self, Account.self)
    let log = context.container.recordLog()
    func plan<Model: PersistentModel>(_ predicate: Predicate<Model>) throws -> String {
      _ = try context.all(Model.self, predicate)
      return try store.shell("EXPLAIN QUERY PLAN \(log.take().last!.description)")
    }
    #expect(
      try plan(#Predicate<Specimen> { $0.name == "a" }).contains("USING INDEX Specimen_name_index"))
    #expect(
      try plan(#Predicate<Specimen> { $0.size > 3 }).contains(
        "USING INDEX Specimen_size_born_index"))
    #expect(
      try plan(#Predicate<Account> { $0.handle == "a" }).contains("USING INDEX Account_handle_key"))
    #expect(try !plan(#Predicate<Post> { $0.account?.handle == "a" }).contains("SCAN"))
  }

  @Test(arguments: Backend.all)
  func stringsSortInThreeOrders(on backend: Backend) throws {
    let finder = ["_x", "9", "10", "a", "A", "ä", "b", "B", "e", "é", "item2", "item10", "Z"]
    let context = try context(on: backend, texts: finder.reversed().dropLast(4))
    for text in finder.prefix(4) { context.insert(Note(text)) }
    func sorted(_ sort: SortDescriptor<Note>) throws -> [String] {
      try context.all(sortBy: [sort]).map(\.text)
    }
    #expect(try sorted(SortDescriptor(\.text)) == finder)
    #expect(
      try sorted(SortDescriptor(\.text, comparator: .localizedStandard, order: .reverse))
        == finder.reversed())
    #expect(
      try sorted(SortDescriptor(\.text, comparator: .localized)).prefix(4) == [
        "_x", "10", "9", "a",
      ])
    #expect(try sorted(SortDescriptor(\.text, comparator: .lexical)) == finder.sorted())
  }

  @Test(arguments: Backend.all)
  func hugeListsAndLongChainsOfConditionsStayInSQL(on backend: Backend) throws {
    let context = try context(on: backend, texts: (0..<10).map(String.init))
    let log = context.container.recordLog()
    let (ranks, texts) = (Array(5..<100_005), (8..<100_008).map(String.init))
    #expect(try context.all(Note.self, #Predicate { ranks.contains($0.rank) }).count == 5)
    #expect(try context.all(Note.self, #Predicate { texts.contains($0.text) }).count == 2)

    var (any, all) = (#Predicate<Note> { _ in false }, #Predicate<Note> { _ in true })
    for rank in 3..<1003 {
      let (left, right) = (any, all)
      any = #Predicate { left.evaluate($0) || $0.rank == rank }
      all = #Predicate { $0.rank != rank && right.evaluate($0) }
    }
    context.insert(Note("unsaved", rank: 1002))
    #expect(try context.all(Note.self, any).count == 8 && context.all(Note.self, all).count == 3)
    #expect(!log.values.contains { $0.kind == .memoryFallback })
  }

  @Test(arguments: Backend.all)
  func predicatesComposeInCodeThatKnowsNoModels(on backend: Backend) throws {
    func both<Value>(_ lhs: Predicate<Value>, _ rhs: Predicate<Value>) -> Predicate<Value> {
      #Predicate { lhs.evaluate($0) && rhs.evaluate($0) }
    }
    let context = try context(on: backend, texts: (0..<10).map(String.init))
    let log = context.container.recordLog()
    let middle = both(#Predicate<Note> { $0.rank > 3 }, #Predicate { $0.rank < 6 })
    #expect(try context.all(Note.self, middle).map(\.rank) == [4, 5])
    #expect(!log.values.contains { $0.kind == .memoryFallback })
  }

  @Test(arguments: Backend.all)
  func aThousandConditionsFoldedByHandStayInSQL(on backend: Backend) throws {
    typealias Node = any StandardPredicateExpression<Bool>
    func either(
      _ lhs: some StandardPredicateExpression<Bool>, _ rhs: some StandardPredicateExpression<Bool>
    ) -> Node {
      PredicateExpressions.Disjunction(lhs: lhs, rhs: rhs)
    }
    let predicate = Predicate<Note> { note in
      var tree: Node = PredicateExpressions.Value(false)
      for rank in 2..<1002 {
        let stored = PredicateExpressions.build_KeyPath(root: note, keyPath: \Note.rank)
        tree = either(
          tree, PredicateExpressions.build_Equal(lhs: stored, rhs: PredicateExpressions.Value(rank))
        )
      }
      return tree
    }
    let context = try context(on: backend, texts: ["a", "b", "c"])
    let log = context.container.recordLog()
    context.insert(Note("unsaved", rank: 1001))
    #expect(try context.all(Note.self, predicate).map(\.text) == ["c", "unsaved"])
    #expect(!log.values.contains { $0.kind == .memoryFallback })
  }

  @Test(arguments: Backend.all)
  func nestingThatTheParserRefusesStillGivesTheAnswer(on backend: Backend) throws {
    let context = try context(on: backend, texts: ["a", "b", "c"])
    var predicate = #Predicate<Note> { $0.rank == 1 }
    for level in 10..<210 {
      let inner = predicate
      predicate = #Predicate { $0.rank == level || ($0.rank != level && inner.evaluate($0)) }
    }
    #expect(try context.all(Note.self, predicate).map(\.text) == ["b"])
  }

  @Test(arguments: Backend.all)
  func lookingBeforeEachInsertFindsUnsavedModels(on backend: Backend) throws {
    let context = try TestStore(backend).context(Note.self)
    func find(_ text: String) throws -> Note? {
      try context.all(Note.self, #Predicate { $0.text == text }).first
    }
    for number in 0..<200 where try find("\(number % 50)") == nil {
      context.insert(Note("\(number % 50)"))
    }
    #expect(context.insertedModelsArray.count == 50)
    try find("7")?.text = "seven"
    #expect(try find("7") == nil && find("seven") != nil)
  }

  @Test(arguments: Backend.all)
  func withoutPendingChangesTheStoreDecides(on backend: Backend) throws {
    let context = try context(on: backend, texts: ["a", "b", "c", "d", "e"])
    let notes = try context.all(Note.self)
    context.delete(notes[0])
    context.insert(Note("f"))
    var descriptor = FetchDescriptor<Note>(sortBy: [SortDescriptor(\.text, order: .reverse)])
    #expect(throws: SwiftDataError.includePendingChangesWithBatchSize) {
      try context.fetch(descriptor, batchSize: 2)
    }
    descriptor.includePendingChanges = false
    #expect(try context.fetch(descriptor) == notes.reversed())
    #expect(
      try Array(context.fetchIdentifiers(descriptor, batchSize: 2)) == notes.reversed().map(\.id))
  }

  @Test(arguments: Backend.all)
  func batchesLoadAsTheyAreRead(on backend: Backend) throws {
    let context = try context(on: backend, texts: ["a", "b", "c", "d", "e"])
    var descriptor = FetchDescriptor<Note>()
    descriptor.includePendingChanges = false
    let identifiers = try context.fetchIdentifiers(descriptor)
    func loaded() -> [String] {
      identifiers.compactMap { (context.registeredModel(for: $0) as Note?)?.text }
    }

    var inMemory: [[String]] = []
    try context.enumerate(descriptor, batchSize: 2) { _ in inMemory.append(loaded()) }
    #expect(inMemory == [["a", "b"], ["a", "b"], ["c", "d"], ["c", "d"], ["e"]])

    let batched = try context.fetch(descriptor, batchSize: 2)
    #expect(batched[2].text == "c" && loaded() == ["c", "d"])
    try context.delete(model: Note.self, where: #Predicate { $0.text == "e" })
    #expect(batched.count == 5 && batched[4].modelContext == nil)
  }
}
