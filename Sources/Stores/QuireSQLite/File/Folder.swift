import Foundation

/// The folder that a store or a copy is put in. Failures leave their cause in `errno`.
struct Folder {
  let path: String

  init(containing file: String) {
    path = URL(filePath: file).deletingLastPathComponent().path
  }

  var isWritable: Bool { access(path, W_OK) == 0 }

  func make(mode: mode_t) -> Bool {
    if mkdir(path, mode) == 0 || errno == EEXIST { return true }
    let parent: Folder = Folder(containing: path)
    return errno == ENOENT && parent.path != path && parent.make(mode: mode)
      && (mkdir(path, mode) == 0 || errno == EEXIST)
  }

  /// Has `create` make a database under a name that is free, and makes the name durable.
  ///
  /// SQLite would take the side files that an earlier database of that name left for the new one's.
  func claim(_ file: String, create: () -> Bool) -> Bool {
    let descriptor: Int32 = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    guard descriptor >= 0 else { return false }
    defer { close(descriptor) }
    // Or this could remove the side files of a store that another process has just made.
    // A lock that is held for long is another program's, such as flock(1) around this one.
    try? Deadline(after: .seconds(1)).retry { flock(descriptor, LOCK_EX | LOCK_NB) == 0 }
    defer { flock(descriptor, LOCK_UN) }
    guard FileStatus(file) == nil else {
      errno = EEXIST
      return false
    }
    for suffix in ["-wal", "-shm", "-journal"] { unlink(file + suffix) }
    guard create() else { return false }
    flock(descriptor, LOCK_UN)
    // Some file systems cannot sync a folder.
    return fsync(descriptor) == 0 || errno == EINVAL
  }
}
