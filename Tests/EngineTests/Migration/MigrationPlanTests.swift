import Quire
import SwiftData
import TestSupport
import Testing

private enum V1: VersionedSchema {
  static let versionIdentifier = Schema.Version(1, 0, 0)
  static var models: [any PersistentModel.Type] { [Song.self, Album.self] }

  @Model final class Song {
    var title: String
    var seconds: String
    var album: Album?
    init(_ title: String, _ seconds: String) { (self.title, self.seconds) = (title, seconds) }
  }

  @Model final class Album {
    var songs: [Song] = []
    init() {}
  }
}

/// Drops albums, makes titles unique and changes the type of `seconds`.
private enum V2: VersionedSchema {
  static let versionIdentifier = Schema.Version(2, 0, 0)
  static var models: [any PersistentModel.Type] { [Song.self] }

  @Model final class Song {
    @Attribute(.unique) var title: String
    var seconds: Int
    init() { (title, seconds) = ("", 0) }
  }
}

private enum V3: VersionedSchema {
  static let versionIdentifier = Schema.Version(3, 0, 0)
  static var models: [any PersistentModel.Type] { [Song.self] }

  @Model final class Song {
    @Attribute(.unique, originalName: "title") var name: String = ""
    var seconds: Int = 0
    var plays: Int = 0
    init() {}
  }
}

private enum Forward: SchemaMigrationPlan {
  @TaskLocal static var calls = Collector<String>()
  @TaskLocal static var fails = false

  static var schemas: [any VersionedSchema.Type] { [V1.self, V2.self, V3.self] }
  static var stages: [MigrationStage] {
    let lengths = Collector<(String, Int)>()
    return [
      .custom(fromVersion: V1.self, toVersion: V2.self) { context in
        calls.append("will")
        for song in try context.all(V1.Song.self) {
          if lengths.values.contains(where: { $0.0 == song.title }) { context.delete(song) }
          lengths.append((song.title, Int(song.seconds) ?? 0))
        }
        try context.save()
      } didMigrate: { context in
        calls.append("did")
        for song in try context.all(V2.Song.self) {
          song.seconds = lengths.values.first { $0.0 == song.title }!.1
        }
        try context.save()
        if fails { throw Boom() }
      },
      .lightweight(fromVersion: V2.self, toVersion: V3.self),
    ]
  }
}

private enum Downward: SchemaMigrationPlan {
  static var schemas: [any VersionedSchema.Type] { [V3.self, V2.self] }
  static var stages: [MigrationStage] { [.lightweight(fromVersion: V3.self, toVersion: V2.self)] }
}

/// Numbered below the 1.0.0 of a store that was made without versions.
private enum Early: SchemaMigrationPlan {
  enum Kind: String, Codable, CaseIterable { case plain, fancy }

  enum First: VersionedSchema {
    static let versionIdentifier = Schema.Version(0, 1, 0)
    static var models: [any PersistentModel.Type] { [Hat.self] }

    @Model final class Hat {
      var name = "cap"
      init() {}
    }
  }

  /// Reached without a stage, and alone in telling of the rename.
  enum Second: VersionedSchema {
    static let versionIdentifier = Schema.Version(0, 2, 0)
    static var models: [any PersistentModel.Type] { [Hat.self] }

    @Model final class Hat {
      @Attribute(originalName: "name") var title = ""
      init() {}
    }
  }

  enum Third: VersionedSchema {
    static let versionIdentifier = Schema.Version(0, 3, 0)
    static var models: [any PersistentModel.Type] { [Hat.self] }

    @Model final class Hat {
      var title = ""
      init() {}
    }
  }

  enum Fourth: VersionedSchema {
    static let versionIdentifier = Schema.Version(0, 4, 0)
    static var models: [any PersistentModel.Type] { [Hat.self] }

    @Model final class Hat {
      var title = ""
      var kind: Kind
      var tags: [String]
      init() { (kind, tags) = (.fancy, []) }
    }
  }

