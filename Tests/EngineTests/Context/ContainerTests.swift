import Quire
import SwiftData
import TestSupport
import Testing

@Suite struct ContainerTests {
  @Test func storesInMemoryShareNothing() throws {
    let containers = try (0..<2).map { _ in
      try ModelContainer(
        for: Note.self, configurations: ModelConfiguration("same", isStoredInMemoryOnly: true))
    }
    try containers[0].manualContext().store(Note("n"))
    #expect(try containers.map { try $0.manualContext().all(Note.self).count } == [1, 0])
    #expect(containers[0].configurations.first?.url.path == "/dev/null")
  }

  @Test func theDefaultStoreIsPrivateAndInTheProgramsFolder() async {
    await #expect(processExitsWith: .success) {
      let home = try TestStore.makeFolder()
      setenv("XDG_DATA_HOME", home.path, 1)
      let program = URL(filePath: CommandLine.arguments[0]).lastPathComponent
      #expect(ModelConfiguration().url.path == "\(home.path)/\(program)/default.store")

      QuireSettings.applicationIdentifier = "org.example.Notes"
      let context = try ModelContainer(for: Note.self).manualContext()
      try context.store(Note("n"))
      let modes = try ["", "/default.store", "/default.store-wal"].map {
        try FileManager.default.attributesOfItem(atPath: "\(home.path)/org.example.Notes\($0)")[
          .posixPermissions] as? Int
      }
      #expect(modes == [0o700, 0o600, 0o600])
      withExtendedLifetime(context) {}
    }
  }

  @Test func eachConfigurationHoldsItsOwnModelsAndOneRefusalWritesNothing() throws {
    let folder = try TestStore.makeFolder()
    let (ships, rest) = (
      folder.appending(path: "a/ships.store"), folder.appending(path: "rest.store")
    )
    let context = try ModelContainer(
      for: Ship.self, Account.self,
      configurations: ModelConfiguration(schema: Schema([Ship.self]), url: ships),
      ModelConfiguration(url: rest)
    ).manualContext()
    let account = Account("b")
    try context.store(Ship("s"), Account("a"), account)
    account.handle = "a"
    #expect(throws: StoreError.self) { try context.store(Ship("unsaved")) }

    let alone = try ModelContainer(
      for: Ship.self, Account.self, configurations: ModelConfiguration(url: ships))
    #expect(
      try alone.manualContext().all(Ship.self).count == 1
        && alone.manualContext().all(Account.self).isEmpty)
  }

  @Test func badConfigurationsAreRefused() throws {
    func open(_ configurations: ModelConfiguration...) throws {
      _ = try ModelContainer(for: Schema([Note.self]), configurations: configurations)
    }
    let memory = ModelConfiguration(isStoredInMemoryOnly: true)
    #expect(throws: SwiftDataError.configurationFileNameContainsInvalidCharacters) {
      try open(ModelConfiguration("a/b"))
    }
    #expect(throws: SwiftDataError.configurationFileNameTooLong) {
      try open(ModelConfiguration(String(repeating: "x", count: 256)))
    }
    #expect(throws: SwiftDataError.duplicateConfiguration) { try open(memory, memory) }
    #expect(throws: SwiftDataError.configurationSchemaNotFoundInContainerSchema) {
      try open(ModelConfiguration(for: Ship.self, isStoredInMemoryOnly: true))
    }
  }

  @Test(arguments: Backend.all)
  func aReadOnlyStoreAndAnUnknownTypeFailTheSave(on backend: Backend) throws {
    let store = try TestStore(backend)
    #expect(throws: SwiftDataError.unknownSchema) { try store.context(Note.self).store(Ship("s")) }
    let context = try store.open(Note.self, allowsSave: false).manualContext()
    #expect(
      try #require(throws: StoreError.self) { try context.store(Note("n")) }.code == .readOnly)
    #expect(context.hasChanges)
  }

  @MainActor @Test func theMainContextWorksWithoutItsContainerAndNeitherLeaks() throws {
    weak var watched: ModelContext?
    do {
      let context = try TestStore().open(Note.self).mainContext
      (watched, context.autosaveEnabled) = (context, false)
      try context.store(Note("n"))
      #expect(context.container.mainContext === context)
    }
    #expect(watched == nil)
  }
}
