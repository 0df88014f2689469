import SwiftData
import SwiftDataWritable
import TestSupport

@Model
final class Lane: ValidatedModel {
  struct Overfull: Error {}

  var name: String
  var limit: Int = 1_000_000
  @Relationship(deleteRule: .cascade, inverse: \Card.lane) var cards: [Card] = []

  init(_ name: String) { self.name = name }

  func validate() throws {
    if cards.count > limit { throw Overfull() }
  }
}

@Model
final class Card: ValidatedModel {
  struct Untitled: Error {}

  var title: String
  var rank: Int
  var points: Int = 0
  var note: String?
  var lane: Lane?
  @Relationship(inverse: \Sticker.cards) var stickers: [Sticker] = []

  init(_ title: String, rank: Int = 0, lane: Lane? = nil) {
    self.title = title
    self.rank = rank
    self.lane = lane
    points = 1
  }

  var shout: String { title.uppercased() }

  func validate() throws {
    if title.isEmpty { throw Untitled() }
  }
}

@Model
final class Sticker {
  var name: String
  var cards: [Card] = []

  init(_ name: String) { self.name = name }
}

/// A store with the lanes "todo", which has the cards "a", "b" and "c", and "done", which has "x".
final class Kanban {
  static let start = "todo:abc done:x"

  let store: TestStore
  let container: ModelContainer
  let context: ModelContext
  let todo = Lane("todo")
  let done = Lane("done")
  /// Another context, whose instances can be handed to this one's companions.
  lazy var picker = container.manualContext()
  var reported: [any Error] = []

  init(_ backend: Backend) throws {
    store = try TestStore(backend)
    container = try store.open(Lane.self, Vault.self)
    context = container.manualContext()
    todo.cards = [Card("a", rank: 0), Card("b", rank: 1), Card("c", rank: 2)]
    done.cards = [Card("x", rank: 0)]
    try context.store(todo, done)
  }

  var reasons: [CompanionError?] { reported.map { $0 as? CompanionError } }

  func report(_ error: any Error) { reported.append(error) }

  func card(_ title: String, in context: ModelContext? = nil) throws -> Card {
    try (context ?? self.context).all(Card.self, #Predicate { $0.title == title })[0]
  }

  func writable<Model>(_ model: Model, autosave: Bool = true) -> WritableModel<Model> {
    WritableModel(value: model, context: context, autosave: autosave, onError: report)
  }

  /// The companion of a query for a lane's cards.
  func cards(of lane: Lane, keys: KeySpacing = .compact, autosave: Bool = true) throws
    -> KeyPathWritableModelCollection<[Card]>
  {
    let name = lane.name
    return KeyPathWritableModelCollection(
      value: try context.all(
        Card.self, #Predicate { $0.lane?.name == name }, sortBy: [SortDescriptor(\.rank)]),
      context: context, autosave: autosave, mutableBy: \.rank, keys: keys, onError: report)
  }

  /// Each lane's cards as the context has them, and then any that are in no lane.
  func board(in context: ModelContext? = nil) throws -> String {
    let context = context ?? self.context
    let lanes = try context.all(Lane.self, sortBy: [SortDescriptor(\.name, order: .reverse)])
    let loose = try context.all(Card.self).filter { $0.lane == nil }
    return (lanes.map { "\($0.name):\($0.cards.titles)" } + (loose.isEmpty ? [] : [loose.titles]))
      .joined(separator: " ")
  }

  func saved() throws -> String { try board(in: container.manualContext()) }

  /// What another context reads of a card.
  func saved<Value>(_ title: String, _ read: (Card) -> Value) throws -> Value {
    let other = container.manualContext()
    let card = try card(title, in: other)
    return withExtendedLifetime(other) { read(card) }
  }

  /// A manager whose every top-level group is one step.
  func enableUndo() -> UndoManager {
    let manager = UndoManager()
    manager.groupsByEvent = false
    context.undoManager = manager
    return manager
  }
}

extension [Card] {
  var titles: String {
    sorted { ($0.rank, $0.title) < ($1.rank, $1.title) }.map(\.title).joined()
  }
}
