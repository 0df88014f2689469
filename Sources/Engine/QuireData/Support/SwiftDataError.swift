import QuireStore

/// An error in how models, containers or fetches were set up or used.
///
/// Two errors are equal if they are of the same kind, whatever their descriptions.
public struct SwiftDataError: LocalizedError, Hashable, CustomStringConvertible {
  private let kind: String
  private var explanation: String?
  package private(set) var cause: (any Error)?

  private init(_ kind: String = #function) { self.kind = kind }

  /// A batched fetch was asked to include unsaved changes.
  public static var includePendingChangesWithBatchSize: Self { Self() }
  /// A sorted fetch of identifiers was asked to include unsaved changes.
  public static var sortingPendingChangesWithIdentifiers: Self { Self() }
  /// A predicate is nested too deeply or, under `imitatesApple`, is one that Apple cannot run.
  public static var unsupportedPredicate: Self { Self() }
  /// A key path does not name a property that can serve.
  public static var unsupportedKeyPath: Self { Self() }
  /// Never thrown on Linux, where any sort works. It is reported under `imitatesApple`.
  public static var unsupportedSortDescriptor: Self { Self() }
  /// Two configurations name one store.
  public static var duplicateConfiguration: Self { Self() }
  /// A configuration's name is longer than 255 characters.
  public static var configurationFileNameTooLong: Self { Self() }
  /// A configuration's name cannot be a file's.
  public static var configurationFileNameContainsInvalidCharacters: Self { Self() }
  /// A configuration names a model that the container does not.
  public static var configurationSchemaNotFoundInContainerSchema: Self { Self() }
  /// A container could not be made.
  public static var loadIssueModelContainer: Self { Self() }
  /// A model breaks a rule of its schema.
  public static var modelValidationFailure: Self { Self() }
  /// There is no container to save to or, under `imitatesApple`, a deleted model has been read.
  public static var missingModelContext: Self { Self() }
  /// Never thrown on Linux, where an older build opens a newer store.
  public static var backwardMigration: Self { Self() }
  /// A model's type is not in the container's schema.
  public static var unknownSchema: Self { Self() }
  /// The history no longer has all that followed a token.
  public static var historyTokenExpired: Self { Self() }
  /// A history descriptor is for a type of transaction that the stores do not have.
  public static var invalidTransactionFetchRequest: Self { Self() }

  /// The cause and the remedy, and then the error's kind.
  public var description: String { explanation.map { "\($0) [\(kind)]" } ?? kind }

  /// The same as `description`.
  public var errorDescription: String? { description }

  public static func == (lhs: Self, rhs: Self) -> Bool { lhs.kind == rhs.kind }

  public func hash(into hasher: inout Hasher) { hasher.combine(kind) }

  /// Lets a `catch` or a `switch` match a kind of error.
  public static func ~= (pattern: Self, error: any Error) -> Bool { error as? Self == pattern }

  package func saying(_ explanation: String, cause: (any Error)? = nil) -> Self {
    var error: Self = self
    (error.explanation, error.cause) = (explanation, cause)
    return error
  }
}
