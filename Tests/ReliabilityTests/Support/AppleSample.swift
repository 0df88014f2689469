import Foundation
import SwiftData
import TestSupport

/// A store in the layout of Apple's SwiftData, with every kind of value and relationship.
enum AppleSample: VersionedSchema {
  static let versionIdentifier = Schema.Version(2, 0, 0)
  static var models: [any PersistentModel.Type] { [Trail.self] }

  enum Grade: Int, Codable {
    case easy = 1
    case hard = 3
  }
  enum Surface: Codable { case gravel, rock }

  struct Marks: OptionSet, Codable { let rawValue: Int }

  struct Start: Codable, Equatable {
    var id: UUID
    var height: Double?
    var signs: [String]
  }

  @Model final class Trail {
    @Attribute(.unique) var name = ""
    var id = UUID()
    var fee: Decimal = 0
    var opened: Date?
    var isLoop = false
    var grade = Grade.easy
    var surface: Surface?
    var marks: Marks = []
    var begin: Start?
    var notes: [String] = []
    @Attribute(.externalStorage) var map: Data?
    var ranger: Ranger?
    @Relationship(inverse: \Hut.trail) var huts: [Hut] = []
    var detours: [Hut] = []
    @Relationship(inverse: \Ranger.favourites) var fans: [Ranger] = []
    init() {}
  }

  @Model final class Hut {
    var beds = 0
    var trail: Trail?
    init() {}
  }

  @Model final class Ranger {
    @Relationship(inverse: \Trail.ranger) var post: Trail?
    var favourites: [Trail] = []
    init() {}
  }

  static let trailID = UUID(uuidString: "00010203-0405-0607-0809-0A0B0C0D0E0F")!

  /// The second trail is in the log alone, as after a copy of a store that was open.
  static func make(changing change: String = "") throws -> TestStore {
    let (work, store) = (try TestStore(), try TestStore())
    let notes = try AppleLayout.archive(NSArray(array: ["wet", "é"]))
    let header = try AppleLayout.header(
      AppleLayout.trails, entities: "(1, 'Hut', 0, 9), (2, 'Ranger', 0, 1), (3, 'Trail', 0, 50)",
      identifier: trailID)
    try sql(
      """
      \(header)
      CREATE TABLE ZHUT (Z_PK INTEGER PRIMARY KEY, Z_ENT, Z_OPT, ZBEDS, ZTRAIL, Z3DETOURS);
      INSERT INTO ZHUT VALUES (9, 1, 1, 12, 4, NULL), (2, 1, 1, 6, 4, 7), (3, 1, 1, 1, 99, 7);
      CREATE TABLE ZRANGER (Z_PK INTEGER PRIMARY KEY, Z_ENT, Z_OPT, ZPOST);
      INSERT INTO ZRANGER VALUES (1, 2, 1, 4);
      CREATE TABLE Z_2FAVOURITES (Z_2FANS, Z_3FAVOURITES);
      INSERT INTO Z_2FAVOURITES VALUES (1, 7), (1, 4);
      CREATE TABLE ZTRAIL (Z_PK INTEGER PRIMARY KEY, Z_ENT, Z_OPT, ZNAME, ZID1, ZFEE DECIMAL, ZOPENED, ZISLOOP,
        ZGRADE, ZGRAVEL, ZROCK, ZRAWVALUE, ZID, ZHEIGHT, ZSIGNS, ZNOTES, ZMAP, ZRANGER);
      INSERT INTO ZTRAIL VALUES (4, 3, 1, 'Ridge', x'000102030405060708090a0b0c0d0e0f', 19.99, 86400, 1,
        3, NULL, 'rock', 5, zeroblob(16), NULL, CAST('["N"]' AS BLOB), \(AppleLayout.literal(notes)), x'02' || 'big' || x'00', 1);
      UPDATE ZTRAIL SET ZMAP = CAST(ZMAP AS BLOB);
      """, on: work.url)
    try sql(
      """
      INSERT INTO ZTRAIL (Z_PK, ZNAME, ZID1, ZFEE, ZISLOOP, ZGRADE, ZRAWVALUE, ZNOTES, ZMAP)
        VALUES (7, 'Vale', randomblob(16), 100, 0, 1, 0, CAST('["dry"]' AS BLOB), x'010809'); \(change)
      """, on: work.url
    ) {
      for suffix in ["", "-wal"] {
        try FileManager.default.copyItem(at: work.sideFile(suffix), to: store.sideFile(suffix))
      }
    }
    let folder = store.folder.appending(path: ".test_SUPPORT/_EXTERNAL_DATA")
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    try Data([1, 2, 3]).write(to: folder.appending(path: "big"))
    return store
  }
}

extension AppleLayout {
  fileprivate static var trails: [String: Described] {
    let trail = entity(
      value("name", 700), value("id", 1100), value("fee", 400), value("opened", 900),
      value("isLoop", 800),
      composite("grade", notes: ["EnumType": true], value("grade", 300)),
      composite(
        "surface", notes: ["EnumType": true, "enum": ["gravel", "rock"]], value("gravel", 700),
        value("rock", 700)),
      composite("marks", value("rawValue", 300)),
      composite("begin", value("id", 1100), value("height", 500), value("signs", 1000)),
      value("notes", 1800), value("map", 1000, ["NSFlagsKey": 4]),
      value("draft", 700, ["NSIsTransient": true]),
      link("ranger", "Ranger", most: 1, inverse: "post"),
      link("huts", "Hut", most: 0, inverse: "trail"),
      link("detours", "Hut", most: 0, inverse: nil),
      link("fans", "Ranger", most: 0, inverse: "favourites"))
    let hut = entity(value("beds", 300), link("trail", "Trail", most: 1, inverse: "huts"))
    let ranger = entity(
      link("post", "Trail", most: 1, inverse: "ranger"),
      link("favourites", "Trail", most: 0, inverse: "fans"))
    return ["Trail": trail, "Hut": hut, "Ranger": ranger]
  }
}
