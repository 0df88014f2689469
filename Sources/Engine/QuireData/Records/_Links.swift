/// The field of a relationship.
@frozen @usableFromInline
struct LinkSlot {
  /// Nil means empty in a model without a row, and not loaded in one that has a row.
  @usableFromInline var links: _Links?
  /// For a to-one relationship, the key in the row. Zero stands for null.
  @usableFromInline var key: Int64 = 0

  @inlinable init() {}

  /// For a value that was given before the owner was whole, so that no inverse knows of it yet.
  @usableFromInline
  init(unmirrored members: [AnyObject]?) {
    let links: _Links = _Links(members ?? [])
    (links.needsMirroring, links.mayRepeat) = (true, true)
    self.links = links
  }
}

/// The models at the far end of one model's relationship. A to-one relationship has at most one.
public final class _Links {
  private final class Cache<Element> {
    var members: [Element] = []
  }

  private static let releaseDepth: ThreadLocal = ThreadLocal()
  private static let releaseQueue: ThreadLocal = ThreadLocal()

  /// May hold a model twice until the next save, as an array may in the middle of a reordering.
  private(set) var members: [AnyObject]
  /// What the store has, if `members` has changed since.
  var saved: [AnyObject]?
  /// Whether `saved` has since taken in a change from elsewhere.
  var isContested: Bool = false
  /// While false, `members` holds only the additions and `removed` the removals. Linking one model
  /// therefore costs nothing however many there are, and a failed load can never erase any.
  var isLoaded: Bool = true
  var removed: [AnyObject] = []
  /// Whether an optional array reads as nil rather than empty.
  var isNil: Bool = false
  var needsMirroring: Bool = false
  /// False while every member is known to occur once, which spares a save from checking.
  var mayRepeat: Bool = false
  /// For a new model's to-one relationship, during a save: its place in the inverse, as an offset.
  var position: Int64?
  /// What a required relationship reads as once its target has been taken away.
  var lastTarget: AnyObject?

  /// How often each member occurs. It is made when a long list is first searched.
  private var counts: [ObjectIdentifier: Int]?
  /// The members as the property's own array type, of which the first `cachedCount` are right.
  private var cache: AnyObject?
  private var cachedCount: Int = 0

  init(_ members: [AnyObject] = []) {
    self.members = members
  }

  /// Releasing the head of a long chain would recurse once for each link. Past a depth, the rest
  /// is handed to the outermost call.
  deinit {
    guard !members.isEmpty else { return }
    let depth: Int = Self.releaseDepth.value
    if depth >= 64 {
      let queue: UnsafeMutablePointer<[[AnyObject]]>? = .init(bitPattern: Self.releaseQueue.value)
      queue?.pointee.append(members)
      return
    }
    Self.releaseDepth.value = depth + 1
    defer { Self.releaseDepth.value = depth }
    guard depth == 0 else { return releaseMembers() }
    var queue: [[AnyObject]] = []
    withUnsafeMutablePointer(to: &queue) { queue in
      Self.releaseQueue.value = Int(bitPattern: queue)
      releaseMembers()
      while let next = queue.pointee.popLast() { withExtendedLifetime(next) {} }
    }
  }

  private func releaseMembers() {
    (cache, saved, lastTarget) = (nil, nil, nil)
    members = []
  }

  var hasRepeats: Bool {
    mayRepeat && members.count > 1 && (counts?.count ?? members.identities.count) < members.count
  }

  func contains(_ model: AnyObject) -> Bool {
    if counts == nil {
      if members.count < 32 { return members.contains { $0 === model } }
      counts = Dictionary(members.lazy.map { (ObjectIdentifier($0), 1) }, uniquingKeysWith: +)
    }
    return counts?[ObjectIdentifier(model)] != nil
  }

  func replace(_ range: Range<Int>, with new: [AnyObject]) {
    if counts != nil {
      for model in new { counts?[ObjectIdentifier(model), default: 0] += 1 }
      for id in members[range].lazy.map(ObjectIdentifier.init) {
        let count: Int = counts?[id] ?? 1
        counts?[id] = count > 1 ? count - 1 : nil
      }
    }
    if range.lowerBound < cachedCount { (cache, cachedCount) = (nil, 0) }
    if !new.isEmpty { (isNil, lastTarget, mayRepeat) = (false, nil, true) }
    members.replaceSubrange(range, with: new)
  }

  /// How many members at the start, and then at the end, are those of an array of references.
  func commonEnds(with other: UnsafeRawBufferPointer) -> (prefix: Int, suffix: Int) {
    members.withUnsafeBytes { own in
      let shorter: Int = min(own.count, other.count)
      // An append leaves the whole of the shorter list in common, which memcmp sees fastest.
      if shorter == 0 || memcmp(own.baseAddress!, other.baseAddress!, shorter) == 0 {
        return (shorter / MemoryLayout<Int>.size, 0)
      }
      let (lhs, rhs): (UnsafeBufferPointer<Int>, UnsafeBufferPointer<Int>) =
        (own.assumingMemoryBound(to: Int.self), other.assumingMemoryBound(to: Int.self))
      let prefix: Int = zip(lhs, rhs).prefix(while: ==).count
      let suffix: Int = zip(lhs[prefix...].reversed(), rhs[prefix...].reversed()).prefix(while: ==)
        .count
      return (prefix, suffix)
    }
  }

  func typedMembers<Element: AnyObject>(taking: Bool) -> [Element] {
    let typed: Cache<Element> = typedCache()
    members[cachedCount...].append(to: &typed.members)
    cachedCount = taking ? 0 : members.count
    return taking ? exchange(&typed.members, with: []) : typed.members
  }

  /// Keeps an array that has just been assigned, if it is still what the relationship holds.
  func keep<Element: AnyObject>(_ array: [Element]) {
    guard array.count == members.count, array.withUnsafeBytes(commonEnds).prefix == array.count
    else { return }
    typedCache().members = array
    cachedCount = array.count
  }

  private func typedCache<Element>() -> Cache<Element> {
    let typed: Cache<Element> = cache.map { unsafeDowncast($0, to: Cache<Element>.self) } ?? Cache()
    cache = typed
    return typed
  }
}

extension ArraySlice<AnyObject> {
  /// Copies models that are known to be of one class, all at once rather than cast by cast.
  func append<Model: AnyObject>(to models: inout [Model]) {
    withUnsafeBufferPointer {
      $0.withMemoryRebound(to: Model.self) { models.append(contentsOf: $0) }
    }
  }
}

extension [AnyObject] {
  func hasSameModels(as other: [AnyObject]) -> Bool {
    count == other.count && elementsEqual(other, by: ===)
  }

  var identities: Set<ObjectIdentifier> { Set(lazy.map(ObjectIdentifier.init)) }

  func excluding(_ others: [AnyObject]) -> [AnyObject] {
    if others.isEmpty || isEmpty { return self }
    let excluded: Set<ObjectIdentifier> = others.identities
    return filter { !excluded.contains(ObjectIdentifier($0)) }
  }

  var withoutRepeats: [AnyObject] {
    if count < 2 { return self }
    var seen: Set<ObjectIdentifier> = Set(minimumCapacity: count)
    return filter { seen.insert(ObjectIdentifier($0)).inserted }
  }
}
