import Foundation

/// The folders that belong to this program alone, as an app's sandbox does on Apple platforms.
package enum ProgramFolders {
  private static let chosenName: Locked<String?> = Locked(nil)

  /// What the folders are called: a ported app's bundle identifier or else the executable's name,
  /// unless the program sets another.
  package static var name: String {
    get {
      chosenName.withValue { $0 } ?? AppBundle.folderName ?? ProcessInfo.processInfo.processName
    }
    set { chosenName.withValue { $0 = newValue } }
  }

  /// The folder for stores and other lasting data. It may not exist yet.
  package static var data: URL { folder(under: "XDG_DATA_HOME", otherwise: ".local/share") }

  /// The folder that programs share under an app group's name. It may not exist yet.
  package static func group(_ identifier: String) -> URL {
    data.deletingLastPathComponent().appending(path: identifier, directoryHint: .isDirectory)
  }

  fileprivate static var cache: URL { folder(under: "XDG_CACHE_HOME", otherwise: ".cache") }

  /// One of the user's own folders. The desktop lists them as a shell script, which Foundation reads as plain text.
  fileprivate static func user(_ kind: String, otherwise nameInHome: String) -> URL {
    let settings: URL = (absolutePath(in: "XDG_CONFIG_HOME") ?? home.appending(path: ".config"))
      .appending(path: "user-dirs.dirs")
    let lines: [Substring] = ((try? String(contentsOf: settings, encoding: .utf8)) ?? "").split(
      whereSeparator: \.isNewline)
    let matches: [(Substring, Substring, Substring?, Substring)] = lines.compactMap {
      $0.firstMatch(of: /^\s*XDG_(\w+)_DIR\s*=\s*"(\$HOME|\$\{HOME\})?((?:[^"\\]|\\.)*)"/)?.output
    }
    guard let (_, _, start, rest) = matches.last(where: { $0.1 == kind }),
      start != nil || rest.hasPrefix("/")
    else {
      return home.appending(path: nameInHome, directoryHint: .isDirectory)
    }
    return URL(
      filePath: (start == nil ? "" : home.path) + rest.replacing(/\\(.)/) { $0.1 },
      directoryHint: .isDirectory)
  }

  private static var home: URL {
    absolutePath(in: "HOME") ?? FileManager.default.homeDirectoryForCurrentUser
  }

  private static func folder(under variable: String, otherwise pathInHome: String) -> URL {
    let base: URL = absolutePath(in: variable) ?? home.appending(path: pathInHome)
    return base.appending(path: name, directoryHint: .isDirectory)
  }

  /// The XDG specification says to ignore a relative path.
  private static func absolutePath(in variable: String) -> URL? {
    guard let path = ProcessInfo.processInfo.environment[variable], path.hasPrefix("/") else {
      return nil
    }
    return URL(filePath: path, directoryHint: .isDirectory)
  }
}

extension URL {
  /// This program's folder under `$XDG_DATA_HOME`, which holds the default store.
  public static var applicationSupportDirectory: URL { ProgramFolders.data.created() }

  /// The folder `Documents` in ``applicationSupportDirectory``.
  public static var documentsDirectory: URL { programFolder("Documents") }

  /// The folder `Library` in ``applicationSupportDirectory``.
  public static var libraryDirectory: URL { programFolder("Library") }

  /// This program's folder under `$XDG_CACHE_HOME`.
  public static var cachesDirectory: URL { ProgramFolders.cache.created() }

  /// The user's desktop folder.
  public static var desktopDirectory: URL { ProgramFolders.user("DESKTOP", otherwise: "Desktop") }

  /// The user's downloads folder.
  public static var downloadsDirectory: URL {
    ProgramFolders.user("DOWNLOAD", otherwise: "Downloads")
  }

  /// The user's videos folder.
  public static var moviesDirectory: URL { ProgramFolders.user("VIDEOS", otherwise: "Videos") }

  /// The user's music folder.
  public static var musicDirectory: URL { ProgramFolders.user("MUSIC", otherwise: "Music") }

  /// The user's pictures folder.
  public static var picturesDirectory: URL {
    ProgramFolders.user("PICTURES", otherwise: "Pictures")
  }

  private static func programFolder(_ name: String) -> URL {
    applicationSupportDirectory.appending(path: name, directoryHint: .isDirectory).created()
  }

  /// Apps count on their own folders being there. If one cannot be made, the first write into it
  /// reports why.
  func created() -> URL {
    try? FileManager.default.createDirectory(
      at: self, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
    return self
  }
}
