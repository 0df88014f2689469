import SwiftData
import TestSupport
import Testing

@Suite struct SchemaCodingTests {
  struct Place: Codable {
    var town: String
    var floor: Int?
  }

  @Model final class Parcel {
    var place: Place?
    var stops: [Place] = []
    init() {}
  }

  @Test func aSchemaSurvivesAFileAsADescription() throws {
    let schema = Schema([Fleet.CarFerry.self, Parcel.self], version: .init(2, 1, 0))
    let url = try TestStore.makeFolder().appending(path: "schema.json")
    try schema.save(to: url)
    let copy = try Schema.load(from: url)
    #expect(copy == schema && copy.hashValue == schema.hashValue && copy != Fleet.schema)
    let ferry = try #require(copy.entity(for: Fleet.CarFerry.self))
    #expect(ferry.relationshipsByName["tenders"]?.deleteRule == .cascade)
    #expect(ferry.attributesByName["name"]?.isUnique == true)
    #expect(copy.entitiesByName["Parcel"]?.attributesByName["place"] is Schema.CompositeAttribute)
    #expect(throws: SwiftDataError.unknownSchema) { try TestStore().open(copy) }
  }

  @Test func aStructIsACompositeAttribute() throws {
    let attributes = Schema([Parcel.self]).entities[0].attributesByName
    let members = (attributes["place"] as? Schema.CompositeAttribute)?.properties
    #expect(
      members?.map(\.name) == ["town", "floor"] && members?.map(\.isOptional) == [false, true])
    #expect(!(attributes["stops"] is Schema.CompositeAttribute))
  }
}
