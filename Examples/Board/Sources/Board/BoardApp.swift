import SwiftData
import SwiftUI

@main
struct BoardApp: App {
  var body: some Scene {
    WindowGroup {
      BoardView()
    }
    .defaultSize(width: 980, height: 620)
    .modelContainer(for: Lane.self, isUndoEnabled: true)
  }
}
