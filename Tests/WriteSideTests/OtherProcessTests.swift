import QuireTesting
import StoreWorker
import SwiftData
import SwiftUI
import TestSupport
import Testing

private struct Steps: View {
  @Query var entries: [Ledger.Entry]

  var body: some View { ForEach(entries) { Text("Step \($0.number)") } }
}

@MainActor @Test func aQueryShowsAnotherProcessesSaves() async throws {
  let store = try TestStore()
  let screen = TestScreen(Steps().modelContainer(try store.open(Ledger.schema)))
  #expect(screen.texts == [])
  try Worker(on: store.url.path).run("open", "step", "save", "step", "save")
  #expect(await eventually { screen.texts == ["Step 1", "Step 2"] })
}
