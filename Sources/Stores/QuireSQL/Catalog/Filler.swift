import Foundation
import QuireStore

/// A value that the catalog can keep: text that the attribute's type knows how to read.
struct Filler: Codable, Equatable {
  /// Nil stands for a new UUID in each row.
  private let text: String?

  init?(_ value: StoreValue, variesByCall: Bool) {
    switch value {
    case .null, .list: return nil
    case .boolean(let value): text = String(value)
    case .integer(let value): text = String(value)
    case .unsigned(let value): text = String(value)
    case .real(let value): text = String(value)
    case .decimal(let value): text = value.description
    case .text(let value): text = value
    case .blob(let value): text = value.base64EncodedString()
    case .uuid(let value): text = variesByCall ? nil : value.uuidString
    }
  }

  var variesByRow: Bool { text == nil }

  func value(as type: ValueType) -> StoreValue {
    guard let text else { return .uuid(UUID()) }
    let value: StoreValue? =
      switch type {
      case .boolean: Bool(text).map(StoreValue.boolean)
      case .integer: Int64(text).map(StoreValue.integer)
      case .unsigned: UInt64(text).map(StoreValue.unsigned)
      case .real, .date: Double(text).map(StoreValue.real)
      case .decimal: Decimal(storedText: text).map(StoreValue.decimal)
      case .text, .json: .text(text)
      case .blob: Data(base64Encoded: text).map(StoreValue.blob)
      case .uuid: UUID(uuidString: text).map(StoreValue.uuid)
      }
    return value ?? .null
  }
}
