import Foundation
import Quire
import QuirePostgres
import StoreWorker
import TestSupport
import Testing

private enum Earlier: VersionedSchema {
  static let versionIdentifier = Schema.Version(1, 0, 0)
  static var models: [any PersistentModel.Type] { [Hut.self] }

  @Model final class Hut {
    init() {}
  }
}

private enum Later: VersionedSchema {
  static let versionIdentifier = Schema.Version(3, 0, 0)
  static var models: [any PersistentModel.Type] { [Hut.self] }

  @Model final class Hut {
    @Attribute(originalName: "beds") var places = 0
    init() {}
  }
}

private enum Plan: SchemaMigrationPlan {
  struct Failure: Error {}

  @TaskLocal static var fails = false

  static var schemas: [any VersionedSchema.Type] { [Earlier.self, AppleSample.self, Later.self] }
  static var stages: [MigrationStage] {
    [
      .custom(fromVersion: Earlier.self, toVersion: AppleSample.self, willMigrate: nil) { _ in
        throw Failure()
      },
      .custom(fromVersion: AppleSample.self, toVersion: Later.self, willMigrate: nil) { context in
        for hut in try context.all(Later.Hut.self) { hut.places *= 2 }
        if fails { throw Failure() }
      },
    ]
  }
}

private enum Numbered {
  enum Bare {
    @Model final class Trail {
      init() {}
    }
  }

  @Model final class Trail {
    var notes: [Double] = []
    init() {}
  }
}

private enum OtherKeys {
  struct Start: Codable {
    private enum CodingKeys: String, CodingKey {
      case id
      case signs = "waymarks"
    }

    var id: UUID
    var signs: [String]?
  }

  @Model final class Trail {
    var begin: Start?
    init() {}
  }
}

extension Reliability {
  @Suite struct AppleStores {
    private typealias Trail = AppleSample.Trail

    private func expectSample(in container: ModelContainer) throws {
      let context = container.manualContext()
      let trails = try context.all(Trail.self)
      try #require(trails.map(\.name) == ["Ridge", "Vale"])
      let (ridge, vale) = (trails[0], trails[1])
      #expect(ridge.id == AppleSample.trailID && ridge.isLoop && ridge.marks.rawValue == 5)
      #expect(trails.map(\.fee) == [Decimal(string: "19.99"), 100])
      #expect(trails.map(\.opened?.timeIntervalSinceReferenceDate) == [86400, nil])
      #expect(trails.map(\.grade) == [.hard, .easy] && trails.map(\.surface) == [.rock, nil])
      #expect(ridge.begin?.signs == ["N"] && ridge.begin?.id != ridge.id && vale.begin == nil)
      #expect(trails.map(\.notes) == [["wet", "é"], ["dry"]])
      #expect(trails.map(\.map) == [Data([1, 2, 3]), Data([8, 9])])
      #expect(ridge.huts.map(\.beds) == [6, 12] && vale.detours.map(\.beds) == [6, 1])
      #expect(ridge.ranger?.post === ridge && ridge.ranger?.favourites == trails)
      #expect(vale.fans == [ridge.ranger] && vale.detours[1].trail == nil)
    }

    private func files(of store: TestStore) throws -> [String: Data] {
      try store.fileNames.reduce(into: [:]) {
        $0[$1] = FileManager.default.contents(atPath: store.folder.path + "/" + $1)
      }
    }

    @Test func oneIsConvertedOnceAndItsOriginalKept() throws {
      let store = try AppleSample.make()
      let before = try files(of: store)
      try expectSample(in: store.open(Trail.self))
      let context = try store.context(Trail.self)
      try expectSample(in: context.container)
      let new = Trail()
      try context.store(new)
      #expect(try sql("SELECT max(quire_id) FROM Trail", on: store.url) == ["51"])
      try expectSound(store.url)
      for suffix in ["", "-wal"] {
        #expect(
          try Data(contentsOf: store.sideFile(".apple.backup" + suffix))
            == before["test.store" + suffix])
      }
      #expect(try store.fileNames.count { $0.contains("backup") } == 2)
    }

