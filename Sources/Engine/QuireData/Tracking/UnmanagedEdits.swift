import QuireStore
import Synchronization

/// What one run of an `atomically` block does to older models that are in no context. No tracker hears
/// of that, and the next run must not find it done already.
final class UnmanagedEdits {
  private static let current: ThreadLocal = ThreadLocal()
  /// Spares each setter a look at its thread while no block runs anywhere.
  private static let activeCount: Atomic<Int> = Atomic(0)
  private static let runCount: Atomic<UInt32> = Atomic(1)

  private var start: UInt32 = 0
  private var values: [(field: AttributeField, former: StoreValue)] = []
  private var members: [RelationshipField: [AnyObject]] = [:]

  /// What a new model notes, so that its initialiser's assignments are not taken for edits.
  @inline(__always)
  static var now: UInt32 { runCount.load(ordering: .relaxed) }

  @inline(__always)
  static var isAnyRecording: Bool { activeCount.load(ordering: .relaxed) > 0 }

  /// The log that must hear of an edit of this model, before it is made.
  @inline(__always)
  static func log(for record: Record) -> UnmanagedEdits? {
    guard isAnyRecording, record.status == .unmanaged,
      let address = UnsafeRawPointer(bitPattern: current.value)
    else { return nil }
    let log: UnmanagedEdits = Unmanaged.fromOpaque(address).takeUnretainedValue()
    let made: UInt32 = record.state.lifecycle.ordinal
    return made == 0 || Int32(bitPattern: made &- log.start) < 0 ? log : nil
  }

  func recording<Result>(_ block: () throws -> Result) rethrows -> Result {
    let outer: Int = Self.current.value
    start = Self.runCount.wrappingAdd(1, ordering: .relaxed).newValue
    Self.current.value = Int(bitPattern: ObjectIdentifier(self))
    Self.activeCount.add(1, ordering: .relaxed)
    defer {
      Self.activeCount.subtract(1, ordering: .relaxed)
      Self.current.value = outer
    }
    return try block()
  }

  func willEdit(_ field: AttributeField) {
    if let former = try? field.value() { values.append((field, former)) }
  }

  func willEdit(_ field: RelationshipField) {
    if members[field] == nil { members[field] = field.members }
  }

  /// Call once the run's insertions have been taken back.
  func revert() {
    for (field, former) in exchange(&values, with: []).reversed()
    where field.record.status == .unmanaged {
      try? field.revert(to: former)
    }
    for (field, former) in exchange(&members, with: [:]) where field.owner.status == .unmanaged {
      field.reset(to: former)
      field.owner.notifyObservers(of: field.relationship.slot)
    }
  }
}
