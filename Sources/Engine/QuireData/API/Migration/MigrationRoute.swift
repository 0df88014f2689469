import QuireStore

/// Works out which stages of a plan lead from what one store holds to a container's schema.
struct MigrationRoute {
  private struct Version {
    let key: ObjectIdentifier
    let schema: Schema
    /// The version's types that belong in this store.
    let types: [_ModelType]
    let shape: StoreSchema
  }

  private let stages: [MigrationStage]
  private let versions: [Version]
  private let target: StoreSchema
  /// The offset of the version that the container's models are, or follow.
  private let destination: Int
  private let log: StatementLog

  init(
    plan: (any SchemaMigrationPlan.Type)?, target schema: Schema, share: [_ModelType],
    log: StatementLog
  ) throws {
    self.log = log
    stages = plan?.stages ?? []
    let elsewhere: Set<String> = Set(schema.types.map(\.name)).subtracting(share.map(\.name))
    var versions: [Version] = []
    for type in (plan?.schemas ?? []) + stages.flatMap({ [$0.source, $0.destination] })
    where !versions.contains(where: { $0.key == ObjectIdentifier(type) }) {
      let schema: Schema = Schema(versionedSchema: type)
      // A model that is not versioned leads to today's classes, where this version has its own.
      let types: [_ModelType] = _ModelType.closure(of: type.models.map { $0._modelType }) {
        $0.name == $1.name
      }
      .filter { !elsewhere.contains($0.name) }
      versions.append(
        Version(
          key: ObjectIdentifier(type), schema: schema, types: types,
          shape: try StoreSchema(types, version: schema.version)))
    }
    self.versions = versions

    // A container made from bare types carries no version, so its types tell which it is.
    var target: StoreSchema = try StoreSchema(
      share, version: schema.version, statesVersion: schema.hasStatedVersion || !versions.isEmpty)
    let same: [Int] = versions.indices.filter { Set(versions[$0].types) == Set(share) }
    destination =
      same.last { versions[$0].schema.version == schema.version && schema.hasStatedVersion } ?? same
      .last
      ?? versions.lastIndex { Set($0.types).isSuperset(of: share) }
      ?? versions.lastIndex { $0.shape.fingerprint == target.fingerprint } ?? versions.count - 1
    if !versions.isEmpty, !schema.hasStatedVersion {
      target.version = versions[destination].shape.version
    }
    self.target = target
  }

  func request() -> OpenRequest {
    OpenRequest(schema: target, log: log) {
      try start(of: $0, version: $1).map(steps) ?? []
    }
  }

  /// The offset of the version that a store is at, or nil if it is past them all.
  private func start(of stored: OpenRequest.StoredSchema, version: [Int]) throws -> Int? {
    let fingerprint: KeyPath<StoreSchema, String> =
      stored.fingerprint.hasPrefix(StoreSchema.namesPrefix) ? \.namesFingerprint : \.fingerprint
    let alike: [Int] = versions.indices.filter {
      versions[$0].shape[keyPath: fingerprint] == stored.fingerprint
    }
    // Classes that are nested in a version identify it, whatever number it has now. Others may have
    // passed from one version to the next.
    let same: [Int] = alike.filter { offset in
      let shape: StoreSchema = versions[offset].shape
      return shape.signature == stored.signature && shape.entities.contains { !$0.scope.isEmpty }
    }
    if same.count == 1 { return same[0] }
    let numbered: Int? = versions.firstIndex { $0.shape.version == version }
    let later: Int? = versions.firstIndex { version.lexicographicallyPrecedes($0.shape.version) }
    let name: String = version.map(String.init).joined(separator: ".")
    // A store that is past every known version belongs to a newer build, unless its number is merely
    // the one that a schema without a version has, or the versions have been renumbered.
    if numbered == nil, later == nil, version != [1, 0, 0] {
      guard let last = alike.last, steps(from: last).contains(where: \.isCustom) else { return nil }
      throw StoreError(
        .migrationRefused,
        "The store has the models of version \(versions[last].schema.version), but the number \(name), "
          + "which is past all of the plan's. A custom stage may or may not have run.",
        remedy: "Give the plan's versions the numbers that they were released with.")
    }
    if let numbered, alike.isEmpty || alike.contains(numbered) { return numbered }
    // Only its number can place a store among versions of one shape.
    if let first = alike.first,
      alike.count == 1 || version == [1, 0, 0] || later.map({ $0 <= first }) == true
    {
      return first
    }
    guard let later, later <= destination else { return alike.last }
    if later > 0, steps(from: later - 1).first?.isCustom == true {
      throw StoreError(
        .migrationRefused,
        "The store is at version \(name), which the plan does not list, and which falls within the "
          + "custom stage from \(versions[later - 1].schema.version).",
        remedy: "Add that version to the plan, with a stage that leads on from it.")
    }
    return later
  }

  private func steps(from start: Int) -> [MigrationStep] {
    var current: Int = start
    var steps: [MigrationStep] = []
    var visited: Set<Int> = []
    while current != destination, visited.insert(current).inserted {
      let options: [(stage: MigrationStage, next: Int)] = stages.filter {
        offset(of: $0.source) == current
      }
      .map { ($0, offset(of: $0.destination)) }
      let between: ClosedRange<Int> = min(current, destination)...max(current, destination)
      if let (stage, next) = options.first(where: { between.contains($0.next) }) {
        steps.append(step(stage, from: versions[current], to: versions[next]))
        current = next
      } else if current < destination {
        // Each version is visited, since it may be the only one that tells of a rename.
        var step: MigrationStep = MigrationStep(
          source: versions[current].shape, destination: versions[current + 1].shape,
          willMigrate: nil, didMigrate: nil)
        step.isStage = false
        steps.append(step)
        current += 1
      } else {
        current -= 1
      }
    }
    return steps
  }

  private func offset(of type: any VersionedSchema.Type) -> Int {
    versions.firstIndex { $0.key == ObjectIdentifier(type) } ?? -1
  }

  private func step(_ stage: MigrationStage, from source: Version, to destination: Version)
    -> MigrationStep
  {
    guard case .custom(_, _, let willMigrate, let didMigrate) = stage else {
      return MigrationStep(
        source: source.shape, destination: destination.shape, willMigrate: nil, didMigrate: nil)
    }
    return MigrationStep(
      source: source.shape, destination: destination.shape,
      willMigrate: hook(willMigrate, in: source),
      didMigrate: hook(didMigrate, in: destination))
  }

  private func hook(_ code: ((ModelContext) throws -> Void)?, in version: Version)
    -> MigrationStep.Hook
  {
    { [log] store in
      guard let code else { return }
      let stores: StoreCoordinator = try StoreCoordinator(
        schema: version.schema, opened: [(store, version.types)], log: log)
      let context: ModelContext = ModelContext(ModelContainer(.init(stores: stores)))
      context.autosaveEnabled = false
      try code(context)
      if context.hasChanges { try context.save() }
    }
  }
}

extension MigrationStage {
  fileprivate var source: any VersionedSchema.Type {
    switch self {
    case .lightweight(let source, _), .custom(let source, _, _, _): source
    }
  }

  fileprivate var destination: any VersionedSchema.Type {
    switch self {
    case .lightweight(_, let destination), .custom(_, let destination, _, _): destination
    }
  }
}
