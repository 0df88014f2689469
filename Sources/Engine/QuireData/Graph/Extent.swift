import QuireStore

/// One context's models of one type.
final class Extent {
  let type: _ModelType
  /// Nil if the container does not know the type.
  let table: Table?
  @exclusivity(unchecked) var loaded: IdentityMap = IdentityMap()
  /// The models that have been touched since the last save, which this keeps alive. What the store
  /// says of them no longer counts in a fetch.
  @exclusivity(unchecked) private(set) var pending: [Record] = []
  /// The keys of those among them that have a row.
  @exclusivity(unchecked) private(set) var pendingKeys: [Int64] = []
  var pendingIndex: PendingIndex = PendingIndex()
  @exclusivity(unchecked) private var observers: ObservationGroup = ObservationGroup()

  init(_ type: _ModelType, table: Table?) {
    self.type = type
    self.table = table
  }

  /// Every model in memory that has or will have a row.
  var records: [Record] {
    loaded.objects.map { Record($0, type) }.filter { $0.status == .stored }
      + pending.filter { $0.status == .inserted }
  }

  func record(for key: Int64) -> Record? { loaded.object(for: key).map { Record($0, type) } }

  func requireTable() throws -> Table {
    guard let table else {
      throw SwiftDataError.unknownSchema.saying(
        "\(type.name) is not in the container's schema. Add it to the types that the container is made for."
      )
    }
    return table
  }

  @inline(__always)
  func seat(_ record: Record) {
    if observers.seatsTaken == ObservationGroup.seatCount { observers = ObservationGroup() }
    record.takeSeat(in: observers)
  }

  @inline(__always)
  func markPending(_ record: Record) {
    guard !record.state.isPending else { return }
    record.state.isPending = true
    pending.append(record)
    if record.status == .stored { pendingKeys.append(record.key) }
  }

  /// Drops from `pending` the models that are no longer marked.
  func prunePending() {
    pending.removeAll { !$0.state.isPending }
    pendingKeys = pending.filter { $0.status == .stored }.map(\.key)
    pendingIndex = PendingIndex()
  }

  /// Cheap for the latest, which is the one that undo takes back.
  func removePending(_ record: Record) {
    record.state.isPending = false
    guard pending.last == record, record.status == .inserted else { return prunePending() }
    pending.removeLast()
    pendingIndex = PendingIndex()
  }

  func takePending() -> [Record] {
    for record in pending { record.state.isPending = false }
    (pendingKeys, pendingIndex) = ([], PendingIndex())
    return exchange(&pending, with: [])
  }
}
