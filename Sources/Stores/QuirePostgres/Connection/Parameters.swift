#if Postgres
  import QuireCPostgres
  import Foundation
  import QuireStore

  /// The types that Quire sends and reads, by the numbers that the server knows them by.
  enum PostgresType: Oid {
    case unknown = 0
    case boolean = 16
    case bytea = 17
    case bigint = 20
    case integer = 23
    case text = 25
    case double = 701
    case numeric = 1700
    case uuid = 2950

    init(of value: StoreValue) {
      self =
        switch value {
        case .null, .list: .unknown
        case .boolean: .boolean
        case .integer: .bigint
        case .unsigned, .decimal: .numeric
        case .real: .double
        case .text: .text
        case .blob: .bytea
        case .uuid: .uuid
        }
    }

    var array: Oid {
      switch self {
      case .unknown: 0
      case .boolean: 1000
      case .bytea: 1001
      case .bigint: 1016
      case .integer: 1007
      case .text: 1009
      case .double: 1022
      case .numeric: 1231
      case .uuid: 2951
      }
    }
  }

  /// One statement's parameters as libpq takes them. Its buffers serve statement after statement.
  ///
  /// `numeric` travels as text, and all else in binary.
  struct Parameters {
    private(set) var types: [Oid] = []
    private var formats: [Int32] = []
    /// -1 for null.
    private var lengths: [Int32] = []
    private var bytes: [UInt8] = []
    private var pointers: [UnsafePointer<CChar>?] = []

    mutating func encode(_ values: [StoreValue]) throws {
      types.removeAll(keepingCapacity: true)
      formats.removeAll(keepingCapacity: true)
      lengths.removeAll(keepingCapacity: true)
      bytes.removeAll(keepingCapacity: bytes.count < 1 << 20)
      for value in values {
        let start: Int = bytes.count
        var type: PostgresType = PostgresType(of: value)
        if case .list(let elements) = value {
          type = elements.first { !$0.isNull }.map(PostgresType.init) ?? .unknown
          try append(elements, of: type)
          types.append(type.array)
        } else {
          try append(value)
          types.append(type.rawValue)
        }
        guard bytes.count < 1_000_000_000 else {
          throw StoreError(
            .limitExceeded, "A model holds more than the 1 GB that a row can.",
            remedy: "Keep the value in a file, or split it over several models.")
        }
        if type == .numeric { bytes.append(0) }
        formats.append(type == .numeric ? 0 : 1)
        lengths.append(value.isNull ? -1 : Int32(bytes.count - start))
      }
      // So that even an empty value has an address, and is not taken for null.
      bytes.append(0)
    }

    /// Lends the values, their lengths and their formats.
    mutating func withPointers(
      _ body: ([UnsafePointer<CChar>?], [Int32], [Int32]) -> Int32
    ) -> Int32 {
      var pointers: [UnsafePointer<CChar>?] = exchange(&self.pointers, with: [])
      defer { self.pointers = pointers }
      pointers.removeAll(keepingCapacity: true)
      return bytes.withUnsafeBytes { buffer in
        var next: UnsafePointer<CChar>? = buffer.baseAddress?.assumingMemoryBound(to: CChar.self)
        for length in lengths {
          pointers.append(length < 0 ? nil : next)
          next = next?.advanced(by: Int(max(length, 0)))
        }
        return body(pointers, lengths, formats)
      }
    }

    private mutating func append(_ value: StoreValue) throws {
      switch value {
      case .null, .list: break
      case .boolean(let value): bytes.append(value ? 1 : 0)
      case .integer(let value): append(raw: value.bigEndian)
      case .real(let value): append(raw: value.bitPattern.bigEndian)
      case .uuid(let value): append(raw: value.uuid)
      case .unsigned(let value): bytes += String(value).utf8
      case .decimal(let value): bytes += value.description.utf8
      case .blob(let value): bytes += value
      case .text(var value):
        try value.withUTF8 { text in
          guard !text.contains(0) else {
            throw StoreError(
              .unsupportedValue, "PostgreSQL cannot hold text that contains U+0000.",
              remedy: "Remove that character, or keep the value as Data.")
          }
          bytes += text
        }
      }
    }

    private mutating func append(_ elements: [StoreValue], of type: PostgresType) throws {
      guard type != .numeric else {
        for (offset, element) in elements.enumerated() {
          bytes += (offset == 0 ? "{" : ",").utf8
          if element.isNull { bytes += "NULL".utf8 } else { try append(element) }
        }
        bytes += "}".utf8
        return
      }
      // Dimensions, whether there may be nulls, element type, length, first index.
      for word in [1, 1, Int32(type.rawValue), Int32(elements.count), 1] {
        append(raw: word.bigEndian)
      }
      for element in elements {
        append(raw: Int32(0))
        let start: Int = bytes.count
        try append(element)
        let length: Int32 = element.isNull ? -1 : Int32(clamping: bytes.count - start)
        bytes.withUnsafeMutableBytes {
          $0.storeBytes(of: length.bigEndian, toByteOffset: start - 4, as: Int32.self)
        }
      }
    }

    private mutating func append(raw value: some BitwiseCopyable) {
      withUnsafeBytes(of: value) { bytes += $0 }
    }
  }
#endif
