/// The members of one relationship, with what makes a long list quick to search and to read.
struct MemberArray {
  private final class Cache<Element> {
    var members: [Element] = []
  }

  /// May hold a model twice until the next save, as an array may in the middle of a reordering.
  private(set) var all: [AnyObject]
  /// False while every member is known to occur once, which spares a save from checking.
  private var mayRepeat: Bool
  /// How often each member occurs. It is made when a long list is first searched.
  private var counts: [ObjectIdentifier: Int]?
  /// The members as the property's own array type, of which the first `cachedCount` are right.
  private var cache: AnyObject?
  private var cachedCount: Int = 0

  init(_ members: [AnyObject] = [], mayRepeat: Bool = false) {
    all = members
    self.mayRepeat = mayRepeat
  }

  /// Each member, where it first occurs.
  var distinct: [AnyObject] { mayRepeat && counts?.count != all.count ? all.withoutRepeats : all }

  mutating func contains(_ model: AnyObject) -> Bool {
    if counts == nil {
      if all.count < 32 { return all.contains { $0 === model } }
      counts = Dictionary(all.lazy.map { (ObjectIdentifier($0), 1) }, uniquingKeysWith: +)
    }
    return counts?[ObjectIdentifier(model)] != nil
  }

  mutating func replace(_ range: Range<Int>, with new: [AnyObject], mayRepeat: Bool) {
    if counts != nil {
      for model in new { counts?[ObjectIdentifier(model), default: 0] += 1 }
      for id in all[range].lazy.map(ObjectIdentifier.init) {
        let count: Int = counts?[id] ?? 1
        counts?[id] = count > 1 ? count - 1 : nil
      }
    }
    if range.lowerBound < cachedCount { (cache, cachedCount) = (nil, 0) }
    if mayRepeat, !new.isEmpty { self.mayRepeat = true }
    all.replaceSubrange(range, with: new)
  }

  /// With `taking`, no copy stays behind, so the caller can change the array in place.
  mutating func typed<Element: AnyObject>(taking: Bool) -> [Element] {
    let typed: Cache<Element> = typedCache()
    all[cachedCount...].append(to: &typed.members)
    cachedCount = taking ? 0 : all.count
    return taking ? exchange(&typed.members, with: []) : typed.members
  }

  /// Keeps an array that has just been assigned, if it is still what the relationship holds.
  mutating func keep<Element: AnyObject>(_ array: [Element]) {
    guard array.count == all.count, array.withUnsafeBytes(all.commonEnds).prefix == array.count
    else { return }
    typedCache().members = array
    cachedCount = array.count
  }

  private mutating func typedCache<Element>() -> Cache<Element> {
    let typed: Cache<Element> = cache.map { unsafeDowncast($0, to: Cache<Element>.self) } ?? Cache()
    cache = typed
    return typed
  }
}
