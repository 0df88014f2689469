import Quire
import SwiftData
import TestSupport
import Testing

private enum Flat {
  @Model final class Pet {
    var name = ""
    var weight = 0
    init(_ name: String, weight: Int = 0) { (self.name, self.weight) = (name, weight) }
  }
}

private enum Split {
  @Model class Pet {
    var name = ""
    var friend: Pet?
    init(_ name: String) { self.name = name }
  }

  @Model class Dog: Pet {
    var weight: Int
    init(_ name: String, weight: Int) {
      self.weight = weight
      super.init(name)
    }
  }

  @Model final class Hound: Dog {
    init(_ name: String) { super.init(name, weight: 30) }
  }

  @Model final class Cat: Pet {
    var weight: Int
    init(_ name: String, weight: Int) {
      self.weight = weight
      super.init(name)
    }
  }
}

/// `weight` has moved up, and a dog has gained an attribute.
private enum Joined {
  @Model class Pet {
    var name = ""
    var weight: Int? = 1
    init() {}
  }

  @Model final class Dog: Pet {
    var tag = "none"
    override init() { super.init() }
  }

  @Model final class Cat: Pet {
    override init() { super.init() }
  }
}

/// `weight` has moved down again.
private enum Parted {
  @Model class Pet {
    var name = ""
    init() {}
  }

  @Model final class Dog: Pet {
    var weight: Int?
    override init() { super.init() }
  }

  @Model final class Cat: Pet {
    var weight: Int?
    override init() { super.init() }
  }
}

/// Both weights have become `mass`, and the name means something new.
private enum Renamed {
  @Model class Pet {
    @Attribute(originalName: "weight") var mass = 0
    var weight = -1
    init() {}
  }
  @Model final class Dog: Pet { override init() { super.init() } }
  @Model final class Cat: Pet { override init() { super.init() } }
}

private enum Plain: VersionedSchema {
  static let versionIdentifier = Schema.Version(1, 0, 0)
  static let models: [any PersistentModel.Type] = [Flat.Pet.self]
}

private enum Rooted: VersionedSchema {
  static let versionIdentifier = Schema.Version(2, 0, 0)
  static let models: [any PersistentModel.Type] = [Beneath.Pet.self]
}

private enum Rooting: SchemaMigrationPlan {
  @TaskLocal static var inserts = false
  static let schemas: [any VersionedSchema.Type] = [Plain.self, Rooted.self]
  static var stages: [MigrationStage] {
    [
      .custom(fromVersion: Plain.self, toVersion: Rooted.self, willMigrate: nil) {
        if inserts { try $0.store(Beneath.Pet()) }
      }
    ]
  }
}

private enum Alone {
  @Model final class Cat { init() {} }
}

private enum Beneath {
  @Model class Animal { init() {} }
  @Model final class Pet: Animal { override init() { super.init() } }
}

private enum Narrowed {
  @Model class Pet {
    var friend: Dog?
    init() {}
  }
  @Model final class Dog: Pet { override init() { super.init() } }
}

private enum Demanding {
  @Model class Pet { init() {} }
  @Model final class Cat: Pet {
    var lives: Int
    override init() {
      lives = 9
      super.init()
    }
  }
}

@Suite struct SubclassMigrationTests {
  private func splitStore(on backend: Backend) throws -> TestStore {
    let (store, rex) = (try TestStore(backend), Split.Dog("rex", weight: 20))
    rex.friend = Split.Cat("tom", weight: 4)
    try store.context(Split.Hound.self, Split.Cat.self).store(
      Split.Pet("bob"), rex, Split.Hound("lou"))
    return store
  }

  private func refusal(_ store: TestStore, _ types: any PersistentModel.Type...) -> String {
    #expect(throws: SwiftDataError.self) { try store.open(Schema(types)) }?.storeError?.problem
      ?? ""
  }

