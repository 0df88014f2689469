/// Stands for `imitatesApple` being on, and gives the order that replaces every order which Apple
/// does not promise.
struct Imitation: Equatable {
  let seed: Int

  /// Whether one row comes before another. With the default seed, even the first two change places.
  func precedes(_ lhs: Int64, _ rhs: Int64) -> Bool { rank(of: lhs) > rank(of: rhs) }

  private func rank(of key: Int64) -> UInt64 {
    Self.mix(Self.mix(UInt64(truncatingIfNeeded: seed)) ^ UInt64(truncatingIfNeeded: key))
  }

  /// SplitMix64, since `Hasher` differs from run to run.
  private static func mix(_ input: UInt64) -> UInt64 {
    var value: UInt64 = input &+ 0x9E37_79B9_7F4A_7C15
    value = (value ^ (value >> 30)) &* 0xBF58_476D_1CE4_E5B9
    value = (value ^ (value >> 27)) &* 0x94D0_49BB_1331_11EB
    return value ^ (value >> 31)
  }
}