  static var schemas: [any VersionedSchema.Type] {
    [First.self, Second.self, Third.self, Fourth.self]
  }
  static var stages: [MigrationStage] {
    [
      .custom(fromVersion: Third.self, toVersion: Fourth.self, willMigrate: nil) { context in
        for hat in try context.all(Fourth.Hat.self) { hat.tags.append(hat.kind.rawValue) }
      }
    ]
  }
}

@Suite struct MigrationPlanTests {
  @Test(arguments: Backend.all)
  func aStoreWithoutAVersionPassesThroughEveryVersionOfALaterPlan(on backend: Backend) throws {
    let store = try TestStore(backend)
    try store.context(Early.First.Hat.self).store(Early.First.Hat())
    for _ in 0..<2 {
      let hats = try store.open(Early.Fourth.Hat.self, plan: Early.self).manualContext().all(
        Early.Fourth.Hat.self)
      #expect(hats.map(\.title) == ["cap"] && hats.map(\.tags) == [["plain"]])
    }
  }

  private func firstVersion(on backend: Backend) throws -> TestStore {
    let (store, album) = (try TestStore(backend), V1.Album())
    album.songs = [V1.Song("a", "60"), V1.Song("b", "90"), V1.Song("a", "1")]
    try store.context(V1.Song.self).store(album)
    return store
  }

  @Test(arguments: Backend.all)
  func stagesRunInOrderAndOnlyOnce(on backend: Backend) throws {
    let (store, calls) = (try firstVersion(on: backend), Collector<String>())
    try Forward.$calls.withValue(calls) {
      for _ in 0..<2 {
        let songs = try store.open(V3.Song.self, plan: Forward.self).manualContext().all(
          V3.Song.self)
        #expect(songs.map { "\($0.name) \($0.seconds)" } == ["a 60", "b 90"])
        // An older build in between must not make the store look old again.
        #expect(
          try store.open(Schema(versionedSchema: V2.self)).manualContext().all(V2.Song.self).map(
            \.title) == ["a", "b"])
      }
      _ = try TestStore(backend).open(V3.Song.self, plan: Forward.self)
    }
    #expect(calls.values == ["will", "did"])
  }

  @Test(arguments: Backend.all)
  func aFailingStageLeavesTheOldVersionWhole(on backend: Backend) throws {
    let store = try firstVersion(on: backend)
    Forward.$fails.withValue(true) {
      _ = #expect(throws: Boom.self) { try store.open(V3.Song.self, plan: Forward.self) }
    }
    let context = try store.open(V1.Song.self, allowsSave: false).manualContext()
    #expect(try context.all(V1.Album.self).first?.songs.map(\.seconds) == ["60", "90", "1"])
  }

  @Test func aStageDropsDataAfterKeepingACopy() throws {
    let store = try firstVersion(on: .sqlite)
    _ = try store.open(V3.Song.self, plan: Forward.self)
    #expect(try store.shell("SELECT * FROM Album").contains("no such table"))
    let copy = URL(filePath: store.url.path + ".before-3.0.0.backup")
    #expect(try store.shell("SELECT count(*) FROM Song WHERE album = 1", file: copy) == "3\n")
  }

  @Test(arguments: Backend.all)
  func aPlanCanMigrateDownwards(on backend: Backend) throws {
    let store = try firstVersion(on: backend)
    let newest = try store.open(V3.Song.self, plan: Forward.self).manualContext()
    try newest.all(V3.Song.self)[0].plays = 5
    try newest.save()
    #expect(
      try store.open(V2.Song.self, plan: Downward.self).manualContext().all(V2.Song.self).map(
        \.title) == ["a", "b"])
    #expect(
      try store.open(V3.Song.self, plan: Forward.self).manualContext().all(V3.Song.self).map(
        \.plays) == [0, 0])
  }
}
