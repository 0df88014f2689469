import SwiftUI

struct RatingView: View {
  let rating: Int

  var body: some View {
    HStack(spacing: 1) {
      ForEach(Review.ratings, id: \.self) { star in
        Image(systemName: star <= rating ? "star.fill" : "star")
          .foregroundStyle(star <= rating ? .yellow : .gray)
          .accessibilityHidden(true)
      }
    }
    .accessibilityElement()
    .accessibilityLabel("\(rating) of \(Review.ratings.upperBound) stars")
  }
}

#Preview {
  RatingView(rating: 4)
}
