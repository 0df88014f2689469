import Quire
import SwiftData
import TestSupport
import Testing

private enum Old {
  @Model final class Plant {
    var name: String
    var height: Int
    var note: String?
    init(_ name: String, height: Int = 1) { (self.name, self.height) = (name, height) }
  }

  @Model final class Bed {
    var plants: [Plant] = []
    init(_ plants: [Plant]) { self.plants = plants }
  }
}

private enum New {
  /// Renames `name`, drops `height`, and gains two attributes and an inverse.
  @Model final class Plant {
    @Attribute(.unique, originalName: "name") var title: String
    var id = UUID()
    var water = 3
    var note: String?
    var bed: Bed?
    init(_ title: String) { self.title = title }
  }

  @Model final class Bed {
    var plants: [Plant] = []
    init() {}
  }
}

private enum Retyped {
  @Model final class Plant {
    var height: String = ""
    init() {}
  }
}

private enum Demanding {
  @Model final class Plant {
    var note: String
    init() { note = "" }
  }
}

@Suite struct AutomaticMigrationTests {
  private func oldStore(on backend: Backend, names: [String] = ["fern", "ivy", "e\u{301}rable"])
    throws -> TestStore
  {
    let store = try TestStore(backend)
    let (context, plants) = (
      try store.context(Old.Bed.self), names.map { Old.Plant($0, height: 7) }
    )
    for plant in plants { context.insert(plant) }
    try context.store(Old.Bed(plants.reversed()))
    return store
  }

  @Test(arguments: Backend.all)
  func propertiesAndModelsAreAddedAndRenamed(on backend: Backend) throws {
    let context = try oldStore(on: backend).context(New.Bed.self, Note.self)
    let plants = try context.all(New.Plant.self, #Predicate { $0.water == 3 })
    #expect(plants.map(\.title) == ["fern", "ivy", "érable"] && Set(plants.map(\.id)).count == 3)
    #expect(plants[0].bed?.plants == plants.reversed())
    #expect(try context.all(New.Plant.self, #Predicate { $0.title == "\u{E9}rable" }).count == 1)
    try context.store(Note("n"))
  }

  @Test(arguments: Backend.all)
  func olderAndNewerBuildsTakeTurnsWithoutLoss(on backend: Backend) throws {
    let store = try oldStore(on: backend, names: ["fern"])
    let newer = try store.context(New.Bed.self)
    let (fern, moss) = (try newer.all(New.Plant.self)[0], New.Plant("moss"))
    (fern.water, moss.bed) = (9, fern.bed)
    try newer.save()

    let older = try store.context(Old.Bed.self)
    let bed = try older.all(Old.Bed.self)[0]
    #expect(bed.plants.map { "\($0.name) \($0.height)" } == ["fern 7", "moss 0"])
    bed.plants.insert(contentsOf: [Old.Plant("oak"), Old.Plant("elm")], at: 0)
    try older.save()

    let again = try store.context(New.Bed.self)
    let plants = try again.all(New.Bed.self)[0].plants
    #expect(plants.map { "\($0.title) \($0.water)" } == ["oak 3", "elm 3", "fern 9", "moss 3"])
    #expect(
      Set(plants.map(\.id)).count == 4 && plants[2].persistentModelID == fern.persistentModelID)
  }

  @Test(arguments: Backend.all)
  func aRefusalNamesThePropertyAndChangesNothing(on backend: Backend) throws {
    let store = try oldStore(on: backend, names: ["twin", "twin"])
    let cases: [(any PersistentModel.Type, String)] = [
      (Retyped.Plant.self, "Plant.height is stored as integer"),
      (Demanding.Plant.self, "Plant.note is required"),
      (New.Plant.self, "Plant.title is in a unique key"),
    ]
    for (type, message) in cases {
      let error = try #require(throws: SwiftDataError.loadIssueModelContainer) {
        try store.open(type)
      }
      #expect(error.description.contains(message) && error.storeError?.code == .migrationRefused)
    }
    let context = try store.open(Old.Bed.self, allowsSave: false).manualContext()
    #expect(try context.all(Old.Bed.self)[0].plants.map(\.name) == ["twin", "twin"])
  }

  @Test func reopeningWritesNothingAndTheShellCanReadAndCheckTheFile() throws {
    let store = try oldStore(on: .sqlite)
    _ = try store.open(New.Bed.self, Ship.self)
    let generation = try store.shell("SELECT generation FROM quire_store")
    _ = try store.open(New.Bed.self, Ship.self)
    #expect(try store.shell("SELECT generation FROM quire_store") == generation)
    #expect(try store.shell("SELECT title, height, bed FROM Plant LIMIT 1") == "fern|7|1\n")
    #expect(try store.shell("PRAGMA integrity_check; PRAGMA foreign_key_check; VACUUM") == "ok\n")
  }
}

private enum Returning {
  enum First {
    @Model final class Pot {
      var labels = ["herb"]
      init() {}
    }
  }

  enum Second {
    @Model final class Pot {
      init() {}
    }
  }

  @Model final class Pot {
    var labels = ["size": 2]
    init() {}
  }
}

extension AutomaticMigrationTests {
  @Test(arguments: Backend.all)
  func aNameThatReturnsWithAnotherCodableTypeStartsAfresh(on backend: Backend) throws {
    let store = try TestStore(backend)
    try store.context(Returning.First.Pot.self).store(Returning.First.Pot())
    _ = try store.open(Returning.Second.Pot.self)
    let (container, failures) = (try store.open(Returning.Pot.self), Collector<any Error>())
    container.onLoadFailure = failures.append
    #expect(try container.manualContext().all(Returning.Pot.self).map(\.labels) == [["size": 2]])
    #expect(failures.values.isEmpty)
    let first = try store.context(Returning.First.Pot.self).all(Returning.First.Pot.self)
    #expect(first.map(\.labels) == [["herb"]])
  }
}
