/// The members of one relationship, with what makes a long list quick to search, to read and to leave.
struct MemberArray {
  private class AnyCache {
    func remove(at offset: Int) {}
  }

  private final class Cache<Element>: AnyCache {
    var members: [Element] = []

    override func remove(at offset: Int) { members.remove(at: offset) }
  }

  /// May hold a model twice until the next save, as an array may in the middle of a reordering.
  private var stored: [AnyObject]
  /// Those of `stored` that have left, and are taken out together when the members are next read.
  private var departed: [AnyObject] = []
  /// False while every member is known to occur once, which spares a save from checking.
  private var mayRepeat: Bool
  /// How often each member occurs. It is made when a long list has been searched a few times.
  private var counts: [ObjectIdentifier: Int]?
  private var searchCount: UInt8 = 0
  /// The members as the property's own array type, of which the first `cachedCount` are right.
  private var cache: AnyCache?
  private var cachedCount: Int = 0

  init(_ members: [AnyObject] = [], mayRepeat: Bool = false) {
    stored = members
    self.mayRepeat = mayRepeat
  }

  var all: [AnyObject] {
    mutating get {
      if !departed.isEmpty { stored.remove(exchange(&departed, with: [])) }
      return stored
    }
  }

  var count: Int { stored.count - departed.count }

  var hasRepeats: Bool {
    mutating get {
      if mayRepeat { mayRepeat = (counts?.count ?? all.withoutRepeats.count) != count }
      return mayRepeat
    }
  }

  /// Each member, where it first occurs.
  var distinct: [AnyObject] {
    mutating get { hasRepeats ? all.withoutRepeats : all }
  }

  mutating func contains(_ model: AnyObject) -> Bool {
    if counts == nil {
      // Hashing a member takes as long as comparing a hundred addresses.
      if stored.count >= 32 { searchCount += 1 }
      if searchCount < 64 { return stored.lastOffset(of: model) != nil }
      countMembers()
    }
    return counts?[ObjectIdentifier(model)] != nil
  }

  mutating func replace(_ range: Range<Int>, with new: [AnyObject], mayRepeat: Bool) {
    _ = all
    if counts != nil {
      for model in new { counts?[ObjectIdentifier(model), default: 0] += 1 }
      for id in stored[range].lazy.map(ObjectIdentifier.init) {
        let count: Int = counts?[id] ?? 1
        counts?[id] = count > 1 ? count - 1 : nil
      }
    }
    if range.lowerBound < cachedCount, range.count == 1, new.isEmpty {
      cache?.remove(at: range.lowerBound)
      cachedCount -= 1
    } else if range.lowerBound < cachedCount {
      (cache, cachedCount) = (nil, 0)
    }
    if mayRepeat, !new.isEmpty { self.mayRepeat = true }
    stored.replaceSubrange(range, with: new)
  }

  /// Takes out a member that occurs once, in constant time.
  mutating func removeLater(_ model: AnyObject) {
    if counts == nil { countMembers() }
    guard counts?.removeValue(forKey: ObjectIdentifier(model)) != nil else { return }
    departed.append(model)
    (cache, cachedCount) = (nil, 0)
  }

  /// With `taking`, no copy stays behind, so the caller can change the array in place.
  mutating func typed<Element: AnyObject>(taking: Bool) -> [Element] {
    let typed: Cache<Element> = typedCache()
    all[cachedCount...].append(to: &typed.members)
    cachedCount = taking ? 0 : count
    return taking ? exchange(&typed.members, with: []) : typed.members
  }

  /// Keeps an array that has just been assigned, if it is still what the relationship holds.
  mutating func keep<Element: AnyObject>(_ array: [Element]) {
    guard array.count == count, array.withUnsafeBytes(all.commonEnds).prefix == array.count else {
      return
    }
    typedCache().members = array
    cachedCount = array.count
  }

  private mutating func countMembers() {
    counts = Dictionary(stored.lazy.map { (ObjectIdentifier($0), 1) }, uniquingKeysWith: +)
  }

  private mutating func typedCache<Element>() -> Cache<Element> {
    let typed: Cache<Element> = cache.map { unsafeDowncast($0, to: Cache<Element>.self) } ?? Cache()
    cache = typed
    return typed
  }
}
