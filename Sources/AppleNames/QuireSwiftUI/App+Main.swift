#if GTK
  internal import QuireGTK
#endif

extension App {
  /// Opens the app's first window, and runs until it is closed.
  @MainActor @preconcurrency public static func main() {
    #if GTK
      Application.run(Self.self)
    #else
      let advice: String = """
        \(Self.self) needs a window, and Quire was built without one. Install libadwaita-1-dev and \
        libcmark-dev, then turn the trait on in Package.swift:

            .package(url: "…", from: "…", traits: ["GTK"])

        """
      try? FileHandle.standardError.write(contentsOf: Data(advice.utf8))
      exit(EXIT_FAILURE)
    #endif
  }
}