    @Test func oneThatMayNotBeSavedIsLeftAsItWas() throws {
      let store = try AppleSample.make()
      let before = try files(of: store)
      let container = try store.open(Trail.self, allowsSave: false)
      try expectSample(in: container)
      #expect(failure { try container.manualContext().store(Trail()) } != nil)
      #expect(try files(of: store) == before)
    }

    @Test func thePlanGoesOnFromTheFilesModelsOrNothingChanges() throws {
      let store = try AppleSample.make()
      let before = try files(of: store)
      Plan.$fails.withValue(true) {
        _ = #expect(throws: Plan.Failure.self) { try store.open(Later.Hut.self, plan: Plan.self) }
      }
      #expect(try files(of: store) == before)
      let context = try store.open(Later.Hut.self, plan: Plan.self).manualContext()
      #expect(try context.all(Later.Hut.self).map(\.places) == [12, 2, 24])
    }

    @Test(arguments: [
      ("UPDATE ZTRAIL SET ZFEE = x'00'", "Trail.fee"),
      ("UPDATE ZTRAIL SET ZGRAVEL = 'loose'", "Trail.surface"),
      ("UPDATE ZTRAIL SET ZNOTES = x'ff00'", "Trail.notes"),
      ("UPDATE ZTRAIL SET ZMAP = x'024100'", "Trail.map"),
      ("UPDATE ZRANGER SET ZPOST = 7", "Ranger.post"),
      ("ALTER TABLE ZHUT DROP COLUMN ZBEDS", "Hut.beds"),
      ("ALTER TABLE ZHUT ADD COLUMN Z_FOK_TRAIL", "Z_FOK_TRAIL"),
      ("DROP TABLE Z_2FAVOURITES", "Ranger.favourites"),
      ("UPDATE Z_PRIMARYKEY SET Z_SUPER = 3 WHERE Z_ENT = 1", "Hut.beds"),
      ("UPDATE Z_MODELCACHE SET Z_CONTENT = substr(Z_CONTENT, 1, 99)", "description"),
    ])
    func whatIsNotCertainIsRefusedByName(change: String, name: String) throws {
      let store = try AppleSample.make(changing: change)
      let before = try files(of: store)
      #expect(failure { try store.open(Trail.self) }.map { "\($0)" }?.contains(name) == true)
      #expect(try files(of: store) == before)
    }

    @Test func collectionsWaitForABuildThatDeclaresThem() throws {
      let list = try PropertyListSerialization.data(
        fromPropertyList: [0.1, 1, 0], format: .binary, options: 0)
      let store = try AppleSample.make(
        changing: "UPDATE ZTRAIL SET ZNOTES = \(AppleLayout.literal(list))")
      _ = try store.open(Numbered.Bare.Trail.self)
      #expect(
        try store.context(Numbered.Trail.self).all(Numbered.Trail.self)[0].notes == [0.1, 1, 0])
    }

    @Test func aStructThatWouldDropAMemberIsRefused() throws {
      let error = failure { try AppleSample.make().open(OtherKeys.Trail.self) }
      #expect(error.map { "\($0)" }?.contains("the member signs") == true)
    }

    /// Each write and sync of the conversion fails in turn, and the store always opens afterwards.
    @Test func aFaultAtAnyPointLosesNothing() throws {
      for count in 0... {
        let store = try AppleSample.make()
        var remaining = count
        let error = Disk(folder: store.folder).applying { call in
          guard call.operation == .write || call.operation == .sync else { return nil }
          remaining -= 1
          return remaining < 0 ? call.failure : nil
        } _: {
          failure { try store.open(Trail.self) }
        }
        try expectSample(in: store.open(Trail.self))
        if error == nil { return #expect(count > 0) }
      }
    }

    #if Postgres
      @Test func oneCanBeImportedIntoPostgreSQL() throws {
        let (store, configuration) = (try AppleSample.make(), try PostgresConfiguration.newSchema())
        let before = try files(of: store)
        try configuration.importStore(at: store.url)
        try expectSample(in: ModelContainer(for: Trail.self, configurations: configuration))
        #expect(try files(of: store) == before)
      }
    #endif
  }
}
