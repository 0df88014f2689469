#if canImport(SwiftUI) || canImport(SwiftData)
  #error("Neighbour sees Apple's module names")
#endif
