import SwiftData
import SwiftDataWritable
import SwiftUI

struct ReviewList: View {
  /// Every review in the reader's order. All changes go through this, whatever is on show.
  @Writable(atomic: true, mutableBy: \Review.position, keys: .spaced)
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
            Button("Delete", role: .destructive) { $shelf.delete(review) }
          }
      }
      .onDelete(perform: $shelf.showing(shown).delete)
      .onMove(perform: order == .mine ? $shelf.showing(shown).move : nil)
    }
    .overlay { emptyState }
    .toolbar {
      ToolbarItem(placement: .navigation) {
        Button("Add Review", systemImage: "plus", action: add)
          .keyboardShortcut("n")
      }
      ToolbarItem {
        Button("Delete Review", systemImage: "trash") { selection.map($shelf.delete) }
          .disabled(selection == nil)
      }
    }
    .onChange(of: shown) { before, _ in replaceDeletedSelection(among: before) }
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
    $shelf.append(review)
    guard review.modelContext != nil else { return }
    search = ""
    selection = review
  }

  /// A deletion or an undo moves the selection to the next review, or from the last one to the one before.
  private func replaceDeletedSelection(among before: [Review]) {
    guard let deleted = selection, !shelf.contains(deleted) else { return }
    selection = before.drop { $0 != deleted }.first(where: shown.contains) ?? shown.last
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
