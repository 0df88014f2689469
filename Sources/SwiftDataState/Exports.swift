@_exported import SwiftData

// View models conform to `ObservableObject`, which on Linux comes with SwiftData.
#if !os(Linux)
  @_exported import Combine
#endif
