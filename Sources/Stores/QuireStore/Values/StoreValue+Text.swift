import Foundation

// The form of a value inside the store's own JSON. It is part of the file format.
extension StoreValue {
  /// Nil for null.
  package var storedText: String? {
    switch self {
    case .null, .list: nil
    case .boolean(let value): String(value)
    case .integer(let value): String(value)
    case .unsigned(let value): String(value)
    case .real(let value): String(value)
    case .decimal(let value): value.description
    case .text(let value): value
    case .blob(let value): value.base64EncodedString()
    case .uuid(let value): value.uuidString
    }
  }

  package init?(storedText text: String, as type: ValueType) {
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
    guard let value else { return nil }
    self = value
  }
}