  @Test(arguments: Backend.all)
  func subclassesAreAddedBesideABuildThatLacksThem(on backend: Backend) throws {
    let (store, bob) = (try TestStore(backend), Flat.Pet("bob"))
    let old = try store.context(Flat.Pet.self)
    try old.store(bob)
    let new = try store.context(Split.Hound.self, Split.Cat.self)
    try new.store(Split.Hound("lou"))
    #expect(try new.all(Split.Pet.self)[0].id == bob.id)

    try old.all(Flat.Pet.self)[1].name = "louie"
    try old.save()
    #expect(try new.all(Split.Hound.self).map(\.name) == ["louie"])
    #expect(
      try new.lastChanges() == ["update Hound name"] && old.lastChanges() == ["update Pet name"])
  }

  @Test(arguments: Backend.all)
  func aSubclassThatIsNotListedReadsAsItsNearestAncestor(on backend: Backend) throws {
    let context = try splitStore(on: backend).context(Split.Dog.self)
    #expect(try context.all(Split.Pet.self).map(\.id.entityName) == ["Pet", "Dog", "Pet", "Dog"])
    #expect(try context.all(Split.Dog.self).map(\.weight) == [20, 30])
  }

  @Test(arguments: Backend.all)
  func aPropertyKeepsItsValuesAsItMovesUpAndDown(on backend: Backend) throws {
    let store = try splitStore(on: backend)
    let joined = try store.context(Joined.Dog.self, Joined.Cat.self)
    #expect(try joined.all(Joined.Pet.self).map(\.weight) == [1, 20, 4, 30])
    #expect(try joined.all(Joined.Dog.self, #Predicate { $0.tag == "none" }).count == 2)
    try joined.all(Joined.Cat.self)[0].weight = nil
    try joined.all(Joined.Dog.self)[0].weight = 21
    try joined.save()

    let parted = try store.context(Parted.Dog.self, Parted.Cat.self)
    #expect(
      try parted.all(Parted.Dog.self).map(\.weight) + parted.all(Parted.Cat.self).map(\.weight) == [
        21, 30, nil,
      ])
  }

  @Test(arguments: Backend.all)
  func mergedPropertiesMayBeRenamed(on backend: Backend) throws {
    let context = try splitStore(on: backend).context(Renamed.Dog.self, Renamed.Cat.self)
    #expect(try context.all(Renamed.Pet.self).map(\.mass) == [0, 20, 4, 30])
    #expect(try context.all(Renamed.Pet.self).map(\.weight) == [-1, -1, -1, -1])
  }

  @Test(arguments: Backend.all, [false, true])
  func aBuildInBetweenNeedNotListEverySubclass(on backend: Backend, listsDog: Bool) throws {
    let store = try splitStore(on: backend)
    _ = try listsDog ? store.open(Split.Dog.self) : store.open(Split.Pet.self)
    let joined = try store.context(Joined.Dog.self, Joined.Cat.self)
    #expect(try joined.all(Joined.Pet.self).map(\.weight) == [1, 20, 4, 30])
  }

  @Test(arguments: Backend.all)
  func aCustomStageMustCarryRowsToTheirNewTable(on backend: Backend) throws {
    let store = try TestStore(backend)
    try store.open(Schema(versionedSchema: Plain.self)).manualContext().store(Flat.Pet("bob"))
    func migrate() throws -> ModelContainer {
      try store.open(Schema(versionedSchema: Rooted.self), plan: Rooting.self)
    }
    let error = #expect(throws: SwiftDataError.self) { try migrate() }
    #expect(error?.storeError?.problem.hasSuffix("has not brought its rows there.") == true)
    let context = try Rooting.$inserts.withValue(true, operation: migrate).manualContext()
    #expect(try context.all(Beneath.Pet.self).count == 1)
  }

  @Test(arguments: Backend.all)
  func whatWouldHideARowOrMistypeALinkIsRefused(on backend: Backend) throws {
    let store = try splitStore(on: backend)
    #expect(refusal(store, Alone.Cat.self).hasPrefix("Cat has rows in the table of Pet"))
    #expect(refusal(store, Beneath.Pet.self).hasPrefix("Pet has rows in the table of Pet"))
    #expect(refusal(store, Narrowed.Pet.self).contains("which is not a Dog"))
    #expect(refusal(store, Demanding.Cat.self).hasPrefix("Cat.lives is required"))
  }

  @Test(arguments: Backend.all)
  func aBackupKeepsEachRowsClass(on backend: Backend) throws {
    let copy = try TestStore()
    try splitStore(on: backend).open(Split.Pet.self).backUp(to: copy.url)
    #expect(try copy.context(Split.Hound.self).all(Split.Hound.self).map(\.name) == ["lou"])
  }
}
