/// The field of a relationship, as it lies in a model.
@frozen @usableFromInline
struct LinkSlot {
  /// Nil means empty in a model without a row, and not loaded in one that has a row.
  @usableFromInline var state: _RelationshipState?
  /// The raw value of `targetKey`.
  @usableFromInline var rawTargetKey: Int64 = 0

  @inlinable init() {}

  /// For a value that was given before the owner was whole, so that no inverse knows of it yet.
  @usableFromInline
  init(unsynced members: [AnyObject]?) {
    state = _RelationshipState(unsynced: members ?? [])
  }

  /// For a to-one relationship, what its column held when the row was last read or saved.
  var targetKey: RowKey {
    get { RowKey(rawValue: rawTargetKey) }
    set { rawTargetKey = newValue.rawValue }
  }
}

/// One side of one model's links: the members that it shows, and how they differ from the store's.
/// A to-one relationship has at most one member.
///
/// The unsaved changes are facts about single links, which `pendingLinks` gives. They outlast any
/// change that another context saves meanwhile.
public final class _RelationshipState {
  /// A class, since few relationships have any.
  private final class Pins {
    var models: MemberArray = MemberArray()
  }

  @exclusivity(unchecked) private var array: MemberArray
  /// What the store has, while there are unsaved changes.
  @exclusivity(unchecked) private var stored: StoredMembers?
  /// Models whose link or unlink is unsaved although `base` agrees with it, as happens when another
  /// context saves the same change first.
  private var pins: Pins?
  /// While false, `members` and `base` hold only the models that edits have touched. Linking one
  /// model therefore costs nothing however many there are, and a failed load can never erase any.
  private(set) var isLoaded: Bool = true
  /// Whether an optional array reads as nil rather than empty.
  private(set) var readsAsNil: Bool = false
  private(set) var needsInverseSync: Bool = false
  /// How many members have left one by one since the last save.
  private var removalCount: UInt32 = 0
  /// What a required relationship reads as once its target has been taken away.
  private(set) var lastTarget: AnyObject?

  init(_ members: [AnyObject] = [], isLoaded: Bool = true) {
    array = MemberArray(members)
    self.isLoaded = isLoaded
  }

  init(unsynced members: [AnyObject]) {
    array = MemberArray(members, mayRepeat: true)
    needsInverseSync = true
  }

  deinit {
    guard !members.isEmpty else { return }
    ChainRelease.run(holding: members) { (array, stored, lastTarget) = (MemberArray(), nil, nil) }
  }

  // MARK: Reading

  var members: [AnyObject] { array.all }
  var distinctMembers: [AnyObject] { array.distinct }
  var pinned: [AnyObject] { pins?.models.all ?? [] }
  var isEdited: Bool { stored != nil }
  /// What the store has, while there are unsaved changes.
  private(set) var base: [AnyObject]? {
    get { stored?.all(beside: members) }
    set { stored = newValue.map(StoredMembers.init) }
  }

  func contains(_ model: AnyObject) -> Bool { array.contains(model) }
  func typedMembers<Element: AnyObject>(taking: Bool) -> [Element] { array.typed(taking: taking) }
  func keep(_ typed: [some AnyObject]) { array.keep(typed) }

  /// The models that a stored owner has been linked to, and unlinked from, since the last save.
  var pendingLinks: (linked: [AnyObject], unlinked: [AnyObject]) {
    guard let (shown, base, _) = difference else { return ([], []) }
    let unlinked: [AnyObject] = (base + pinned.excluding(base)).excluding(shown)
    return (shown.excluding(base.excluding(pinned)), unlinked)
  }

  /// The members that a save must give new positions, at the end of the list. The others keep
  /// theirs, as long as they come in their stored order.
  var membersToPlace: [AnyObject] {
    guard let (shown, base, rest) = difference else { return [] }
    var keptCount: Int = 0
    for model in isLoaded ? base.excluding(pinned) : []
    where keptCount < shown.count && shown[keptCount] === model {
      keptCount += 1
    }
    if keptCount == shown.count { return [] }
    return keptCount + rest == 0 ? shown : shown[keptCount...] + members.suffix(rest)
  }

  /// A part of the list that has every unsaved change: as it is shown, without repeats, and as it is stored. Also
  /// how many members follow that part.
  private var difference: (shown: [AnyObject], base: [AnyObject], rest: Int)? {
    guard let stored else { return nil }
    return pinned.isEmpty && !array.hasRepeats
      ? (stored.changed(among: members), stored.middle, stored.suffix)
      : (distinctMembers, stored.all(beside: members), 0)
  }

  // MARK: Editing

  /// Call before a stored owner's edit.
  func beginEditing() {
    if stored == nil { stored = StoredMembers(unchanged: array.count) }
  }

  /// Call after it. Edits that have cancelled out leave nothing to save.
  func endEditing() {
    guard let stored, stored.count == array.count, pinned.isEmpty, isLoaded || stored.count == 0,
      stored.middle.hasSameModels(as: stored.changed(among: members))
    else { return }
    self.stored = nil
  }

