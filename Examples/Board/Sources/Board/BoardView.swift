import SwiftData
import SwiftDataWritable
import SwiftUI

struct BoardView: View {
  @State private var problem: String?

  var body: some View {
    NavigationStack { Lanes() }
      .onWritableError { error in problem = error.localizedDescription }
      .alert("The Change Was Not Made", isPresented: .constant(problem != nil)) {
        Button("OK", role: .cancel) { problem = nil }
      } message: {
        Text(problem ?? "")
      }
  }
}

private struct Lanes: View {
  @Writable(atomic: true, mutableBy: \Lane.rank, keys: .spaced)
  @Query(sort: \Lane.rank)
  private var lanes: [Lane]

  @State private var draft: ModelDraft<Lane>?

  var body: some View {
    ScrollView(.horizontal) {
      HStack(alignment: .top, spacing: 12) {
        ForEach(lanes) { lane in
          LaneColumn(lane: lane) {
            Button("Rename Lane…") { draft = $lanes.makeDraft(editing: lane) }
            Button("Delete Lane", role: .destructive) { $lanes.delete(lane) }
          }
        }
      }
      .padding(12)
    }
    .overlay { if lanes.isEmpty { emptyState } }
    .navigationTitle("Board")
    .toolbar {
      Button("Add Lane") { draft = $lanes.makeDraft(adding: Lane()) }
    }
    .sheet(item: $draft) { draft in LaneSheet(draft: draft) }
  }

  private var emptyState: some View {
    ContentUnavailableView {
      Label("No Lanes", systemImage: "rectangle.split.3x1")
    } description: {
      Text("Add a lane, or start with a sample.")
    } actions: {
      HStack {
        Button("A Few Cards") { $lanes.append(contentsOf: Lane.samples(cardCount: 9)) }
          .buttonStyle(.borderedProminent)
        Button("50,000 Cards") { $lanes.append(contentsOf: Lane.samples(cardCount: 50_000)) }
      }
    }
  }
}
