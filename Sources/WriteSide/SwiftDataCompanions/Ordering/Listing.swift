/// A list as its companion knows it.
struct Listing<Model: AnyObject> {
  /// The models that offsets refer to.
  let shown: [Model]
  let whole: [Model]
  let isSubset: Bool

  /// Where an offset in `shown` is among `others`. The order may have changed since the snapshot, so
  /// an offset stands for the model that it comes before.
  ///
  /// - Parameter hasMore: Whether `others` may go on after the last model that is shown.
  func position(of offset: Int, among others: [Model], hasMore: Bool) -> Int {
    let positions: [ObjectIdentifier: Int] = Dictionary(
      zip(others.map { ObjectIdentifier($0) }, others.indices), uniquingKeysWith: min)
    let split: Int = min(max(0, offset), shown.count)
    let earlier: [Int] = shown[..<split].compactMap { positions[ObjectIdentifier($0)] }
    let later: [Int] = shown[split...].compactMap { positions[ObjectIdentifier($0)] }
    if let next = earlier.isEmpty ? later.min() : later.first { return next }
    return hasMore ? earlier.max().map { $0 + 1 } ?? others.count : others.count
  }
}
