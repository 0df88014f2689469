import SwiftData
import SwiftDataWritable
import TestSupport
import Testing

@Model private final class Crew {
  var name: String
  @Relationship(inverse: \Sailor.crew) var sailors: [Sailor] = []
  var mascots: [Berth] = []

  init(_ name: String, sailors: [Sailor] = []) {
    self.name = name
    self.sailors = sailors
  }
}

private struct Pay: Codable, Equatable, CustomStringConvertible {
  var coins = 0
  var memo = ""

  var description: String { "\(coins)" }

  static func == (lhs: Pay, rhs: Pay) -> Bool { lhs.coins == rhs.coins }
}

@Model private final class Sailor: ValidatedModel {
  struct Adrift: Error {}

  var crew: Crew?
  var pay = Pay()

  init() {}

  func validate() throws {
    if crew == nil { throw Adrift() }
  }
}

@Model private final class Berth {
  var name: String
  @Attribute(.unique) var number: Decimal

  init(_ name: String, _ number: Decimal = 0) { (self.name, self.number) = (name, number) }
}

/// What a refusal must leave alone, and what must be refused.
@Suite struct RefusalTests {
  private func crewedContext(on backend: Backend) throws -> (ModelContext, Crew) {
    let (context, crew) = (
      try TestStore(backend).context(Crew.self), Crew("old", sailors: [Sailor()])
    )
    try context.store(crew)
    return (context, crew)
  }

  private func crews(beside context: ModelContext) throws -> [String?] {
    let reader = context.container.manualContext()
    return try reader.all(Sailor.self).map(\.crew?.name)
  }

  @Test(arguments: Backend.bothModes)
  func aRefusedMoveKeepsAnUnsavedModel(on backend: Backend) throws {
    let (kanban, card, loose) = (try Kanban(backend), Card("d", rank: 9), Card("", rank: 0))
    kanban.writable(kanban.todo, autosave: false).cards.append(card)
    kanban.context.insert(loose)
    card.title = ""
    for model in [card, loose] {
      kanban.writable(kanban.done, autosave: false).cards.ordered(by: \.rank).insert(model, at: 0)
    }
    (card.title, loose.title) = ("d", "e")
    try kanban.context.save()
    #expect(try kanban.saved() == "todo:abcd done:x e" && kanban.reported.count == 2)
  }

