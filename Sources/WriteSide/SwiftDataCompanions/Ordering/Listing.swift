/// A list as its companion knows it.
struct Listing<Model: AnyObject> {
  /// The models that offsets refer to.
  let shown: [Model]
  let whole: [Model]
  let isSubset: Bool

  /// The nearest shown models on either side of an offset that pass a test.
  func neighbours(at offset: Int, where isIncluded: (Model) -> Bool) -> (
    previous: Model?, next: Model?
  ) {
    let split: Int = min(max(0, offset), shown.count)
    return (shown[..<split].last(where: isIncluded), shown[split...].first(where: isIncluded))
  }

  /// Where an offset in `shown` is among `others`. The order may have changed since the snapshot, so
  /// an offset stands for the model that it comes before.
  ///
  /// - Parameter hasMore: Whether `others` may go on after the last model that is shown.
  func position(of offset: Int, among others: [Model], hasMore: Bool) -> Int {
    let positions: [ObjectIdentifier: Int] = Dictionary(
      zip(others.map { ObjectIdentifier($0) }, others.indices), uniquingKeysWith: min)
    let offsets: [Int] = shown.offsets(ofAny: others)
    let position: (Int) -> Int? = { positions[ObjectIdentifier(shown[$0])] }
    let earlier: [Int] = offsets.filter { $0 < offset }.compactMap(position)
    let later: [Int] = offsets.filter { $0 >= offset }.compactMap(position)
    if let next = earlier.isEmpty ? later.min() : later.first { return next }
    return hasMore ? earlier.max().map { $0 + 1 } ?? others.count : others.count
  }
}
