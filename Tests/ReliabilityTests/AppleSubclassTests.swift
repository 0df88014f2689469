import Quire
import SwiftData
import TestSupport
import Testing

@Model private class Outing {
  var name = ""
  var guide: Guide?
  init() {}
}

@Model private class Climb: Outing {
  var grade = 0
  var ropes: [String] = []
  @Relationship(inverse: \Guide.climbs) var leaders: [Guide] = []
  override init() { super.init() }
}

@Model private final class IceClimb: Climb {
  var screws = 0
  override init() { super.init() }
}

@Model private final class Paddle: Outing {
  var grade = ""
  override init() { super.init() }
}

@Model private final class Guide {
  @Relationship(inverse: \Outing.guide) var outings: [Outing] = []
  var climbs: [Climb] = []
  var favourite: Outing?
  init() {}
}

extension AppleLayout {
  fileprivate static var outings: [String: Described] {
    let name = value("name", 700)
    return [
      "Guide": entity(
        link("outings", "Outing", most: 0, inverse: "guide"),
        link("climbs", "Climb", most: 0, inverse: "leaders"),
        link("favourite", "Outing", most: 1, inverse: nil)),
      "Outing": entity(name, link("guide", "Guide", most: 1, inverse: "outings")),
      "Climb": entity(
        name, value("grade", 300), value("ropes", 1800),
        link("leaders", "Guide", most: 0, inverse: "climbs")),
      "IceClimb": entity(value("screws", 300)), "Paddle": entity(name, value("grade", 700)),
    ]
  }
}

/// Subclasses share their root's table in Apple's stores too.
@Suite struct AppleSubclassTests {
  private func open(changing change: String = "") throws -> ModelContext {
    let store = try TestStore()
    let header = try AppleLayout.header(
      AppleLayout.outings,
      entities:
        "(1, 'Guide', 0, 1), (2, 'Outing', 0, 9), (3, 'Climb', 2, 0), (4, 'IceClimb', 3, 0), (5, 'Paddle', 2, 0)",
      identifier: UUID())
    try sql(
      """
      \(header)
      CREATE TABLE ZGUIDE (Z_PK INTEGER PRIMARY KEY, Z_ENT, Z_OPT, ZFAVOURITE, Z2_FAVOURITE);
      INSERT INTO ZGUIDE VALUES (1, 1, 1, 3, 4);
      CREATE TABLE Z_1CLIMBS (Z_1LEADERS, Z_3CLIMBS);
      INSERT INTO Z_1CLIMBS VALUES (1, 2), (1, 3);
      CREATE TABLE ZOUTING (Z_PK INTEGER PRIMARY KEY, Z_ENT, Z_OPT, ZNAME, ZGUIDE, ZGRADE, ZROPES, ZSCREWS, ZGRADE1);
      INSERT INTO ZOUTING VALUES (1, 2, 1, 'walk', 1, NULL, NULL, NULL, NULL),
        (2, 3, 1, 'crag', NULL, 5, CAST('["red"]' AS BLOB), NULL, NULL),
        (3, 4, 1, 'fall', 1, 6, CAST('[]' AS BLOB), 8, NULL), (4, 5, 1, 'weir', NULL, NULL, NULL, NULL, 'II');
      \(change)
      """, on: store.url)
    return try store.context(IceClimb.self, Paddle.self)
  }

  @Test func eachRowKeepsItsClassItsValuesAndItsLinks() throws {
    let context = try open()
    let (guide, climbs) = (try context.all(Guide.self)[0], try context.all(Climb.self))
    #expect(
      try context.all(Outing.self).map(\.id.entityName) == [
        "Outing", "Climb", "IceClimb", "Paddle",
      ])
    #expect(climbs.map(\.grade) == [5, 6] && climbs.map(\.ropes) == [["red"], []])
    #expect(try context.all(Paddle.self).map(\.grade) == ["II"])
    #expect(guide.climbs == climbs && guide.outings.map(\.name) == ["walk", "fall"])
    #expect((guide.favourite as? IceClimb)?.screws == 8)
  }

  @Test(arguments: [
    "UPDATE ZOUTING SET ZGRADE1 = 'I' WHERE Z_PK = 2",
    "UPDATE ZOUTING SET Z_ENT = 9 WHERE Z_PK = 2",
  ])
  func aRowThatDoesNotFitItsClassIsRefused(change: String) {
    let error = #expect(throws: SwiftDataError.self) { try open(changing: change) }
    #expect(error?.description.contains("row 2") == true)
  }
}
