import Quire
import SwiftData
import TestSupport
import Testing

/// Not versioned, so it leads to the newest choir.
@Model private final class Singer {
  var name = "Io"
  var choir: Two.Choir?
  init() {}
}

private enum One: VersionedSchema {
  @TaskLocal static var number = 1
  static var versionIdentifier: Schema.Version { Schema.Version(number, 0, 0) }
  static var models: [any PersistentModel.Type] { [Choir.self] }

  @Model final class Choir {
    var name = ""
    @Relationship(inverse: \Singer.choir) var singers: [Singer] = []
    init() {}
  }
}

private enum Two: VersionedSchema {
  static let versionIdentifier = Schema.Version(4, 0, 0)
  static var models: [any PersistentModel.Type] { [Choir.self] }

  @Model final class Choir {
    @Attribute(originalName: "name") var title = ""
    var size = 0
    @Relationship(inverse: \Singer.choir) var singers: [Singer] = []
    init() {}
  }
}

/// The first release, before anything was versioned.
private enum Released {
  @Model final class Choir {
    var name = "Dawn"
    @Relationship(inverse: \Singer.choir) var singers: [Singer] = []
    init() { singers = [Singer(), Singer()] }
  }

  @Model final class Singer {
    var name = "Io"
    var choir: Choir?
    init() {}
  }

  @Model final class Hall {
    init() {}
  }
}

private enum Plan: SchemaMigrationPlan {
  static var schemas: [any VersionedSchema.Type] { [One.self, Two.self] }
  static var stages: [MigrationStage] {
    [
      .custom(fromVersion: One.self, toVersion: Two.self) { context in
        for choir in try context.all(One.Choir.self) { choir.name += "\(choir.singers.count)" }
      } didMigrate: { context in
        for choir in try context.all(Two.Choir.self) { choir.size += choir.singers.count }
      }
    ]
  }
}

@Suite struct StageRouteTests {
  private func released(on backend: Backend, as number: Int = 1, withHall: Bool = false) throws
    -> TestStore
  {
    let store = try TestStore(backend)
    let types: [any PersistentModel.Type] =
      [Released.Choir.self] + (withHall ? [Released.Hall.self] : [])
    try store.open(Schema(types, version: .init(number, 0, 0))).manualContext().store(
      Released.Choir())
    return store
  }

  private func choirs(in store: TestStore) throws -> [String] {
    try store.open(Two.Choir.self, plan: Plan.self).manualContext().all(Two.Choir.self)
      .map { "\($0.title) \($0.size)" }
  }

  @Test(arguments: Backend.all)
  func aStageRunsOnceEvenAfterAProgramWithoutThePlan(on backend: Backend) throws {
    let store = try released(on: backend)
    for _ in 0..<2 {
      _ = try store.open(Two.Choir.self)
      #expect(try choirs(in: store) == ["Dawn2 2"])
    }
  }

  @Test(arguments: Backend.all)
  func aReaderIsRefusedWhileAStageIsDue(on backend: Backend) throws {
    let store = try released(on: backend)
    _ = try store.open(Two.Choir.self)
    let error = #expect(throws: SwiftDataError.self) {
      try store.open(Two.Choir.self, plan: Plan.self, allowsSave: false)
    }
    #expect(error?.description.contains("custom stage to 4.0.0") == true)
  }

  @Test(arguments: Backend.all)
  func aStoreFromBeforeThePlanStartsAtItsFirstVersion(on backend: Backend) throws {
    let store = try released(on: backend, withHall: true)
    #expect(try One.$number.withValue(2) { try choirs(in: store) } == ["Dawn2 2"])
  }

  @Test(arguments: Backend.all)
  func renumberedVersionsRunTheStageOrAreRefused(on backend: Backend) throws {
    #expect(try choirs(in: released(on: backend, as: 4)) == ["Dawn2 2"])
    for (number, withHall) in [(9, false), (3, true)] {
      let store = try released(on: backend, as: number, withHall: withHall)
      let error = #expect(throws: SwiftDataError.self) { try choirs(in: store) }
      #expect(error?.description.contains("\(number).0.0") == true)
    }
  }
}
