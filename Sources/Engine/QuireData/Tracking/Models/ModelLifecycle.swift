/// Where a model stands with its context. Each change is a method, which asserts the state that it
/// leaves. docs/architecture.md has the diagram.
struct ModelLifecycle {
  enum Status: UInt8 {
    /// In no context.
    case unmanaged
    /// In a context, without a row yet.
    case inserted
    case stored
    case rowDeleted
    /// Another instance has its row, and this one forwards to that.
    case merged
  }

  /// Whether the next save deletes the model, and why.
  enum DeletionMark: UInt8 {
    case none
    case explicit
    /// It holds only while a link with the rule `.cascade` leads here from a deleted model.
    case cascaded
  }

  private enum Owner {
    case none
    case tracker(ChangeTracker)
    case forwarding(Forwarding)
  }

  private var owner: Owner = .none
  private(set) var key: RowKey = .none
  /// Orders the unsaved changes: when it was inserted or, once stored, first edited or deleted. Before
  /// its first insertion it is when the model was made, for `UnmanagedEdits`.
  private(set) var ordinal: UInt32 = UnmanagedEdits.now
  private(set) var status: Status = .unmanaged
  private(set) var deletionMark: DeletionMark = .none
  /// Whether its registry's `pending` holds it.
  private(set) var isPending: Bool = false

  var isManaged: Bool { status == .inserted || status == .stored }

  var hasOwner: Bool {
    if case .none = owner { false } else { true }
  }

  /// The tracker that has the model, or had it until its row was deleted.
  var tracker: ChangeTracker? {
    if case .tracker(let tracker) = owner { tracker } else { nil }
  }

  var forwarding: Forwarding? {
    if case .forwarding(let forwarding) = owner { forwarding } else { nil }
  }

  @inline(__always)
  mutating func load(_ key: RowKey, into tracker: ChangeTracker) {
    assert(status == .unmanaged && key.stored != nil)
    (owner, self.key, status) = (.tracker(tracker), key, .stored)
  }

  /// Undo keeps the key of a deleted row, so that the row comes back with its identifier.
  mutating func insert(into tracker: ChangeTracker, ordinal: UInt32, keepingKey: Bool) {
    assert(status == .unmanaged || status == .rowDeleted)
    if key.stored != nil, !keepingKey { key = .none }
    (owner, self.ordinal, status) = (.tracker(tracker), ordinal, .inserted)
  }

  mutating func cancelInsertion() {
    assert(status == .inserted && !isPending)
    deletionMark = .none
    if key.stored == nil {
      (owner, status, ordinal) = (.none, .unmanaged, 0)
    } else {
      status = .rowDeleted
    }
  }

  mutating func commitInsertion(as key: RowKey) {
    assert(status == .inserted && key.stored != nil)
    (self.key, status) = (key, .stored)
  }

  @inline(__always)
  mutating func noteChange(ordinal: UInt32) {
    assert(status == .stored)
    self.ordinal = ordinal
  }

  mutating func mark(_ mark: DeletionMark) {
    assert(isManaged)
    deletionMark = mark
  }

  mutating func commitDeletion() {
    assert(isManaged)
    (status, deletionMark, isPending) = (.rowDeleted, .none, false)
  }

  /// Takes the place of another instance of the same row.
  mutating func succeed(_ other: ModelLifecycle) {
    assert(status == .unmanaged && other.isManaged && other.key.stored != nil)
    self = other
    isPending = false
  }

  mutating func merge(into forwarding: Forwarding) {
    assert(isManaged)
    (owner, status, deletionMark, isPending) = (.forwarding(forwarding), .merged, .none, false)
  }

  /// Leaves the context, and the row if there is one, to become a new model again.
  mutating func detach() {
    assert(isManaged)
    (owner, status, deletionMark, isPending) = (.none, .unmanaged, .none, false)
    if key.stored != nil { key = .none }
  }

  mutating func takeTemporaryKey() {
    assert(key == .none)
    key = .makeTemporary()
  }

  @inline(__always)
  mutating func setPending(_ isPending: Bool) {
    assert(isManaged || !isPending)
    self.isPending = isPending
  }
}

/// Leads every merged instance of one row to the instance that has it now. They share this, so that
/// an old instance keeps none of its successors alive but the latest.
final class Forwarding {
  var target: AnyObject

  init(to target: AnyObject) {
    self.target = target
  }
}
