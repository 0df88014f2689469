import Foundation
import QuireSQL
import QuireStore

/// One attribute of one of Apple's tables, or one member of that, and the way to read it from a row.
struct AppleField {
  private enum Form {
    /// The offset of the column among those that are selected.
    case column(Int, ValueType)
    case structure([AppleField])
    case cases([AppleField])
  }

  private let attribute: AppleModel.Attribute
  /// From the model's name down, for errors.
  private let path: String
  private let form: Form
  private let externalFolder: URL

  /// - Parameters:
  ///   - attribute: What the store says of it.
  ///   - path: Its name in errors.
  ///   - externalFolder: Where the store keeps large values.
  ///   - select: Takes the next column for a member's name, and returns its offset in a row.
  init(
    _ attribute: AppleModel.Attribute, path: String, externalFolder: URL,
    select: (String) -> Int
  ) throws {
    guard let code = attribute.code, (code == .composite) != attribute.members.isEmpty else {
      throw StoreError.unconvertible(path, "its type is not one that is known")
    }
    let members: [AppleField] = try attribute.members.map {
      try AppleField($0, path: "\(path).\($0.name)", externalFolder: externalFolder, select: select)
    }
    (self.attribute, self.path, self.externalFolder) = (attribute, path, externalFolder)
    if let type = code.valueType {
      form = .column(select(attribute.name), type)
    } else if attribute.listsCases {
      form = .cases(members)
    } else if attribute.isEnum, members.count == 1, members[0].attribute.name == attribute.name {
      form = members[0].form
    } else {
      form = attribute.isEnum ? .cases(members) : .structure(members)
    }
  }

  /// A struct that only wraps a raw value, as an option set does, is stored as that value.
  private var rawValue: AppleField? {
    guard case .structure(let members) = form, members.count == 1, members[0].type != .json,
      members[0].attribute.name == "rawValue"
    else { return nil }
    return members[0]
  }

  var type: ValueType {
    if case .column(_, let type) = form { type } else { rawValue?.type ?? .json }
  }

  func value(in row: any StoreRow) throws -> StoreValue {
    guard case .column(let offset, let type) = form else {
      return try rawValue?.value(in: row) ?? json(in: row, isOptional: attribute.isOptional).map(
        StoreValue.text) ?? .null
    }
    // A decimal's column has numeric affinity, so it may hold any of these.
    let forms: [ValueType] = [.integer, .real, .text]
    guard
      let value = try? type != .decimal
        ? row.value(at: offset, as: type)
        : forms.lazy.compactMap({ try? row.value(at: offset, as: $0) }).first?.decimal
    else { throw try failure("is not \(type.rawValue)", in: row) }
    guard attribute.isExternal, case .blob(let data) = value else { return value }
    return .blob(try external(data, in: row))
  }

  /// Nil for a null.
  private func json(in row: any StoreRow, isOptional: Bool = true) throws -> String? {
    if let rawValue { return try rawValue.json(in: row) }
    switch form {
    case .column:
      return try json(of: value(in: row), in: row)
    case .structure(let members):
      let values: [String?] = try members.map { try $0.json(in: row) }
      if isOptional, values.allSatisfy({ $0 == nil }) { return nil }
      // With its nulls written out, a member that needs a value fails, and takes no default.
      let parts: [String] = zip(members, values).map { "\($0.key):\($1 ?? "null")" }
      return "{\(parts.joined(separator: ","))}"
    case .cases(let cases):
      let current: [AppleField] = try cases.filter { try $0.json(in: row) != nil }
      guard let first = current.first else { return nil }
      guard current.count == 1, try first.value(in: row) == .text(first.attribute.name) else {
        throw try failure("is an enum case with associated values", in: row)
      }
      return "{\(first.key):{}}"
    }
  }

  /// A Swift name needs no escapes.
  private var key: String { "\"\(attribute.name)\"" }

  private func json(of value: StoreValue, in row: any StoreRow) throws -> String? {
    let json: String? =
      switch value {
      case .null, .list: nil
      case .boolean(let value): String(value)
      case .integer(let value): String(value)
      case .unsigned(let value): String(value)
      case .real(let value):
        value.isFinite ? String(value) : value > 0 ? #""Infinity""# : #""-Infinity""#
      case .decimal(let value): value.description
      case .text(let value): value.json
      case .uuid(let value): "\"\(value)\""
      // A collection, or else `Data`. The Swift type's decoder refuses the wrong one.
      case .blob(let data):
        data.looksLikeJSON
          ? String(decoding: data, as: UTF8.self) : "\"\(data.base64EncodedString())\""
      }
    guard attribute.code != .transformable || json == nil else {
      throw try failure("is a transformable member of a struct", in: row)
    }
    return json
  }

  /// The first byte says whether the data follows, or the name of its file.
  private func external(_ data: Data, in row: any StoreRow) throws -> Data {
    if data.first == 1 { return Data(data.dropFirst()) }
    let name: String = String(decoding: data.dropFirst().prefix { $0 != 0 }, as: UTF8.self)
    guard data.first == 2, !name.utf8.contains(UInt8(ascii: "/")) else {
      throw try failure("is external data in a form that is not known", in: row)
    }
    let file: URL = externalFolder.appending(path: name)
    guard let contents = FileManager.default.contents(atPath: file.path) else {
      throw StoreError(
        .migrationRefused,
        "\(path) of row \(try row.key()) is in \(file.path), which cannot be read.",
        remedy: "Copy that hidden folder along with the store.")
    }
    return contents
  }

  private func failure(_ problem: String, in row: any StoreRow) throws -> StoreError {
    .unconvertible(path, "the value in row \(try row.key()) \(problem)")
  }
}

extension AppleModel.Attribute.Code {
  /// Nil for a composite, which has no column of its own.
  fileprivate var valueType: ValueType? {
    switch self {
    case .int16, .int32, .int64: .integer
    case .decimal: .decimal
    case .double, .float: .real
    case .string, .url: .text
    case .boolean: .boolean
    case .date: .date
    case .data, .transformable: .blob
    case .uuid: .uuid
    case .composite: nil
    }
  }
}

extension StoreValue {
  /// A real is read by its shortest text, which is what was written.
  fileprivate var decimal: StoreValue? {
    switch self {
    case .integer(let value): .decimal(Decimal(value))
    case .real(let value): Decimal(string: String(value)).map(StoreValue.decimal)
    case .text(let value): Decimal(storedText: value).map(StoreValue.decimal)
    default: isNull ? self : nil
    }
  }
}

extension Data {
  fileprivate var looksLikeJSON: Bool {
    ["[]", "{}"].contains { $0.utf8.first == first && $0.utf8.last == last }
      && String(validating: self, as: UTF8.self) != nil
  }
}
