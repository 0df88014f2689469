import QuireTesting
import QuireViews
import SwiftUI
import Testing

@MainActor struct OutlineTests {
  private struct Part: Identifiable {
    let id: String
    var parts: [Part]?
  }

  private let parts = [Part(id: "Stem", parts: [Part(id: "Leaf")]), Part(id: "Root")]

  @Test func aRowWithChildrenOpens() throws {
    let screen = TestScreen(List(parts, children: \.parts) { Text($0.id) })
    #expect(screen.texts == ["Stem", "Root"])
    try screen.tap("Stem")
    #expect(screen.texts == ["Stem", "Leaf", "Root"])
    check(
      OutlineGroup(parts, id: \.id, children: \.parts) { Text($0.id) }, shows: ["Stem", "Root"])
  }

  @Test func aTableTakesRowsOneByOne() {
    let table = Table(of: Part.self) {
      TableColumn("Name", value: \.id).alignment(.trailing)
    } rows: {
      ForEach(parts.reversed()) { part in TableRow(part).contextMenu { Button("Cut \(part.id)") {} }
      }
    }
    check(table, shows: ["Name", "Root", "Stem"])
    let rendering = Rendering(table)
    let list = rendering.content.descendants.compactMap(\.list)[0]
    #expect(list.menu(at: 1).flatMap(\.leaves).map(\.title) == ["Cut Stem"])
  }
}
