#if Postgres
  import Foundation
  import QuireStore

  /// How the containers of one schema reach each other.
  struct Channel {
    let name: String
    /// The advisory lock of exclusive writers.
    let lockKey: Int64
    /// The payload of this container's own notifications.
    let origin: String = UUID().uuidString

    init(schema: String) {
      name = "quire_\(schema.stableHash)"
      lockKey = Int64(UInt64(name.stableHash, radix: 16).map { $0 >> 1 } ?? 0)
    }
  }
#endif
