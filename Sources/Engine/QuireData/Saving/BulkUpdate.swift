import QuireStore

/// Sets one attribute of many rows, or adds to it, without their models.
struct BulkUpdate {
  private enum Operation {
    case set(StoreValue)
    /// The function throws if a sum does not fit the attribute's type.
    case add(StoreValue, to: (StoreValue) throws -> StoreValue)
  }

  let table: Table
  let attribute: AttributeProperty
  private let operation: Operation
  /// The rows that get another value, in ascending order.
  private(set) var keys: [Int64] = []
  /// For an addition, the value that each of them has.
  private var values: [StoreValue] = []

  init(setting attribute: AttributeProperty, in table: Table, to value: Any) throws {
    (self.table, self.attribute) = (table, attribute)
    operation = .set(try attribute.storedForm(of: value))
  }

  init(
    adding amount: Any, to attribute: AttributeProperty, in table: Table,
    by add: @escaping (Any) throws -> Any
  )
    throws
  {
    (self.table, self.attribute) = (table, attribute)
    operation = .add(try attribute.storedForm(of: amount)) { stored in
      // A required attribute is null in a row that a build without it wrote.
      let value: StoreValue =
        stored.isNull ? attribute.storedDefault ?? attribute.codec.placeholder() ?? .null : stored
      guard let decoded = try? attribute.decodeAny(value) else {
        throw StoreError(
          .corrupt,
          "A stored value of \(attribute) is not a valid \(attribute.declaration.valueType).",
          remedy: "Assign it another value, then add again.")
      }
      return try attribute.storedForm(of: add(decoded))
    }
  }

  /// What `include` needs after a row's key. A lazy value may be large, and is replaced unseen.
  var columns: [Int] {
    if case .set = operation, attribute.isLazy { [] } else { [table.index(of: attribute)] }
  }

  /// Takes in a row that matches. They come in the order of their keys.
  mutating func include(_ row: any StoreRow) throws {
    switch operation {
    case .set(let new):
      if !attribute.isLazy,
        (try? row.value(at: 1, as: attribute.valueType))?.isIdentical(to: new) == true
      {
        return
      }
    case .add(let amount, let add):
      let old: StoreValue = try row.value(at: 1, as: attribute.valueType)
      if old.isNull, attribute.codec.isOptional { return }
      if try Self.changes(old, by: amount) ?? !add(old).isIdentical(to: old) {
        values.append(old)
      } else {
        return
      }
    }
    keys.append(try row.key())
  }

  func write(to writer: any StoreWriter) throws {
    if keys.isEmpty { return }
    let index: Int = table.index(of: attribute)
    switch operation {
    case .set(let value):
      try writer.update(keys, in: table.entity, attribute: index, by: .set(value))
    case .add(let amount, let add) where try isSumLeftToStore(amount, add):
      try writer.update(keys, in: table.entity, attribute: index, by: .add(amount))
    case .add(_, let add):
      let sums: [StoreValue] = try values.map(add)
      // Indexes are checked row by row, so a key must be given up before it is taken.
      if isUnique { try writer.update(keys, in: table.entity, attribute: index, by: .set(.null)) }
      for (key, sum) in zip(keys, sums) {
        try writer.update(key, in: table.entity, properties: [index], values: [sum])
      }
    }
  }

  /// Nil unless it is plain without working out the sum in the attribute's own type.
  private static func changes(_ value: StoreValue, by amount: StoreValue) -> Bool? {
    switch (value, amount) {
    case (.integer, .integer(let amount)): amount != 0
    case (.real(let value), .real(let amount)) where abs(amount) * 1e6 > abs(value): true
    default: nil
    }
  }

  private var isUnique: Bool { table.uniqueKeys.contains { $0.properties.contains(attribute) } }

  /// Whether the store's own addition gives Swift's sums. It throws if the extreme ones overflow.
  private func isSumLeftToStore(_ amount: StoreValue, _ add: (StoreValue) throws -> StoreValue)
    throws -> Bool
  {
    guard !isUnique, attribute.codec.isScalar, !values.contains(where: \.isNull) else {
      return false
    }
    if case .real(let amount) = amount {
      return ValueCodec.innermost(attribute.declaration.valueType) != Float.self
        && values.allSatisfy {
          if case .real(let value) = $0 { (value + amount).isFinite } else { false }
        }
    }
    let integers: [Int64] = values.compactMap(\.integer)
    guard let lowest = integers.min(), let highest = integers.max() else { return false }
    _ = try [lowest, highest].map { try add(.integer($0)) }
    return true
  }
}

extension AttributeProperty {
  /// It throws unless the attribute's type can read that back.
  fileprivate func storedForm(of value: Any) throws -> StoreValue {
    do {
      let stored: StoreValue = try codec.encodeAny(value)
      if !codec.isScalar { try codec.check(stored) }
      return stored
    } catch {
      throw StoreError(
        .unsupportedValue, "The value for \(self) cannot be stored and read back (\(error)).",
        remedy: "Make its type decode what it encodes, or choose another value.")
    }
  }
}
