import CSQLite

#if canImport(SwiftUI) || canImport(SwiftData)
  #error("Neighbour sees Apple's module names")
#endif

public var sqliteVersion: Int32 { sqlite3_libversion_number() }
