import QuireStore

/// What a stored model's unsaved edits started from, and what the program has read of it that is
/// no longer so.
struct Baseline {
  /// What an edited attribute was.
  struct Original {
    let attribute: AttributeProperty
    /// When the edit began. Nil if it had not been loaded.
    let value: StoreValue?
    /// Whether another context has saved the attribute since, or for a lazy one may have.
    fileprivate(set) var isSuperseded: Bool = false
    fileprivate var newer: StoreValue?

    /// What the store has. Nil if it has to be loaded.
    var stored: StoreValue? { isSuperseded ? newer : value }
  }

  /// One word, and no allocation for a model that has neither.
  private enum Storage {
    case empty
    case edited([Original])
    indirect case outdated([Original], reads: [Property: StoreValue])
  }

  private var storage: Storage = .empty

  /// In the order of the properties, so that like edits share one statement.
  private(set) var originals: [Original] {
    get {
      switch storage {
      case .empty: []
      case .edited(let originals), .outdated(let originals, _): originals
      }
    }
    set {
      if case .outdated(_, let reads) = storage {
        storage = .outdated(newValue, reads: reads)
      } else {
        storage = newValue.isEmpty ? .empty : .edited(newValue)
      }
    }
  }

  /// The value that the program last read, for each property that has changed elsewhere since. A
  /// relationship's value is the list of its members' keys.
  private(set) var outdatedReads: [Property: StoreValue] {
    get { if case .outdated(_, let reads) = storage { reads } else { [:] } }
    set {
      let originals: [Original] = originals
      storage = newValue.isEmpty ? .empty : .outdated([], reads: newValue)
      self.originals = originals
    }
  }

  @inline(__always)
  var hasOutdatedReads: Bool {
    if case .outdated = storage { true } else { false }
  }

  func original(of attribute: AttributeProperty) -> Original? {
    originals.first { $0.attribute === attribute }
  }

  /// An attribute that returns to what the store has is no longer edited.
  ///
  /// - Parameters:
  ///   - attribute: The attribute that was assigned.
  ///   - old: Its stored form until now.
  ///   - new: Its new stored form. Nil has it saved whatever it is.
  mutating func noteEdit(
    of attribute: AttributeProperty, from old: StoreValue?, to new: StoreValue?
  ) {
    if case .empty = storage {
      storage = .edited([Original(attribute: attribute, value: old)])
    } else if let original = original(of: attribute) {
      guard let new, !original.isSuperseded, original.value?.isIdentical(to: new) == true else {
        return
      }
      dropEdit(of: attribute)
    } else {
      let index: Int = originals.count { $0.attribute.index < attribute.index }
      originals.insert(Original(attribute: attribute, value: old), at: index)
    }
  }

  mutating func dropEdit(of attribute: AttributeProperty) {
    originals.removeAll { $0.attribute === attribute }
  }

  /// Notes what the store now has for an edited attribute. Nil stands for a lazy one's value.
  mutating func noteStoredValue(_ value: StoreValue?, of attribute: AttributeProperty) {
    guard let index = originals.firstIndex(where: { $0.attribute === attribute }) else { return }
    if let value, originals[index].stored?.isIdentical(to: value) == true { return }
    originals[index].isSuperseded = true
    originals[index].newer = value
  }

  /// The first value stays, since the program has seen none of the later ones.
  mutating func noteOutdatedRead(of property: Property, value: StoreValue) {
    if outdatedReads[property] == nil { outdatedReads[property] = value }
  }

  mutating func forgetOutdatedRead(of property: Property) {
    if hasOutdatedReads { outdatedReads[property] = nil }
  }

  /// The edited attributes have been saved or restored.
  @inline(__always)
  mutating func endEditing() {
    guard hasOutdatedReads else {
      storage = .empty
      return
    }
    for original in exchange(&originals, with: []) { forgetOutdatedRead(of: original.attribute) }
  }
}
