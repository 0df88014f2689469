import SwiftData
import SwiftUI

@main struct PantryApp: App {
  var body: some Scene {
    WindowGroup { Shelf() }.modelContainer(for: Jar.self)
  }
}

struct Shelf: View {
  @Environment(\.modelContext) private var context
  @Query private var jars: [Jar]

  var body: some View {
    VStack {
      Image(.Shelf.jar2)
      Text("\(jars.count) jars").foregroundStyle(.jam)
      Button("Add") { context.insert(Jar()) }
    }
  }
}
