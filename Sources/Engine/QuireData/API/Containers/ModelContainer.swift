import QuireStore

/// The stores of a schema. Making one opens them, and creates or migrates them as needed.
public class ModelContainer: Equatable, @unchecked Sendable {
  /// All of a container but its main context, which may outlive it.
  package struct Contents {
    let stores: StoreCoordinator
    var migrationPlan: (any SchemaMigrationPlan.Type)?
    /// One for each store, or none.
    var configurations: [ModelConfiguration] = []
  }

  let contents: Contents
  /// Used on the main actor only, once the container is shared.
  private var main: ModelContext?

  /// The models that the container knows: those it was given, and all that they are related to.
  public var schema: Schema { stores.schema }

  /// The plan that the container was opened with.
  public var migrationPlan: (any SchemaMigrationPlan.Type)? { contents.migrationPlan }

  /// The configurations of its SQLite stores.
  public var configurations: Set<ModelConfiguration> { Set(contents.configurations) }

  /// The context for the main actor. It autosaves, and takes in other contexts' saves promptly.
  @MainActor @preconcurrency public var mainContext: ModelContext {
    if let main { return main }
    let context: ModelContext = ModelContext(mainOf: self)
    main = context
    return context
  }

  package var stores: StoreCoordinator { contents.stores }

  package init(_ contents: Contents, mainContext: ModelContext? = nil) {
    self.contents = contents
    main = mainContext
  }

  /// Opens a store for each configuration, or the default store if there is none.
  ///
  /// - Throws: `loadIssueModelContainer`, with the path and the cause, if a store cannot be opened
  ///   or migrated. A migration happens whole or not at all.
  public init(
    for givenSchema: Schema, migrationPlan: (any SchemaMigrationPlan.Type)? = nil,
    configurations: [ModelConfiguration]
  ) throws {
    let all: [ModelConfiguration] = configurations.isEmpty ? [ModelConfiguration()] : configurations
    for configuration in all { try configuration.validate() }
    let files: [String] = all.filter { !$0.isStoredInMemoryOnly }.map(
      \.url.standardizedFileURL.path)
    guard Set(all).count == all.count, Set(files).count == files.count else {
      throw SwiftDataError.duplicateConfiguration.saying(
        "Two configurations name the same store. Give each a name or a URL of its own.")
    }
    contents = try Contents(
      schema: givenSchema, migrationPlan: migrationPlan,
      sources: all.map { ($0.schema, $0.source) },
      configurations: all)
  }

  /// Opens stores for a schema.
  public convenience init(
    for givenSchema: Schema, migrationPlan: (any SchemaMigrationPlan.Type)? = nil,
    configurations: ModelConfiguration...
  ) throws {
    try self.init(for: givenSchema, migrationPlan: migrationPlan, configurations: configurations)
  }

  /// Opens stores for some model types.
  public convenience init(
    for forTypes: any PersistentModel.Type..., migrationPlan: (any SchemaMigrationPlan.Type)? = nil,
    configurations: ModelConfiguration...
  ) throws {
    try self.init(
      for: Schema(forTypes), migrationPlan: migrationPlan, configurations: configurations)
  }

  /// The identifier of the store that a configuration describes, as models and tokens give it.
  public func storeIdentifier(forConfigurationNamed name: String) -> String? {
    contents.configurations.firstIndex { $0.name == name }.map { stores.storeIdentifiers[$0] }
  }

  /// The name of the configuration that describes a store.
  public func configurationName(forStoreIdentifier identifier: String) -> String? {
    zip(stores.storeIdentifiers, contents.configurations).first { $0.0 == identifier }?.1.name
  }

  /// Deletes every row of every store, and the history. The container and its contexts stay usable.
  public func erase() throws {
    try stores.erase()
  }

  /// The same as `erase()`, with a failure written to standard error.
  public func deleteAllData() {
    do { try erase() } catch { stores.report("Could not delete all data", error) }
  }

  public static func == (lhs: ModelContainer, rhs: ModelContainer) -> Bool {
    lhs.stores === rhs.stores
  }
}
