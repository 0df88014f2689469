import QuireTesting
import SwiftUI
import Testing

@MainActor struct TableTests {
  private struct Tree: Identifiable {
    let id: String
    let height: Int
  }

  private struct Orchard: View {
    let trees = [Tree(id: "Ash", height: 30), Tree(id: "Box", height: 9)]
    @State private var order = [KeyPathComparator(\Tree.id)]
    @State private var selection: String?

    var body: some View {
      Table(trees.sorted(using: order), selection: $selection, sortOrder: $order) {
        TableColumn("Name", value: \.id)
        TableColumn("Height", value: \.height) { Text("\($0.height)") }.width(80)
      }
    }
  }

  @Test func headerSortsAndSelectionFollowsItsRow() throws {
    let screen = TestScreen(Orchard())
    try screen.selectRow(0)
    try screen.tap("Height")
    #expect(screen.texts == ["Name", "Height", "Box", "9", "Ash", "30"])
    #expect(screen.selectedRows == [1])
    try screen.tap("Height")
    #expect(screen.texts.dropFirst(2) == ["Ash", "30", "Box", "9"])
  }
}
