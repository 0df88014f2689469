import Foundation

/// Floating-point values with the keys of their rows. Unlike integers they cannot be added up in any order.
package struct RealColumn {
  package private(set) var keys: [Int64] = []
  package private(set) var values: [Double] = []
  /// Whether any row has been left out for having no value.
  package private(set) var hasNulls: Bool = false

  /// Reads pairs of big-endian words: a key, or zero for null, and the bits of a value.
  package init(packed: Data) {
    keys.reserveCapacity(packed.count / 16)
    values.reserveCapacity(packed.count / 16)
    packed.withUnsafeBytes { bytes in
      for offset in stride(from: 0, to: bytes.count - 15, by: 16) {
        let (key, bits): (Int64, UInt64) = bytes.loadUnaligned(
          fromByteOffset: offset, as: (Int64, UInt64).self)
        guard key != 0 else {
          hasNulls = true
          continue
        }
        keys.append(key.bigEndian)
        values.append(Double(bitPattern: bits.bigEndian))
      }
    }
  }
}
