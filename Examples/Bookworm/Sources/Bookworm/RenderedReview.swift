import SwiftUI

/// A review as it would be printed.
struct RenderedReview: View {
  let review: Review
  @Environment(\.dismiss) private var dismiss: DismissAction

  var body: some View {
    VStack(spacing: 12) {
      Text(review.displayTitle)
        .font(.system(.largeTitle, design: .serif))
        .multilineTextAlignment(.center)
      if !review.author.isEmpty {
        Text("by \(review.author)").font(.system(.title3, design: .serif)).italic()
      }
      RatingView(rating: review.rating).font(.title3)
      ScrollView {
        Text(text)
          .fontDesign(.serif)
          .lineSpacing(4)
          .frame(maxWidth: .infinity, alignment: .leading)
          .padding(.vertical)
      }
      Button("Done") { dismiss() }.keyboardShortcut(.defaultAction)
    }
    .padding(24)
    .frame(minWidth: 420, idealWidth: 560, minHeight: 320, idealHeight: 440)
  }

  private var text: AttributedString {
    let options: AttributedString.MarkdownParsingOptions = .init(
      interpretedSyntax: .inlineOnlyPreservingWhitespace)
    return (try? AttributedString(markdown: review.text, options: options))
      ?? AttributedString(review.text)
  }
}
