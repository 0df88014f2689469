import Foundation

/// Why a store refused or failed. It never holds a model's values.
public struct StoreError: LocalizedError, CustomStringConvertible, Sendable {
  /// A kind of failure, to match on.
  public struct Code: Hashable, Sendable, CustomStringConvertible {
    /// The code's name.
    public let description: String

    private init(_ name: String) { description = name }

    /// The file or server could not be reached.
    public static let cannotOpen: Code = Code("cannotOpen")
    /// The file is not a Quire store.
    public static let notAStore: Code = Code("notAStore")
    /// A later Quire wrote the store in a format that this one does not know.
    public static let newerFormat: Code = Code("newerFormat")
    /// The store is damaged, or holds a value that its model cannot take.
    public static let corrupt: Code = Code("corrupt")
    /// The store may be read but not written.
    public static let readOnly: Code = Code("readOnly")
    /// The disk is full.
    public static let full: Code = Code("full")
    /// Reading or writing failed.
    public static let inputOutput: Code = Code("inputOutput")
    /// The store, or its file's log, was deleted or replaced while open.
    public static let moved: Code = Code("moved")
    /// Another writer held the store for too long.
    public static let busy: Code = Code("busy")
    /// The models cannot be fitted to the stored data.
    public static let migrationRefused: Code = Code("migrationRefused")
    /// Another process has migrated the store away from these models.
    public static let schemaChanged: Code = Code("schemaChanged")
    /// A change would give two rows one unique key.
    public static let duplicateKey: Code = Code("duplicateKey")
    /// An edited model has been deleted elsewhere.
    public static let deletedElsewhere: Code = Code("deletedElsewhere")
    /// An edited property has been changed elsewhere since it was read.
    public static let conflict: Code = Code("conflict")
    /// A value cannot be stored.
    public static let unsupportedValue: Code = Code("unsupportedValue")
    /// A value, a model or a predicate is past one of the documented limits.
    public static let limitExceeded: Code = Code("limitExceeded")
    /// The connection was lost during a commit, and the server could not be asked how it ended.
    public static let outcomeUnknown: Code = Code("outcomeUnknown")
    /// A save whose outcome was unknown has been committed, so saving again would double it.
    public static let alreadySaved: Code = Code("alreadySaved")
    /// The store cannot do this.
    public static let unsupported: Code = Code("unsupported")

    package static let queryTooComplex: Code = Code("queryTooComplex")
  }

  /// The kind of failure.
  public let code: Code
  /// What went wrong.
  public let problem: String
  /// What to do about it.
  public let remedy: String
  /// The store's path or address, where one store is to blame.
  public package(set) var location: String?
  /// Set with `outcomeUnknown`: asks the store again.
  package var wasCommitted: (@Sendable () throws -> Bool)?

  package init(_ code: Code, _ problem: String, remedy: String, location: String? = nil) {
    self.code = code
    self.problem = problem
    self.remedy = remedy
    self.location = location
  }

  /// The location, problem, remedy and code in one line.
  public var description: String {
    "\(location.map { "\($0): " } ?? "")\(problem) \(remedy) [\(code)]"
  }

  /// The same as `description`.
  public var errorDescription: String? { description }
}
