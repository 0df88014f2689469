import Quire
import SwiftData
import TestSupport
import Testing

private enum Later {
  @Model final class Cork {
    @Attribute(originalName: "length") var height = 0
    var length = ""
    init() {}
  }
}

/// What a transaction records.
@Model private class Vat {
  var level = 0
  init() {}
}

@Model private final class WatchedVat: Vat {
  override var level: Int { didSet {} }
  override init() { super.init() }
}

@Suite struct RecordingTests {
  typealias Rack = Cellar.Rack
  typealias Bottle = Cellar.Bottle
  typealias Cork = Cellar.Cork

  @Test(arguments: Backend.all)
  func eachSaveIsATransactionThatOutlastsItsContainer(on backend: Backend) throws {
    let store = try TestStore(backend)
    let context = try store.context(Rack.self)
    #expect(try context.fetchHistory(HistoryDescriptor<Transaction>()).isEmpty)
    let (start, rack) = (Date(), Rack("north"))
    context.author = "import's"
    try context.transaction {
      context.insert(rack)
      context.insert(Cork())
    }
    context.author = nil
    rack.name = "south"
    try context.save()
    // None of these changes anything.
    try context.save()
    try context.delete(model: Bottle.self)
    let fleeting = Cork()
    context.insert(fleeting)
    context.delete(fleeting)
    try context.save()

    let history = try store.context(Rack.self).history()
    #expect(history.map(\.author) == ["import's", nil])
    #expect(history[0].token < history[1].token && history[0].id < history[1].id)
    #expect(history[0].id == history[0].transactionIdentifier)
    #expect((start...Date()).contains(history[0].timestamp))
    #expect(history[0].storeIdentifier == rack.persistentModelID.storeIdentifier)
    #expect(!history[0].bundleIdentifier.isEmpty && !history[0].processIdentifier.isEmpty)
    guard case .update(let update as DefaultHistoryUpdate<Rack>) = history[1].changes[0] else {
      throw Boom()
    }
    #expect(update.updatedAttributes.map { $0 == \Rack.name } == [true])
    #expect(update.changedPersistentIdentifier == rack.persistentModelID)
    #expect(update.transactionIdentifier == history[1].id)
  }

