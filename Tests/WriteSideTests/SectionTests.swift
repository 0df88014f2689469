import QuireTesting
import SwiftData
import SwiftDataWritable
import SwiftUI
import TestSupport
import Testing

@Model private class Chore {
  var title: String
  var room: String
  var rank: Int

  init(_ title: String, in room: String = "hall", rank: Int = 0) {
    (self.title, self.room, self.rank) = (title, room, rank)
  }
}

@Model private final class Errand: Chore, ValidatedModel {
  struct Untitled: Error {}

  var shop: Shop?

  init(_ title: String, at shop: Shop?) {
    self.shop = shop
    super.init(title)
  }

  func validate() throws {
    if title.isEmpty { throw Untitled() }
  }
}

@Model private final class Shop {
  @Relationship(inverse: \Errand.shop) var errands: [Errand] = []
  init() {}
}

@MainActor
private struct SectionTests {
  struct Rooms: View {
    @Writable(atomic: true, mutableBy: \Chore.rank) @Query(sort: \Chore.rank, sectionBy: \.room)
    private var chores: SectionedResults<Chore, String>

    var body: some View {
      List {
        ForEach(chores) { section in
          Section(section.title) {
            ForEach(section) { Text($0.title) }
              .onDelete(perform: $chores.showing(section).delete)
              .onMove(perform: $chores.showing(section).move)
          }
        }
      }
      Button("+") { $chores.append(Chore("n", in: "attic")) }
    }
  }

  struct Spellings: View {
    @Query(sectionBy: \.room) var rootless: SectionedResults<Chore, String>
    @SwiftData.Query(FetchDescriptor<Chore>(), animation: .default, sectionBy: \.title)
    var described: SectionedResults<Chore, String>
    @Query var made: SectionedResults<Chore, String>
    @Query var plain: [Chore]

    init(key: KeyPath<Chore, String>) {
      _made = Query(sort: \.rank, order: .reverse, sectionBy: key)
    }

    var body: some View { Text("\([rootless, described, made, _plain.sections].map(\.count))") }
  }

  func house(on backend: Backend) throws -> ModelContainer {
    let container = try TestStore(backend).open(Errand.self)
    try container.manualContext().store(
      Chore("a", rank: 0), Chore("x", in: "yard", rank: 1), Chore("b", rank: 2),
      Chore("y", in: "yard", rank: 3),
      Chore("z", in: "yard", rank: 4))
    return container
  }

  @Test(arguments: Backend.bothModes)
  func offsetsAreWithinASection(on backend: Backend) throws {
    let container = try house(on: backend)
    let screen = TestScreen(Rooms().modelContainer(container))
    #expect(screen.texts.joined(separator: " ") == "hall a b yard x y z +")
    try screen.moveRows([4], to: 2)
    try screen.deleteRows([3])
    try screen.tap("+")
    #expect(screen.texts.joined(separator: " ") == "attic n hall a b yard z y +")
    #expect(!container.mainContext.hasChanges)
  }

  @Test func eachSpellingOfASectionedQueryWorks() throws {
    let screen = TestScreen(Spellings(key: \.room).modelContainer(try house(on: .sqlite)))
    #expect(screen.texts == ["[2, 5, 2, 0]"])
  }

  @Test(arguments: Backend.bothModes)
  func aCompanionOfTheSuperclassSeesASubclasssLinksAndRules(on backend: Backend) throws {
    let (context, shop) = (try house(on: backend).manualContext(), Shop())
    try context.store(shop)
    let chores = ThrowsWritableModelCollection(value: try context.all(Chore.self), context: context)
      .atomic
    #expect(throws: Errand.Untitled.self) { try chores.append(Errand("", at: shop)) }
    #expect(shop.errands.isEmpty)

    let draft = chores.makeDraft(adding: Errand("milk", at: shop))
    #expect(shop.errands.isEmpty)
    try draft.commit()
    #expect(
      try context.container.manualContext().all(Shop.self)[0].errands.map(\.title) == ["milk"])
  }
}
