/// What a database can tell of a column of integers, in whatever order it reads them.
package struct IntegerTotals {
  /// With the nulls, which the rest leave out.
  package private(set) var rowCount: Int = 0
  package private(set) var count: Int = 0
  package private(set) var sum: Int128 = 0
  package private(set) var minimum: Int64 = .max
  package private(set) var maximum: Int64 = .min

  package init() {}

  /// Reads the five numbers, in the order above and with spaces between. Without values there may be two.
  package init?(spelling: String) {
    let numbers: [Int128] = spelling.split(separator: " ").compactMap { Int128($0) }
    guard numbers.count >= 2 else { return nil }
    (rowCount, count) = (Int(numbers[0]), Int(numbers[1]))
    guard numbers.count == 5 else { return }
    (sum, minimum, maximum) = (numbers[2], Int64(numbers[3]), Int64(numbers[4]))
  }

  package var spelling: String { "\(rowCount) \(count) \(sum) \(minimum) \(maximum)" }

  @inline(__always)
  package mutating func add(_ value: Int64?) {
    rowCount &+= 1
    guard let value else { return }
    (count, sum) = (count &+ 1, sum &+ Int128(value))
    (minimum, maximum) = (min(minimum, value), max(maximum, value))
  }

  package mutating func add(_ other: IntegerTotals) {
    (rowCount, count, sum) = (rowCount + other.rowCount, count + other.count, sum + other.sum)
    (minimum, maximum) = (min(minimum, other.minimum), max(maximum, other.maximum))
  }
}
