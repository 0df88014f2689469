import Foundation

/// The position of a key among all the values of its type. Neighbouring values differ by one, so
/// the room between two keys is a subtraction that cannot overflow.
typealias Rank = Int128

/// Knows which ranks stand for round keys.
protocol RankScale {
  /// The whole units between spaced keys.
  var spacing: Rank { get }

  /// The rank of the key that a person would pick at `fraction` of the way from `low` to `high`.
  func rank(at fraction: (part: Int, whole: Int), from low: Rank, to high: Rank) -> Rank

  /// The rank of the key that is `units` whole units away from another.
  func rank(_ units: Rank, unitsFrom origin: Rank) -> Rank
}

/// Numbers every value of a key type, in order.
protocol KeyScale: RankScale {
  associatedtype Key

  /// The ranks of the values that make good keys.
  var ranks: ClosedRange<Rank> { get }

  func rank(of key: Key) -> Rank
  func key(at rank: Rank) -> Key
}

func makeScale(for type: any Any.Type) -> (any KeyScale)? {
  func integers<Key: FixedWidthInteger>(_: Key.Type) -> (any KeyScale)? {
    Key.bitWidth <= 64 ? IntegerScale<Key>() : nil
  }
  func numbers<Key: BinaryFloatingPoint>(_: Key.Type) -> any KeyScale {
    FloatingScale<Key, Key>(number: { $0 }, key: { $0 })
  }
  if let type = type as? any FixedWidthInteger.Type { return integers(type) }
  if let type = type as? any BinaryFloatingPoint.Type { return numbers(type) }
  guard type == Date.self else { return nil }
  return FloatingScale(
    number: \.timeIntervalSinceReferenceDate, key: Date.init(timeIntervalSinceReferenceDate:))
}

/// Divides a span of ranks evenly.
func evenRank(at fraction: (part: Int, whole: Int), from low: Rank, to high: Rank) -> Rank {
  low + (high - low) * Rank(fraction.part) / Rank(fraction.whole)
}

private struct IntegerScale<Key: FixedWidthInteger>: KeyScale {
  var ranks: ClosedRange<Rank> { Rank(Key.min)...Rank(Key.max) }

  /// With 64 bits, a gap can be halved 40 times, and millions of rows fit.
  var spacing: Rank { 1 << (Key.bitWidth == 64 ? 40 : Key.bitWidth / 2) }

  func rank(of key: Key) -> Rank { Rank(key) }

  func key(at rank: Rank) -> Key { Key(rank) }

  func rank(at fraction: (part: Int, whole: Int), from low: Rank, to high: Rank) -> Rank {
    evenRank(at: fraction, from: low, to: high)
  }

  func rank(_ units: Rank, unitsFrom origin: Rank) -> Rank { origin + units }
}

/// The bits of a floating-point magnitude, read as an integer, grow with the magnitude.
private struct FloatingScale<Key, Number: BinaryFloatingPoint>: KeyScale {
  let number: (Key) -> Number
  let key: (Number) -> Key

  var ranks: ClosedRange<Rank> {
    rank(ofNumber: -.greatestFiniteMagnitude)...rank(ofNumber: .greatestFiniteMagnitude)
  }

  var spacing: Rank { 1024 }

  func rank(of key: Key) -> Rank { rank(ofNumber: number(key)) }

  func key(at rank: Rank) -> Key { key(number(at: rank)) }

  func rank(at fraction: (part: Int, whole: Int), from low: Rank, to high: Rank) -> Rank {
    let share: Number = Number(fraction.part) / Number(fraction.whole)
    return rank(ofNumber: number(at: low) * (1 - share) + number(at: high) * share)
  }

  func rank(_ units: Rank, unitsFrom origin: Rank) -> Rank {
    rank(ofNumber: number(at: origin) + Number(Double(units)))
  }

  private func rank(ofNumber number: Number) -> Rank {
    let magnitude: Rank =
      Rank(number.exponentBitPattern) << Number.significandBitCount
      | Rank(number.significandBitPattern)
    return number.sign == .minus ? -magnitude : magnitude
  }

  private func number(at rank: Rank) -> Number {
    Number(
      sign: rank < 0 ? .minus : .plus,
      exponentBitPattern: .init(rank.magnitude >> Number.significandBitCount),
      significandBitPattern: .init(rank.magnitude % (1 << Number.significandBitCount)))
  }
}
