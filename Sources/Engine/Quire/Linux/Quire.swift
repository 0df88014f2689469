@_exported import QuireData
import QuireFoundation

@_exported import struct QuireStore.LogEntry
@_exported import struct QuireStore.StoreError

/// Settings of the whole program.
public enum QuireSettings {
  /// The name of the folder under `$XDG_DATA_HOME` that holds the default store.
  ///
  /// It starts as the executable's name. Set it, before making a container, to something that
  /// survives renaming the program, such as `"org.example.Notes"`.
  ///
  /// - Precondition: It is a file's name: not empty, and without a slash.
  public static var applicationIdentifier: String {
    get { ProgramFolders.name }
    set {
      precondition(
        !["", ".", ".."].contains(newValue) && !newValue.unicodeScalars.contains("/"),
        "An application identifier must be a folder's name, not '\(newValue)'.")
      ProgramFolders.name = newValue
    }
  }
}

extension SwiftDataError {
  /// The store's own error, when that is why a container could not be made.
  public var storeError: StoreError? { cause as? StoreError }
}
