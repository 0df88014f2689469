import SwiftDataWritable
import SwiftUI

struct ContentView: View {
  @AppStorage(ReviewOrder.settingsKey) private var order: ReviewOrder = .mine
  @State private var selection: Review?
  @State private var search: String = ""
  @State private var saveFailure: String = ""
  @State private var isShowingFailure: Bool = false

  var body: some View {
    NavigationSplitView {
      ReviewList(order: order, search: $search, selection: $selection)
        .searchable(text: $search, placement: .sidebar, prompt: "Search reviews")
        .navigationTitle("Bookworm")
        .navigationSplitViewColumnWidth(min: 280, ideal: 310)
    } detail: {
      if let selection {
        ReviewEditor(review: selection).id(ObjectIdentifier(selection))
      } else {
        ContentUnavailableView(
          "No Review Selected", systemImage: "book",
          description: Text("Choose a review, or add a new one."))
      }
    }
    .onWritableError { error in
      saveFailure = error.localizedDescription
      isShowingFailure = true
    }
    .alert("Your Change Was Not Saved", isPresented: $isShowingFailure) {
      Button("OK") {}
    } message: {
      Text(saveFailure)
    }
  }
}
