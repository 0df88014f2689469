import QuireStore

extension String.StandardComparator {
  /// The Finder's order: case matters least, and `9` comes before `10`.
  public static let localizedStandard: Self = localized(options: [.numeric, .caseInsensitive])

  /// Dictionary order: case matters least, and `10` comes before `9`.
  public static let localized: Self = localized(options: [.caseInsensitive])

  var collation: Collation {
    let forward: Self = Self(self, order: .forward)
    return forward == .localizedStandard
      ? .localizedStandard : forward == .localized ? .localized : .lexical
  }

  /// Foundation on Linux has the fields for these two, and no initialiser that sets them.
  private static func localized(options: String.CompareOptions) -> Self {
    let offset: Int = FieldLayout(of: Self.self).offset(of: "options")
    var comparator: Self = .lexical
    withUnsafeMutableBytes(of: &comparator) {
      $0.baseAddress?.advanced(by: offset).assumingMemoryBound(to: String.CompareOptions.self)
        .pointee = options
    }
    return comparator
  }
}

extension SortComparator where Self == String.StandardComparator {
  /// The Finder's order.
  public static var localizedStandard: Self { String.StandardComparator.localizedStandard }

  /// Dictionary order.
  public static var localized: Self { String.StandardComparator.localized }
}

extension SortDescriptor {
  /// Sorts by a flag, `false` first.
  @_disfavoredOverload
  public init(_ keyPath: any KeyPath<Compared, Bool> & Sendable, order: SortOrder = .forward) {
    self.init(keyPath.appending(path: \Bool.sortRank).sendable, order: order)
  }

  /// Sorts by an optional flag: nil, `false`, `true`.
  @_disfavoredOverload
  public init(_ keyPath: any KeyPath<Compared, Bool?> & Sendable, order: SortOrder = .forward) {
    self.init(keyPath.appending(path: \Bool?.sortRank).sendable, order: order)
  }
}

extension Bool {
  var sortRank: Int { self ? 1 : 0 }
}

extension Bool? {
  var sortRank: Int { self?.sortRank ?? -1 }
}
