import SwiftData
import TestSupport
import Testing

private enum Counter {
  nonisolated(unsafe) static var defaultsMade = 0

  static func next() -> Int {
    defaultsMade += 1
    return defaultsMade
  }
}

private struct Box<Content: Codable & Equatable>: Codable, Equatable { var content: Content }

private typealias Notes = [Note]

@Model private final class Untyped {
  var notes = [Note]()
  var aliased: Notes = []
  var visits = [URL: Int]()
  var total = Decimal.zero
  var box = Box(content: 3)
  var id = UUID()
  var ratio = 0.5

  init() {}
}

@Model private final class Counted {
  var serial = Counter.next()

  init() {}
}

@Model private class Constants {
  @Attribute(.unique) let code: String
  var copies = 1
  var folder: Folder?
  let made: Date
  var title: String

  init(code: String, folder: Folder?, title: String) {
    self.title = title
    self.folder = folder
    self.code = code
    made = Date(timeIntervalSinceReferenceDate: 5)
    guard !title.isEmpty else { return }
    copies = 2
  }
}

@Model private final class Folder {
  @Relationship(inverse: \Constants.folder) private(set) var items: [Constants] = []
  private var secret: Int = 7
  @Transient private var cache: NSLock = NSLock()
  @Transient var scratch: String = "fresh"
  @Transient var doubled: Int { secret * 2 }
  @Attribute(.ephemeral) var highlight: Int = 1
  static let shared = 1

  private init() {}

  static func make(secret: Int) -> Folder {
    let folder = Folder()
    folder.secret = secret
    return folder
  }
}

@Model private final class Restated: Identifiable, Hashable, Comparable, Sendable {
  var id: String

  init(_ id: String) { self.id = id }

  static func == (lhs: Restated, rhs: Restated) -> Bool { lhs.id == rhs.id }
  static func < (lhs: Restated, rhs: Restated) -> Bool { lhs.id < rhs.id }
}

@Model private final class Seat {
  #Unique<Seat>([\.row, \.number])
  @Attribute(.unique) var ticket = ""
  var row = 4
  private(set) var number = 1

  init() {}
}

@Model private final class EqualInside {
  var key = 1

  init() {}

  static func == (lhs: EqualInside, rhs: EqualInside) -> Bool { lhs.key == rhs.key }
}

@Model private final class EqualLater {
  var key: Int

  init(_ key: Int) { self.key = key }
}

extension EqualLater: Equatable, @unchecked Sendable {
  static func == (lhs: EqualLater, rhs: EqualLater) -> Bool { lhs.key == rhs.key }
}

@Model private class Decoded: Codable {
  enum CodingKeys: CodingKey { case name }

  var name: String
  var peer: Decoded?

  init(name: String) { self.name = name }

  convenience init() { self.init(name: "none") }

  required init(from decoder: any Decoder) throws {
    name = try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .name)
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(name, forKey: .name)
  }
}

private enum Colliding {
  @Model final class Task {
    #Index<Task>([\.order], [\.group, \.order])
    var order = 1
    var group = "g"
    var index = 2
    var `default` = true
    var type = "t"
    var url = "lower"
    // swift-format-ignore: AlwaysUseLowerCamelCase
    var URL = "upper"
    // swift-format-ignore: AlwaysUseLowerCamelCase
    var quire_id = 9
    var unwrapped: String!
    #if os(Windows)
      var elsewhere: Int = 0
    #endif
    var afterTheGap = 3

    init() {}

    func order(by other: Int) -> Int { order + other }
  }
}

@MainActor @Model private final class Isolated {
  var value: Int = 1

  init() {}
}

private protocol Titled: PersistentModel { var title: String { get set } }

@Model private final class Refining: Titled {
  var title: String

  init(_ title: String) { self.title = title }
}

@Suite struct DeclarationTests {
  @Test(arguments: Backend.all)
  func untypedPropertiesAreToldApartByTheTypeChecker(on backend: Backend) throws {
    let store = try TestStore(backend)
    let model = Untyped()
    model.notes = [Note("a")]
    model.aliased = [Note("b")]
    model.visits[URL(string: "https://example.org")!] = 2
    model.box.content = 4
    try store.context(Untyped.self).store(model)

    let context = try store.context(Untyped.self)
    let loaded = try #require(try context.all(Untyped.self).first)
    #expect(loaded.notes.map(\.text) + loaded.aliased.map(\.text) == ["a", "b"])
    #expect(loaded.visits == model.visits && loaded.box == Box(content: 4) && loaded.id == model.id)
    #expect(try context.all(Note.self).count == 2)
  }

  @Test func loadingDoesNotEvaluateDefaults() throws {
    let container = try TestStore().open(Counted.self)
    let model = Counted()
    try container.manualContext().store(model)
    let made = Counter.defaultsMade
    #expect(try container.manualContext().all(Counted.self).map(\.serial) == [model.serial])
    #expect(Counter.defaultsMade == made)
  }

