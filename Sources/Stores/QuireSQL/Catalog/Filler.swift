import Foundation
import QuireStore

/// A value that the catalog can keep: text that the attribute's type knows how to read.
struct Filler: Codable, Equatable {
  /// Nil stands for a new UUID in each row.
  private let text: String?

  init?(_ value: StoreValue, variesByCall: Bool) {
    guard let text = value.storedText else { return nil }
    if case .uuid = value, variesByCall { self.text = nil } else { self.text = text }
  }

  var variesByRow: Bool { text == nil }

  func value(as type: ValueType) -> StoreValue {
    guard let text else { return .uuid(UUID()) }
    return StoreValue(storedText: text, as: type) ?? .null
  }
}