  @Test(arguments: Backend.all)
  func changesComeInTheOrderInWhichTheyWereMade(on backend: Backend) throws {
    let context = try TestStore(backend).context(Rack.self)
    let (first, second, rack) = (Cork(), Cork(), Rack("north"))
    try context.store(first, second, rack)
    second.length = 1
    context.insert(Bottle("red"))
    context.delete(rack)
    context.insert(Cork())
    first.length = 2
    try context.save()
    #expect(
      try context.lastChanges() == [
        "update Cork length", "insert Bottle", "delete Rack", "insert Cork", "update Cork length",
      ])
    #expect(try context.history().last?.changes.first?.changedPersistentIdentifier == second.id)
  }

  @Test(arguments: Backend.all)
  func rowsThatTheContextNeverLoadedAreRecorded(on backend: Backend) throws {
    let container = try TestStore(backend).open(Rack.self)
    let rack = Rack("north")
    (rack.bottles, rack.showpiece) = ([Bottle("red"), Bottle("white")], Cork())
    try container.manualContext().store(rack)
    let context = container.manualContext()

    try context.delete(model: Cork.self)
    #expect(try context.lastChanges() == ["delete Cork", "update Rack showpiece"])
    try context.delete(model: Bottle.self, where: #Predicate { $0.label == "red" })
    #expect(try context.lastChanges() == ["delete Bottle", "update Rack bottles"])
    try context.delete(model: Rack.self)
    #expect(try context.lastChanges().sorted() == ["delete Bottle", "delete Rack"])
  }

  @Test(arguments: Backend.all)
  func anUpsertRecordsOnlyWhatDiffers(on backend: Backend) throws {
    let context = try TestStore(backend).context(Rack.self)
    try context.store(Bottle("red"))
    try context.store(Bottle("red"))
    #expect(try context.history().count == 1)
    try context.store(Bottle("red", year: 2001))
    #expect(try context.lastChanges() == ["update Bottle year"])
  }

  @Test(arguments: Backend.all)
  func aFailedSaveRecordsNothing(on backend: Backend) throws {
    let context = try TestStore(backend).context(Rack.self)
    let bottle = Bottle("red")
    try context.store(bottle, Bottle("white"))
    bottle.label = "white"
    #expect(throws: StoreError.self) { try context.save() }
    #expect(try context.history().count == 1)
  }

  @Test(arguments: Backend.all)
  func aTombstoneKeepsAKeyThatTheSameSaveReuses(on backend: Backend) throws {
    let (context, old) = (try TestStore(backend).context(Rack.self), Bottle("red"))
    try context.store(old)
    context.delete(old)
    try context.store(Bottle("red"))
    let labels = try #require(context.history().last).changes.compactMap { change -> String? in
      guard case .delete(let gone as DefaultHistoryDelete<Bottle>) = change else { return nil }
      return gone.tombstone[\.label] as? String
    }
    #expect(labels == ["red"])
  }

  @Test(arguments: Backend.all)
  func aTombstoneAnswersAnyKeyPathToAPreservedValue(on backend: Backend) throws {
    func read<Model: Cellar.Coded>(_ tombstone: HistoryTombstone<Model>) -> [String] {
      [\Model.label, \Model.year, \Model.code, \Model.note].map {
        tombstone[$0].map { "\($0)" } ?? "nil"
      }
    }
    let context = try TestStore(backend).context(Rack.self)
    let (coded, code) = (Bottle("r\u{E9}d \"1\"", year: 1999), UUID())
    (coded.code, coded.note) = (code, "private")
    try context.store(coded, Bottle(""))
    try context.container.manualContext().delete(model: Bottle.self)

    let tombstones = try #require(context.history().last).changes.compactMap { change in
      if case .delete(let gone as DefaultHistoryDelete<Bottle>) = change {
        gone.tombstone
      } else {
        nil
      }
    }
    #expect(tombstones.map { $0[\.code] as? UUID } == [code, nil])
    #expect(tombstones[0][\.note] == nil)
    #expect(tombstones.map { Array($0).count } == [3, 2])
    #expect(
      tombstones.map(read) == [
        [coded.label, "1999", "\(code)", "nil"], ["", "2000", "nil", "nil"],
      ])
  }

  @Test(arguments: Backend.all)
  func aRecordFollowsARenamedProperty(on backend: Backend) throws {
    let store = try TestStore(backend)
    let (context, cork) = (try store.context(Cork.self), Cork())
    try context.store(cork)
    cork.length = 4
    try context.save()
    #expect(try store.context(Later.Cork.self).lastChanges() == ["update Cork height"])
  }

  @Test(arguments: Backend.all)
  func aBuildWithFewerModelsRecordsWhatItDoesToTheOthers(on backend: Backend) throws {
    let store = try TestStore(backend)
    let (context, rack) = (try store.context(Rack.self), Rack("north"))
    rack.showpiece = Cork()
    try context.store(rack)
    let helper = try store.context(Cork.self)
    try helper.delete(model: Cork.self)
    #expect(try helper.lastChanges() == ["delete Cork"])
    #expect(try context.lastChanges() == ["delete Cork", "update Rack showpiece"])
  }

  @Test(arguments: Backend.all)
  func didSaveHasTheTokenOnceTheHistoryIsInUse(on backend: Backend) throws {
    let context = try TestStore(backend).context(Cork.self)
    let tokens = Collector<[String: DefaultHistoryToken]?>()
    let observer = NotificationCenter.default.addObserver(
      forName: ModelContext.didSave, object: context, queue: nil
    ) {
      tokens.append(
        $0.userInfo?[ModelContext.NotificationKey.historyTokens.rawValue]
          as? [String: DefaultHistoryToken])
    }
    defer { NotificationCenter.default.removeObserver(observer) }
    try context.store(Cork())
    context.author = "app"
    try context.store(Cork())
    let token = try context.history()[1].token
    #expect(tokens.values == [nil, [token.storeIdentifier: token]])
  }

  @Test func aLargeSaveTakesLittleRoom() throws {
    let store = try TestStore()
    let (context, corks) = (try store.context(Cork.self), (0..<20_000).map { _ in Cork() })
    corks.forEach(context.insert)
    try context.save()
    var random = SeededGenerator(seed: 0)
    let edited = corks.shuffled(using: &random).prefix(10_000)
    for cork in edited { cork.length = 1 }
    try context.save()

    let sizes = try store.shell("SELECT length(keys) FROM quire_changes WHERE time NOTNULL").split(
      separator: "\n"
    ).compactMap { Int($0) }
    #expect(sizes.count == 2 && sizes[0] < 100 && sizes[1] < 8000)
    let changes = try context.history()[1].changes
    #expect(changes.map(\.changedPersistentIdentifier) == edited.map(\.id).sorted())
  }

  @Test func anOverriddenPropertyIsNamedByItsOwnKeyPath() throws {
    let (context, vat) = (try TestStore().context(WatchedVat.self), WatchedVat())
    try context.store(vat)
    vat.level = 1
    try context.save()
    guard
      case .update(let update as DefaultHistoryUpdate<WatchedVat>) = try context.history()[1]
        .changes[0]
    else {
      _ = Issue.record("Not an update")
      return
    }
    #expect(update.updatedAttributes.map { $0 == \WatchedVat.level } == [true])
  }
}