  @Test(arguments: Backend.all)
  func constantsAndHiddenPropertiesPersist(on backend: Backend) throws {
    let store = try TestStore(backend)
    let folder = Folder.make(secret: 21)
    let item = Constants(code: "x", folder: folder, title: "T")
    #expect(folder.items == [item])
    (folder.scratch, folder.highlight, item.copies) = ("used", 2, 5)
    try store.context(Folder.self).store(folder)

    let context = try store.context(Folder.self)
    let loaded = try #require(try context.all(Constants.self, #Predicate { $0.code == "x" }).first)
    #expect(loaded.made == item.made && loaded.title == "T" && loaded.copies == 5)
    #expect(
      loaded.folder?.doubled == 42 && loaded.folder?.scratch == "fresh"
        && loaded.folder?.highlight == 1)
    let changes = observe { loaded.folder?.highlight }
    loaded.folder?.highlight = 3
    #expect(changes.values.count == 1 && !context.hasChanges)
  }

  @Test func anInitialiserThatReturnsEarlySetsItsInverses() {
    let folder = Folder.make(secret: 0)
    let item = Constants(code: "x", folder: folder, title: "")
    #expect(folder.items == [item] && item.copies == 1)
    item.folder = nil
    #expect(folder.items.isEmpty)
  }

  @Test func ownEqualityIsNotTheEnginesAndTheHashAgrees() throws {
    #expect(Set([EqualInside(), EqualInside()]).count == 1)
    let context = try TestStore().context(Restated.self, EqualLater.self)
    try context.store(Restated("a"), Restated("a"), EqualLater(1), EqualLater(1))
    #expect(try context.all(Restated.self).count == 2)
    #expect(try Set(context.all(Restated.self)).count == 1)
    #expect(try Set(context.all(EqualLater.self)).count == 1)
  }

  @Test func aCodableModelIsStillARelationship() throws {
    let context = try TestStore().context(Decoded.self)
    let model = try JSONDecoder().decode(Decoded.self, from: Data(#"{"name":"n"}"#.utf8))
    model.peer = Decoded()
    try context.store(model)
    #expect(try context.container.manualContext().all(Decoded.self).map(\.name) == ["n", "none"])
  }

  @Test(arguments: Backend.all)
  func namesThatCollideWithSQLOrEachOtherWork(on backend: Backend) throws {
    let store = try TestStore(backend)
    try store.context(Colliding.Task.self).store(Colliding.Task())
    let predicate = #Predicate<Colliding.Task> {
      $0.order == 1 && $0.group == "g" && $0.afterTheGap == 3
    }
    let loaded = try #require(
      try store.context(Colliding.Task.self).all(Colliding.Task.self, predicate).first)
    #expect([loaded.url, loaded.URL, loaded.type] == ["lower", "upper", "t"])
    #expect(loaded.quire_id == 9 && loaded.default && loaded.unwrapped == nil)
    #expect(loaded.persistentModelID.entityName == "Task")
  }

  @MainActor @Test func aMainActorModelPersists() throws {
    let store = try TestStore()
    try store.context(Isolated.self).store(Isolated())
    #expect(try store.context(Isolated.self).all(Isolated.self).map(\.value) == [1])
  }

  @Test(arguments: Backend.all)
  func keyPathsWrittenThroughAProtocolGiveRightResults(on backend: Backend) throws {
    func titles<Model: Titled>(_: Model.Type, in context: ModelContext) throws -> [String] {
      try context.all(Model.self, #Predicate { $0.title != "b" }, sortBy: [SortDescriptor(\.title)])
        .map(\.title)
    }
    let context = try TestStore(backend).context(Refining.self)
    try context.store(Refining("c10"), Refining("b"), Refining("C9"))
    #expect(try titles(Refining.self, in: context) == ["C9", "c10"])
  }

  @Test func aClassDescribesItselfToAMirror() throws {
    let fields = Seat.schemaMetadata.map { metadata in
      { (label: String) in Mirror(reflecting: metadata).descendant(label) }
    }
    #expect(fields.dropLast().map { $0("name") as? String } == ["ticket", "row", "number"])
    #expect((fields[0]("metadata") as? Schema.Attribute)?.options == [.unique])
    #expect(fields[1]("keypath") as? AnyKeyPath == \Seat.row)
    #expect(fields[1]("defaultValue") as? Int == 4)
    let unique = try #require(fields[3]("metadata") as? Schema.Unique<Seat>)
    #expect(unique.constraints == [[\Seat.row, \Seat.number]])
  }

  @Test func aPropertyCanBeSetByAKeyPathThatOnlyReads() throws {
    let (context, seat) = (try TestStore().context(Seat.self), Seat())
    try context.store(seat)
    seat.setValue(forKey: \.number, to: 9)
    #expect(seat.getValue(forKey: \.number) == 9 && context.hasChanges)
  }

  @Test func theSchemaCanBeInspectedByName() throws {
    let schema = Schema([Ship.self, Account.self, Colliding.Task.self])
    #expect(
      Set(schema.entitiesByName.keys) == [
        "Ship", "Crate", "Stamp", "Captain", "Account", "Post", "Note", "Task",
      ])
    let crates = try #require(schema.entity(for: Ship.self)?.relationshipsByName["crates"])
    #expect(
      crates.deleteRule == .cascade && crates.destination == "Crate" && crates.inverseName == "ship"
    )
    #expect(schema.entitiesByName["Account"]?.attributesByName["handle"]?.isUnique == true)
    #expect(schema.entitiesByName["Account"]?.attributesByName["motto"]?.isOptional == true)
    #expect(
      schema.entitiesByName["Task"]?.indices == [
        ["binary", "order"], ["binary", "group", "order"],
      ])
  }
}
