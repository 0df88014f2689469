import Foundation

/// What the system says of a file. Asking does not open it, which matters: closing any descriptor
/// of a store would drop SQLite's locks on it.
struct FileStatus {
  /// Tells a file from one that has taken its name.
  struct Identity: Equatable {
    let device: dev_t
    let inode: ino_t
  }

  private var status: stat = stat()

  /// Nil, with `errno` set, if there is no such file.
  init?(_ path: String) {
    guard path.withCString({ stat($0, &status) }) == 0 else { return nil }
  }

  init?(descriptor: Int32) {
    guard fstat(descriptor, &status) == 0 else { return nil }
  }

  var identity: Identity { Identity(device: status.st_dev, inode: status.st_ino) }
  var size: Int { status.st_size }
  var kind: mode_t { status.st_mode & S_IFMT }
  var permissions: mode_t { status.st_mode & 0o777 }
  var owner: (user: uid_t, group: gid_t) { (status.st_uid, status.st_gid) }
  var hasName: Bool { status.st_nlink > 0 }

  /// When its contents last changed, in nanoseconds.
  var writeTime: Int { status.st_mtim.tv_sec &* 1_000_000_000 &+ status.st_mtim.tv_nsec }
}
