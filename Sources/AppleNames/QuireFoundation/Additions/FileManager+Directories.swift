import Foundation

extension FileManager {
  /// The folder of an app group, beside the program's own. It is nil if no folder can have that name.
  public func containerURL(forSecurityApplicationGroupIdentifier groupIdentifier: String) -> URL? {
    guard !["", ".", ".."].contains(groupIdentifier), !groupIdentifier.unicodeScalars.contains("/")
    else {
      return nil
    }
    return ProgramFolders.group(groupIdentifier).created()
  }

  /// A ported app's folder of one kind, as `URL` has it. Nil where Foundation's own answer stands.
  ///
  /// Only a declaration in the app's own module can hide Foundation's, so `QuireAppPlugin` writes the callers.
  private static func appFolder(_ directory: SearchPathDirectory, in domains: SearchPathDomainMask)
    -> URL?
  {
    guard domains.contains(.userDomainMask) else { return nil }
    return switch directory {
    case .documentDirectory: .documentsDirectory
    case .applicationSupportDirectory: .applicationSupportDirectory
    case .cachesDirectory: .cachesDirectory
    case .libraryDirectory: .libraryDirectory
    case .desktopDirectory: .desktopDirectory
    case .downloadsDirectory: .downloadsDirectory
    case .moviesDirectory: .moviesDirectory
    case .musicDirectory: .musicDirectory
    case .picturesDirectory: .picturesDirectory
    default: nil
    }
  }

  /// What `urls(for:in:)` is in a ported app.
  public func _appURLs(for directory: SearchPathDirectory, in domains: SearchPathDomainMask)
    -> [URL]
  {
    Self.appFolder(directory, in: domains).map { [$0] } ?? urls(for: directory, in: domains)
  }

  /// What `url(for:in:appropriateFor:create:)` is in a ported app.
  public func _appURL(
    for directory: SearchPathDirectory, in domain: SearchPathDomainMask, near other: URL?,
    create: Bool
  ) throws -> URL {
    guard let folder: URL = Self.appFolder(directory, in: domain) else {
      return try url(for: directory, in: domain, appropriateFor: other, create: create)
    }
    return create ? folder.created() : folder
  }
}
