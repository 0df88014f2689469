import Foundation
import SwiftData

/// What the reader thought of one book.
@Model
final class Review {
  static let ratings: ClosedRange<Int> = 1...5

  var title: String
  var author: String
  var rating: Int
  /// Markdown.
  var text: String
  var date: Date = Date.now
  /// The review's place in the reader's own order.
  var position: Int = 0

  init(title: String = "", author: String = "", rating: Int = 3, text: String = "") {
    self.title = title
    self.author = author
    self.rating = rating
    self.text = text
  }

  var displayTitle: String { title.isEmpty ? "Untitled" : title }

  static func matching(_ search: String) -> Predicate<Review>? {
    if search.isEmpty { return nil }
    return #Predicate<Review> {
      $0.title.localizedStandardContains(search) || $0.author.localizedStandardContains(search)
    }
  }
}
