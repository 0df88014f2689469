/// The versions that an app's models have had, and the stages between them.
public protocol SchemaMigrationPlan: SendableMetatype {
  /// Every version, oldest first.
  static var schemas: [any VersionedSchema.Type] { get }
  /// How to get from one version to another.
  static var stages: [MigrationStage] { get }
}

/// A step from one version to another. It drops what the first has and the second lacks.
public enum MigrationStage: Sendable {
  /// A step that needs no code.
  case lightweight(fromVersion: any VersionedSchema.Type, toVersion: any VersionedSchema.Type)

  /// A step with code before it, on the old models, and after it, on the new ones.
  @preconcurrency
  case custom(
    fromVersion: any VersionedSchema.Type, toVersion: any VersionedSchema.Type,
    willMigrate: (@Sendable (ModelContext) throws -> Void)?,
    didMigrate: (@Sendable (ModelContext) throws -> Void)?)

  /// Lets a `switch` have the `default` that Apple's enum needs, without a warning.
  @available(*, unavailable) case _unknown
}
