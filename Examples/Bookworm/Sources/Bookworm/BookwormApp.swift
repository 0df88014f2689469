import SwiftData
import SwiftUI

@main
struct BookwormApp: App {
  var body: some Scene {
    WindowGroup {
      ContentView()
    }
    .defaultSize(width: 920, height: 640)
    .modelContainer(for: Review.self, isUndoEnabled: true)

    Settings {
      SettingsView()
    }
  }
}