  func replace(_ range: Range<Int>, with new: [AnyObject], mayRepeat: Bool = false) {
    if !new.isEmpty { (readsAsNil, lastTarget) = (false, nil) }
    stored?.include(range, of: array.all)
    array.replace(range, with: new, mayRepeat: mayRepeat)
  }

  /// Takes a member out of a list wherever it is.
  func remove(_ model: AnyObject) {
    removalCount &+= 1
    // Finding a place and closing the gap both take longer in a longer list, so a run of these goes without.
    guard removalCount > 16, array.count > 256, !array.hasRepeats else {
      while array.contains(model), let index = members.lastOffset(of: model) {
        replace(index..<index + 1, with: [])
      }
      return
    }
    if let stored, stored.prefix + stored.suffix > 0 { base = stored.all(beside: members) }
    array.removeLater(model)
  }

  /// Drops a member whose row has gone. It returns false, having done nothing, if there are unsaved changes.
  func forget(_ models: [AnyObject]) -> Bool {
    guard !isEdited, !array.hasRepeats else { return false }
    for model in models {
      if let index = members.lastOffset(of: model) {
        array.replace(index..<index + 1, with: [], mayRepeat: false)
      }
    }
    return true
  }

  /// Unlinks a stored member of a list that is not loaded.
  func unlinkUnloaded(_ model: AnyObject) {
    assert(!isLoaded && isEdited)
    stored?.middle.append(model)
  }

  /// Keeps a model's link or unlink pending, whatever `base` says of it.
  func pin(_ models: [AnyObject]) {
    beginEditing()
    for model in models {
      let pins: Pins = pins ?? Pins()
      self.pins = pins
      guard !pins.models.contains(model) else { continue }
      let end: Int = pins.models.all.count
      pins.models.replace(end..<end, with: [model], mayRepeat: false)
    }
  }

  /// Leaves nothing pending about one model, so that the next refresh shows what the store has.
  func dropPendingLink(to model: AnyObject) {
    guard isEdited else { return }
    if let index = pinned.lastOffset(of: model) {
      pins?.models.replace(index..<index + 1, with: [], mayRepeat: false)
    }
    var base: [AnyObject] = base?.excluding([model]) ?? []
    if let index = members.firstIndex(where: { $0 === model }) {
      base.insert(model, at: min(index, base.count))
    }
    self.base = base
    endEditing()
  }

  func setReadsAsNil(_ isNil: Bool) { readsAsNil = isNil }
  func setLastTarget(_ model: AnyObject?) { lastTarget = model ?? lastTarget }
  func didSyncInverse() { needsInverseSync = false }

  /// An assignment to a to-one relationship decides it, even if the old target failed to load.
  func assumeLoaded() { isLoaded = true }

  // MARK: Following the store

  /// Takes in what the store has now, and makes the unsaved changes again on top of it.
  ///
  /// - Returns: The models whose pending change the store now agrees with.
  func rebase(onto stored: [AnyObject]) -> [AnyObject] {
    defer { isLoaded = true }
    guard let base else {
      show(stored)
      return []
    }
    let (linked, unlinked): ([AnyObject], [AnyObject]) = pendingLinks
    let placed: [AnyObject] = membersToPlace.keeping(linked + stored)
    // What has been appended elsewhere follows our own order; all else keeps its stored place.
    let known: Set<ObjectIdentifier> = base.identities
    let end: Int =
      isLoaded
      ? stored.lastIndex { known.contains(ObjectIdentifier($0)) }.map { $0 + 1 } ?? 0 : stored.count
    let decided: [AnyObject] = placed + unlinked
    show(
      Array(stored[..<end]).excluding(decided) + placed + Array(stored[end...]).excluding(decided))
    let agreed: [AnyObject] = linked.keeping(stored) + unlinked.excluding(stored)
    (self.base, isLoaded) = (stored, true)
    pin(agreed)
    endEditing()
    return agreed
  }

  /// The unsaved changes have been saved.
  func commit() {
    if isEdited { (stored, pins) = (nil, nil) }
    (readsAsNil, removalCount) = (false, 0)
    if array.hasRepeats { show(distinctMembers) }
  }

  func discardEdits() {
    guard let stored = exchange(&base, with: nil) else { return }
    (pins, readsAsNil) = (nil, false)
    show(stored)
  }

  /// Puts other models in the place of some, or drops them, here and in what is pending.
  func replaceModels(by replacement: (AnyObject) -> AnyObject?) {
    base = base?.compactMap(replacement).withoutRepeats
    if let pins { pins.models = MemberArray(pinned.compactMap(replacement).withoutRepeats) }
    show(members.compactMap(replacement).withoutRepeats)
    endEditing()
  }

  /// Whether any model that this refers to passes a test.
  func refers(to isWanted: (AnyObject) -> Bool) -> Bool {
    members.contains(where: isWanted) || stored?.middle.contains(where: isWanted) == true
      || pinned.contains(where: isWanted)
  }

  private func show(_ new: [AnyObject]) {
    guard !members.hasSameModels(as: new) else { return }
    if !new.isEmpty { (readsAsNil, lastTarget) = (false, nil) }
    array = MemberArray(new)
  }
}
