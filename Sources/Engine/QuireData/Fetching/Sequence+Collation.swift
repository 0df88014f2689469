import QuireStore

// Foundation's own `compare` traps on text beyond ASCII with the comparators of SortingAdditions.swift. These are more
// specific than its ways to sort, and so take their place.
extension Sequence {
  /// The strings in a comparator's order, which for a localized one is that of a fetch.
  public func sorted(using comparator: String.StandardComparator) -> [String]
  where Element == String {
    sorted { comparator.collated($0, $1) == .orderedAscending }
  }

  /// The strings in the order of several comparators, of which the first counts most.
  public func sorted(using comparators: [String.StandardComparator]) -> [String]
  where Element == String {
    sorted(byFirstOf: comparators.map { $0.collated })
  }

  /// The elements in a descriptor's order.
  public func sorted(using descriptor: SortDescriptor<Element>) -> [Element] {
    sorted(using: [descriptor])
  }

  /// The elements in the order of several descriptors, of which the first counts most.
  public func sorted(using descriptors: [SortDescriptor<Element>]) -> [Element] {
    sorted(byFirstOf: descriptors.map(\.collated))
  }

  private func sorted(byFirstOf comparisons: [(Element, Element) -> ComparisonResult]) -> [Element]
  {
    sorted { first, second in
      comparisons.lazy.map { $0(first, second) }.first { $0 != .orderedSame } == .orderedAscending
    }
  }
}

extension Array {
  /// Sorts as `sorted(using:)` does.
  public mutating func sort(using comparator: String.StandardComparator) where Element == String {
    self = sorted(using: comparator)
  }

  /// Sorts as `sorted(using:)` does.
  public mutating func sort(using comparators: [String.StandardComparator])
  where Element == String {
    self = sorted(using: comparators)
  }

  /// Sorts as `sorted(using:)` does.
  public mutating func sort(using descriptor: SortDescriptor<Element>) {
    self = sorted(using: descriptor)
  }

  /// Sorts as `sorted(using:)` does.
  public mutating func sort(using descriptors: [SortDescriptor<Element>]) {
    self = sorted(using: descriptors)
  }
}

extension KeyPathComparator {
  /// Compares a string property in a comparator's order.
  public init(
    _ keyPath: any KeyPath<Compared, String> & Sendable, comparator: String.StandardComparator
  ) {
    self.init(keyPath, comparator: CollatedComparator(comparator))
  }

  /// Compares a string property in a comparator's order, or its reverse.
  public init(
    _ keyPath: any KeyPath<Compared, String> & Sendable, comparator: String.StandardComparator,
    order: SortOrder
  ) {
    self.init(keyPath, comparator: CollatedComparator(comparator), order: order)
  }

  /// Compares an optional string property in a comparator's order, nil first.
  public init(
    _ keyPath: any KeyPath<Compared, String?> & Sendable, comparator: String.StandardComparator
  ) {
    self.init(keyPath, comparator: CollatedComparator(comparator))
  }
}

private struct CollatedComparator: SortComparator {
  private let base: String.StandardComparator
  var order: SortOrder

  init(_ base: String.StandardComparator) { (self.base, order) = (base, base.order) }

  func compare(_ lhs: String, _ rhs: String) -> ComparisonResult {
    String.StandardComparator(base, order: order).collated(lhs, rhs)
  }
}

extension String.StandardComparator {
  fileprivate func collated(_ lhs: String, _ rhs: String) -> ComparisonResult {
    order == .forward ? collation.compare(lhs, rhs) : collation.compare(rhs, lhs)
  }
}

extension SortDescriptor {
  fileprivate var collated: (Compared, Compared) -> ComparisonResult {
    let given: String.StandardComparator = stringComparator ?? .localizedStandard
    guard let keyPath, given.collation != .lexical,
      [String.self, String?.self].contains(where: { (text: Any.Type) in
        text == type(of: keyPath).valueType
      })
    else {
      return compare
    }
    let comparator: String.StandardComparator = String.StandardComparator(given, order: order)
    return { first, second in
      guard let left = first[keyPath: keyPath] as? String,
        let right = second[keyPath: keyPath] as? String
      else {
        return compare(first, second)
      }
      return comparator.collated(left, right)
    }
  }
}
