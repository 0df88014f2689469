import SwiftData
import SwiftDataWritable
import SwiftUI

struct ReviewList: View {
  /// Every review in the reader's order. All changes go through this, whatever is on show.
  @Writable(autosave: true, mutableBy: \Review.position)
  @Query(sort: \Review.position)
  private var shelf: [Review]

  @Query private var shown: [Review]
  @Binding private var search: String
  @Binding private var selection: Review?
  private let order: ReviewOrder

  init(order: ReviewOrder, search: Binding<String>, selection: Binding<Review?>) {
    self.order = order
    _search = search
    _selection = selection
    _shown = Query(filter: Review.matching(search.wrappedValue), sort: order.descriptors)
  }

  var body: some View {
    List(selection: $selection) {
      ForEach(shown) { review in
        ReviewRow(review: review)
          .tag(review)
          .contextMenu {
            Button("Delete", role: .destructive) { delete(review) }
          }
      }
      .onDelete { offsets in
        for review in offsets.map({ shown[$0] }) { delete(review) }
      }
      .onMove(perform: order == .mine && search.isEmpty ? $shelf.move : nil)
    }
    .overlay { emptyState }
    .toolbar {
      ToolbarItem(placement: .navigation) {
        Button("Add Review", systemImage: "plus", action: add)
          .keyboardShortcut("n")
      }
      ToolbarItem {
        Button("Delete Review", systemImage: "trash") { selection.map(delete) }
          .disabled(selection == nil)
      }
    }
    .onChange(of: shelf) {
      // Undo can take the selected review away.
      if let selection, !shelf.contains(selection) { self.selection = nil }
    }
  }

  @ViewBuilder private var emptyState: some View {
    if shelf.isEmpty {
      ContentUnavailableView {
        Label("No Reviews", systemImage: "star")
      } description: {
        Text("What did you read last?")
      } actions: {
        Button("Write a Review", action: add)
          .buttonStyle(.borderedProminent)
          .buttonBorderShape(.capsule)
          .controlSize(.large)
      }
    } else if shown.isEmpty {
      ContentUnavailableView.search(text: search)
    }
  }

  private func add() {
    let review: Review = Review()
    $shelf.insert(review, at: shelf.count)
    search = ""
    selection = review
  }

  /// Moves the selection to the next review, or from the last one to the one before.
  private func delete(_ review: Review) {
    if review == selection {
      selection = shown.drop { $0 != review }.dropFirst().first ?? shown.last { $0 != review }
    }
    $shelf.delete(review)
  }
}

private struct ReviewRow: View {
  let review: Review

  var body: some View {
    VStack(alignment: .leading, spacing: 3) {
      Text(review.displayTitle).font(.headline)
      HStack {
        RatingView(rating: review.rating)
        Text(review.author).foregroundStyle(.secondary)
      }
      .font(.subheadline)
    }
    .lineLimit(1)
  }
}
