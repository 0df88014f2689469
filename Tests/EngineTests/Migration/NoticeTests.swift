import QuireSQLite
import QuireStore
import TestSupport
import Testing

@Suite struct NoticeTests {
  private let store: TestStore

  init() throws { store = try TestStore() }

  /// Opens the store with one model of text properties, adds a row, and returns what was logged.
  private func open(_ model: String, _ names: String...) throws -> [String] {
    let properties = names.map {
      StoreSchema.Property(
        name: $0, originalName: nil, isOptional: true, kind: .attribute(.text), makeDefault: nil)
    }
    let schema = StoreSchema(
      entities: [.init(name: model, properties: properties, indexes: [])], version: [1, 0, 0])
    var request = OpenRequest(schema: schema, log: StatementLog()) { _, _ in [] }
    let notices = Collector<String>()
    request.notify = notices.append
    try SQLiteSource(url: store.url, allowsSave: true, isPrivate: true).open(request).write {
      try $0.insert(
        $0.reserveKeys(1, in: 0).runs[0].lowerBound, in: 0, values: names.map(StoreValue.text),
        positions: names.map { _ in nil })
    }
    return notices.values
  }

  @Test func aLikelyRenameIsLoggedOnceWithItsRemedy() throws {
    #expect(try open("Poem", "title", "text").isEmpty)
    #expect(try open("Poem", "title", "text", "poet").isEmpty)
    let property = try open("Poem", "heading", "text", "poet")
    #expect(property.count == 1 && property[0].contains(#"@Attribute(originalName: "title")"#))
    #expect(try open("Poem", "heading", "text", "poet").isEmpty)
    let model = try open("Verse", "heading", "text", "poet")
    #expect(model.count == 1 && model[0].contains("Verse is new, and Poem"))
    #expect(try open("Shop", "street").isEmpty)
  }
}
