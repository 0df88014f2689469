import Foundation
import SwiftData

/// The ways to sort the list. The raw values are what the settings store.
enum ReviewOrder: String, CaseIterable, Identifiable {
  case mine, date, title, author, rating

  static let settingsKey: String = "order"

  var id: Self { self }

  var name: String {
    switch self {
    case .mine: "My Order"
    case .date: "Date Added"
    case .title: "Title"
    case .author: "Author"
    case .rating: "Rating"
    }
  }

  var descriptors: [SortDescriptor<Review>] {
    switch self {
    case .mine: [SortDescriptor(\.position)]
    case .date: [SortDescriptor(\.date)]
    case .title: [SortDescriptor(\.title)]
    case .author: [SortDescriptor(\.author), SortDescriptor(\.title)]
    case .rating: [SortDescriptor(\.rating, order: .reverse), SortDescriptor(\.title)]
    }
  }
}