  @Test(arguments: Backend.bothModes)
  func aRefusedAddGivesBackWhatItsInitialiserTook(on backend: Backend) throws {
    let (context, old) = try crewedContext(on: backend)
    let refusing = WritableTransaction<[Crew]> { _, _, _ in throw CancellationError() }
    let list = ThrowsWritableModelCollection(
      value: [old], context: context, autosave: true, transaction: refusing)
    #expect(throws: CancellationError.self) {
      try list.atomic.append(Crew("new", sailors: old.sailors))
    }
    try context.save()
    #expect(try crews(beside: context) == ["old"] && context.all(Crew.self).count == 1)
  }

  @Test(arguments: Backend.bothModes)
  func redoDoesNotBringBackARefusedAdd(on backend: Backend) throws {
    let kanban = try Kanban(backend)
    let undo = kanban.enableUndo()
    undo.beginUndoGrouping()
    try kanban.cards(of: kanban.todo).append(Card("", lane: kanban.todo))
    undo.endUndoGrouping()
    undo.undo()
    undo.redo()
    try kanban.context.save()
    #expect(try kanban.saved() == Kanban.start)
  }

  @Test(arguments: Backend.bothModes)
  func whatAnInitialiserLinkedToIsValidated(on backend: Backend) throws {
    let kanban = try Kanban(backend)
    kanban.done.limit = 1
    try kanban.cards(of: kanban.done, autosave: false).append(Card("y", lane: kanban.done))
    try kanban.context.save()
    #expect(try kanban.saved() == Kanban.start && kanban.reported.count == 1)
  }

  @Test(arguments: Backend.bothModes)
  func whatADeletionUnlinksIsValidated(on backend: Backend) throws {
    let (context, crew) = try crewedContext(on: backend)
    let companion = ThrowsWritableModel(value: crew, context: context)
    #expect(throws: Sailor.Adrift.self) { try companion.atomic.delete() }
    #expect(throws: Sailor.Adrift.self) { try companion.delete() }
    try context.save()
    #expect(try crews(beside: context) == ["old"])
  }

  @Test(arguments: Backend.bothModes)
  func aClosureThatSavesIsValidated(on backend: Backend) throws {
    let kanban = try Kanban(backend)
    try kanban.writable(kanban.card("a")).write { card, context in
      card.title = ""
      try context.save()
    }
    #expect(try kanban.saved() == Kanban.start && kanban.reported.count == 1)
  }

  @Test(arguments: Backend.bothModes)
  func anInvalidRowTakesNoEditThroughItsOwner(on backend: Backend) throws {
    let kanban = try Kanban(backend)
    let (card, lane) = (try kanban.card("x"), kanban.writable(kanban.done, autosave: false))
    card.title = ""
    try kanban.context.save()
    try lane.write { _ in card.points = 5 }
    try lane.write { _ in card.title = "repaired" }
    try lane.write { _ in card.title = "" }
    #expect(card.points == 1 && card.title == "repaired" && kanban.reported.count == 2)
  }

  @Test(arguments: Backend.bothModes, [true, false])
  func nothingIsAddedToADeletedOwner(on backend: Backend, isSaved: Bool) throws {
    let kanban = try Kanban(backend)
    let lane = kanban.writable(kanban.done).atomic
    let draft = lane.cards.makeDraft(adding: Card("y"))
    kanban.context.delete(kanban.done)
    if isSaved { try kanban.context.save() }
    #expect(throws: CompanionError.deletedModel, performing: draft.commit)
    #expect(throws: CompanionError.deletedModel) { try lane.write { _ in } }
    try kanban.context.save()
    #expect(try kanban.saved() == "todo:abc")
  }

  @Test(arguments: Backend.bothModes)
  func aDraftCanReplaceALinkThatHasGone(on backend: Backend) throws {
    let kanban = try Kanban(backend)
    let draft = try kanban.cards(of: kanban.done).makeDraft(adding: Card("y", lane: kanban.done))
    kanban.writable(kanban.done).delete()
    #expect(throws: CompanionError.deletedModel, performing: draft.commit)
    (draft.lane, draft.rank) = (kanban.todo, 9)
    try draft.commit()
    #expect(try kanban.saved() == "todo:abcy")
  }

  @Test(arguments: Backend.bothModes)
  func aDraftKeepsTheNewModelsThatCameWithItsOwn(on backend: Backend) throws {
    let (kanban, star) = (try Kanban(backend), Sticker("star"))
    try kanban.context.store(star)
    func makeLane() -> Lane {
      let (lane, card) = (Lane("new"), Card("y"))
      card.stickers = [star]
      card.points = 3
      lane.cards = [card]
      return lane
    }
    let draft = WritableModelCollection(value: [Lane](), context: kanban.context).makeDraft(
      adding: makeLane())
    #expect(!kanban.context.hasChanges)
    try draft.commit()
    #expect(
      try kanban.saved("y") { "\($0.lane!.name) \($0.points) \($0.stickers.count)" } == "new 3 1")
  }

  @Test(arguments: Backend.bothModes)
  func aDraftSeesAMemberThatEqualityAndDescriptionLeaveOut(on backend: Backend) throws {
    let (context, crew) = try crewedContext(on: backend)
    let draft = WritableModel(value: crew.sailors[0], context: context).makeDraft()
    draft.pay.memo = "bonus"
    try draft.commit()
    #expect(crew.sailors[0].pay.memo == "bonus")
  }

  @Test(arguments: Backend.bothModes)
  func aModelThatGetsNoKeyOverwritesNoRow(on backend: Backend) throws {
    let (context, first) = (try TestStore(backend).context(Berth.self), Berth("first"))
    try context.store(first)
    let list = KeyPathThrowsWritableModelCollection(
      value: [first], context: context, autosave: true, mutableBy: \.number)
    #expect(throws: WritableModelError.self) { try list.insert(Berth("second"), at: 0) }
    try context.save()
    #expect(try context.container.manualContext().all(Berth.self).map(\.name) == ["first"])
  }

  @Test(arguments: Backend.bothModes)
  func anOrderedRelationshipListsAMemberOnce(on backend: Backend) throws {
    let (context, crew) = try crewedContext(on: backend)
    crew.mascots = [Berth("only")]
    WritableModel(value: crew, context: context).mascots.ordered(by: \.number).insert(
      crew.mascots[0], at: 0)
    #expect(crew.mascots.count == 1)
  }

  @Test(arguments: Backend.bothModes)
  func aMoveReadsTheKeysThatAnotherContextHasSaved(on backend: Backend) throws {
    let kanban = try Kanban(backend)
    let cards = try ["a", "b", "c"].map { try kanban.card($0) }
    for (card, rank) in zip(cards, [1000, 2000, 3000]) { card.rank = rank }
    try kanban.context.save()
    try kanban.card("a", in: kanban.picker).rank = 9000
    try kanban.picker.save()
    KeyPathWritableModelCollection(
      value: [cards[1], cards[2], cards[0]], context: kanban.context, autosave: true,
      mutableBy: \.rank, order: .forward, keys: .spaced
    ).move(fromOffsets: [0], toOffset: 3)
    #expect(try kanban.saved() == "todo:cab done:x")
  }
}
