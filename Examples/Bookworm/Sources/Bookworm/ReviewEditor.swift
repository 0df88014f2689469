import SwiftUI

/// Edits a review in place. Its context saves each change.
struct ReviewEditor: View {
  @Bindable var review: Review
  @State private var isShowingRendered: Bool = false
  @FocusState private var isTitleFocused: Bool

  var body: some View {
    Form {
      Section("Book") {
        TextField("Title", text: $review.title).focused($isTitleFocused)
        TextField("Author", text: $review.author)
        Picker("Rating", selection: $review.rating) {
          ForEach(Review.ratings, id: \.self) { Text(String($0)) }
        }
        .pickerStyle(.segmented)
      }
      Section {
        TextEditor(text: $review.text)
          .frame(minHeight: 220)
          .accessibilityLabel("Review text")
      } header: {
        Text("Review")
      } footer: {
        Text(verbatim: "You can use Markdown: **bold**, *italic* and [links](https://example.com).")
      }
    }
    .formStyle(.grouped)
    .navigationTitle(review.displayTitle)
    .toolbar {
      Button("Show Rendered", systemImage: "book") { isShowingRendered = true }
    }
    .sheet(isPresented: $isShowingRendered) { RenderedReview(review: review) }
    .onAppear { isTitleFocused = review.title.isEmpty }
  }
}
