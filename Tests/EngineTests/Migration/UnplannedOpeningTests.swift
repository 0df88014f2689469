import Quire
import SwiftData
import TestSupport
import Testing

private enum A: VersionedSchema {
  static let versionIdentifier = Schema.Version(1, 0, 0)
  static var models: [any PersistentModel.Type] { [Pin.self] }

  @Model final class Pin {
    var x = 1
    var y = 2
    var first = "kept"
    init() {}
  }
}

/// Swaps the coordinates, and renames the label.
private enum B: VersionedSchema {
  static let versionIdentifier = Schema.Version(2, 0, 0)
  static var models: [any PersistentModel.Type] { [Pin.self] }

  @Model final class Pin {
    @Attribute(originalName: "y") var x = 0
    @Attribute(originalName: "x") var y = 0
    @Attribute(originalName: "first") var second = ""
    init() {}
  }
}

private enum C: VersionedSchema {
  static let versionIdentifier = Schema.Version(3, 0, 0)
  static var models: [any PersistentModel.Type] { [Pin.self, Sheet.self] }

  @Model final class Pin {
    var x = 0
    var y = 0
    @Attribute(originalName: "second") var third = ""
    init() {}
  }

  @Model final class Sheet {
    init() {}
  }
}

private enum Renaming: SchemaMigrationPlan {
  static var schemas: [any VersionedSchema.Type] { [A.self, B.self, C.self] }
  static var stages: [MigrationStage] {
    [
      .lightweight(fromVersion: A.self, toVersion: B.self),
      .lightweight(fromVersion: B.self, toVersion: C.self),
    ]
  }
}

/// Two versions of one shape, whose numbers a test can change.
private enum Scaling: SchemaMigrationPlan {
  @TaskLocal static var numbers = [1, 2]

  enum Metres: VersionedSchema {
    static var versionIdentifier: Schema.Version { Schema.Version(numbers[0], 0, 0) }
    static var models: [any PersistentModel.Type] { [Rod.self] }

    @Model final class Rod {
      var length = 5
      init() {}
    }
  }

  enum Centimetres: VersionedSchema {
    static var versionIdentifier: Schema.Version { Schema.Version(numbers[1], 0, 0) }
    static var models: [any PersistentModel.Type] { [Rod.self] }

    @Model final class Rod {
      var length = 0
      init() {}
    }
  }

  static var schemas: [any VersionedSchema.Type] { [Metres.self, Centimetres.self] }
  static var stages: [MigrationStage] {
    [
      .custom(fromVersion: Metres.self, toVersion: Centimetres.self, willMigrate: nil) { context in
        for rod in try context.all(Centimetres.Rod.self) { rod.length *= 100 }
      }
    ]
  }
}

@Suite struct UnplannedOpeningTests {
  private func pins(in store: TestStore, plan: Renaming.Type?) throws -> [String] {
    try store.open(C.Pin.self, C.Sheet.self, plan: plan).manualContext().all(C.Pin.self)
      .map { "\($0.x) \($0.y) \($0.third)" }
  }

  @Test(arguments: Backend.all)
  func renamesThatAHelperPassedOverAreMadeForBothPrograms(on backend: Backend) throws {
    let store = try TestStore(backend)
    try store.context(A.Pin.self).store(A.Pin())
    _ = try pins(in: store, plan: nil)
    for plan in [Renaming.self, nil, Renaming.self] {
      #expect(try pins(in: store, plan: plan) == ["2 1 kept"])
    }
  }

  @Test(arguments: Backend.all)
  func aStoreThatAHelperMadeIsNotTakenForTheFirstVersion(on backend: Backend) throws {
    let (store, pin) = (try TestStore(backend), C.Pin())
    (pin.x, pin.third) = (7, "new")
    try store.context(C.Pin.self).store(pin)
    #expect(try pins(in: store, plan: Renaming.self) == ["7 0 new"])
  }

  @Test(arguments: Backend.all, [[1, 2], [1, 3], [2, 3], [0, 1]])
  func aStageBetweenLikeVersionsRunsOnceWhateverTheirNumbers(on backend: Backend, numbers: [Int])
    throws
  {
    for hasRun in [false, true] {
      let store = try TestStore(backend)
      try store.open(Schema(versionedSchema: Scaling.Metres.self)).manualContext().store(
        Scaling.Metres.Rod())
      func lengths() throws -> [Int] {
        try store.open(Scaling.Centimetres.Rod.self, plan: Scaling.self).manualContext()
          .all(Scaling.Centimetres.Rod.self).map(\.length)
      }
      if hasRun { _ = try lengths() }
      #expect(try Scaling.$numbers.withValue(numbers, operation: lengths) == [500])
    }
  }
}
