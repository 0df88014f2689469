import QuireFoundation
import QuireSQLite
import QuireStore

/// Describes one SQLite store of a container.
public struct ModelConfiguration: Identifiable, Hashable, Sendable, CustomDebugStringConvertible {
  /// An app group. Linux has none, so a named one is a folder that programs share by that name.
  public struct GroupContainer: Sendable {
    fileprivate let identifier: String?

    /// The program's own folder.
    public static var automatic: Self { Self(identifier: nil) }
    /// The program's own folder.
    public static var none: Self { Self(identifier: nil) }

    /// The folder of this name beside the program's own.
    public static func identifier(_ groupName: String) -> Self { Self(identifier: groupName) }
  }

  /// A CloudKit database. It has no meaning on Linux, where nothing is synchronised.
  public struct CloudKitDatabase: Sendable {
    fileprivate let identifier: String?

    /// The app's first container.
    public static var automatic: Self { Self(identifier: nil) }
    /// No database.
    public static var none: Self { Self(identifier: nil) }

    /// The private database of a container.
    public static func `private`(_ privateDBName: String) -> Self {
      Self(identifier: privateDBName)
    }
  }

  /// The store's file; `/dev/null` for one in memory.
  public let url: URL
  /// The configuration's name, which also names the default file.
  public let name: String
  /// The models that this store holds. Nil means all that no other configuration claims.
  public var schema: Schema?
  /// Whether the store may be written.
  public let allowsSave: Bool
  /// Whether the store vanishes with its container.
  public let isStoredInMemoryOnly: Bool
  /// The app group, as given.
  public let groupContainer: GroupContainer
  /// The CloudKit database, as given.
  public let cloudKitDatabase: CloudKitDatabase
  private let isAtDefaultLocation: Bool

  /// The same as `url`.
  public var id: URL { url }
  /// The app group's name, if one was given.
  public var groupAppContainerIdentifier: String? { groupContainer.identifier }
  /// The CloudKit container's name, if one was given.
  public var cloudKitContainerIdentifier: String? { cloudKitDatabase.identifier }

  public var debugDescription: String { "ModelConfiguration(\(name), \(url.path))" }

  /// The default store, or one in memory.
  public init(isStoredInMemoryOnly: Bool = false) {
    self.init(nil, isStoredInMemoryOnly: isStoredInMemoryOnly)
  }

  /// The default store, or one in memory, for some models.
  public init(for forTypes: any PersistentModel.Type..., isStoredInMemoryOnly: Bool = false) {
    self.init(nil, schema: Schema(forTypes), isStoredInMemoryOnly: isStoredInMemoryOnly)
  }

  /// A store in the program's data folder, or in memory.
  public init(
    _ name: String? = nil, schema: Schema? = nil, isStoredInMemoryOnly: Bool = false,
    allowsSave: Bool = true,
    groupContainer: GroupContainer = .automatic, cloudKitDatabase: CloudKitDatabase = .automatic
  ) {
    let folder: URL = groupContainer.identifier.map(ProgramFolders.group) ?? ProgramFolders.data
    self.name = name ?? "default"
    url =
      isStoredInMemoryOnly
      ? URL(filePath: "/dev/null") : folder.appending(path: self.name + ".store")
    (self.schema, self.allowsSave, self.isStoredInMemoryOnly) = (
      schema, allowsSave, isStoredInMemoryOnly
    )
    (self.groupContainer, self.cloudKitDatabase, isAtDefaultLocation) = (
      groupContainer, cloudKitDatabase, true
    )
  }

  /// A store in a given file.
  public init(
    _ name: String? = nil, schema: Schema? = nil, url: URL, allowsSave: Bool = true,
    cloudKitDatabase: CloudKitDatabase = .automatic
  ) {
    (self.name, self.url, self.schema, self.allowsSave) = (
      name ?? "default", url, schema, allowsSave
    )
    isStoredInMemoryOnly = url.path == "/dev/null"
    (groupContainer, self.cloudKitDatabase, isAtDefaultLocation) = (.none, cloudKitDatabase, false)
  }

  /// Checks that the name can be a file's.
  public func validate() throws {
    guard name.count <= 255 else {
      throw SwiftDataError.configurationFileNameTooLong.saying(
        "Use a configuration name of at most 255 characters.")
    }
    guard !name.contains(where: "/:\\*?<>|\"\0".contains),
      groupAppContainerIdentifier?.unicodeScalars.contains("/") != true
    else {
      throw SwiftDataError.configurationFileNameContainsInvalidCharacters.saying(
        #"Use a configuration name without any of / : \ * ? < > | "."#)
    }
  }

  public static func == (lhs: Self, rhs: Self) -> Bool {
    (lhs.url, lhs.name, lhs.allowsSave, lhs.schema) == (
      rhs.url, rhs.name, rhs.allowsSave, rhs.schema
    )
  }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(url)
    hasher.combine(name)
  }

  var source: SQLiteSource {
    SQLiteSource(
      url: isStoredInMemoryOnly ? nil : url, allowsSave: allowsSave, isPrivate: isAtDefaultLocation)
  }
}
