import QuireStore

// The parts of an attribute's accessors that are not inlined into the model's module. The type is
// that of the class which declares the attribute, and counts the slot from that class's first.
extension _ModelType {
  @usableFromInline
  func access(_ model: AnyObject, _ slot: Int) {
    Record(model, viewedAs: self).access(firstSlot &+ slot)
  }

  /// The attribute's field, if no context or observer needs to hear of a write.
  @usableFromInline
  func unwatchedField(_ model: AnyObject, _ slot: Int) -> UnsafeMutableRawPointer? {
    let record: Record = Record(model, viewedAs: self)
    return record.isWatched || UnmanagedEdits.log(for: record) != nil
      ? nil : record.address(at: slotOffsets[firstSlot &+ slot])
  }

  @usableFromInline
  func write(_ value: UnsafeRawPointer, _ model: AnyObject, _ slot: Int) {
    let record: Record = Record(model, self).resolved
    let attribute: AttributeProperty = attribute(firstSlot + slot)
    if attribute.isLazy, let tracker = record.tracker,
      tracker.failedLoads.forget(attribute, of: record)
    {
      let error: StoreError = StoreError(
        .inputOutput, "\(attribute) was assigned just after it failed to load, and is unchanged.",
        remedy: "Make the change again.")
      return tracker.stores.report("Could not change \(attribute)", error)
    }
    record[attribute].assign(value)
  }

  /// Reads an attribute whose field is empty into `result`, which points to an optional.
  @usableFromInline
  func readAbsent(_ model: AnyObject, _ slot: Int, into result: UnsafeMutableRawPointer) {
    let record: Record = Record(model, self).resolved
    let attribute: AttributeProperty = attribute(firstSlot + slot)
    record.access(attribute.slot)
    record[attribute].loadIfLazy()
    if attribute.codec.copyField(record[attribute].address, result) {
      record.tracker?.failedLoads.forget(attribute, of: record)
      return
    }
    if record.status == .stored { record.tracker?.failedLoads.note(attribute, of: record) }
    guard attribute.isLazy, (try? attribute.decode(.null, into: result)) != nil else {
      preconditionFailure("\(attribute) was read before an initialiser gave it a value.")
    }
  }

  @usableFromInline
  static func isLoading(_ model: AnyClass?) -> Bool {
    model.map { loadingClass.value == Int(bitPattern: ObjectIdentifier($0)) } ?? false
  }
}
