import QuireTesting
import SwiftUI
import Testing

@MainActor struct DropDestinationTests {
  private struct Card: Codable, Transferable {
    let rank: Int

    static var transferRepresentation: some TransferRepresentation {
      CodableRepresentation(contentType: .json)
    }
  }

  private let log = Log()

  @Test func viewTakesWhatIsDraggedOntoItIfItHasTheType() async throws {
    let view = VStack {
      Text("Card").draggable(Card(rank: 7))
      Text("Word").draggable("owl")
      Text("Pile").dropDestination(for: Card.self) { cards, _ in
        log.entries += cards.map { "\($0.rank)" }
        return true
      }
    }
    let screen = TestScreen(view)
    #expect(throws: TestScreenError.self) { try screen.drag("Word", onto: "Pile") }
    try screen.drag("Card", onto: "Pile")
    try await screen.settle { !log.entries.isEmpty }
    #expect(log.entries == ["7"])
  }

  @Test func dropAmongRowsComesWithItsOffset() async throws {
    let rows = ForEach(["A", "B"], id: \.self) { Text($0) }
      .dropDestination(for: String.self) { log.entries.append("\($0.joined()) \($1)") }
    let screen = TestScreen(List { rows })
    try screen.drop(["x", "y"], onto: "B")
    try await screen.settle { !log.entries.isEmpty }
    #expect(log.entries == ["xy 1"])
  }
}
