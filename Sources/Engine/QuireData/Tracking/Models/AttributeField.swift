import QuireStore

/// One attribute of one model.
struct AttributeField {
  let record: Record
  let attribute: AttributeProperty

  @inline(__always)
  var address: UnsafeMutableRawPointer { record.address(at: attribute.offset) }

  /// The stored form. Nil if the attribute is unassigned or not loaded.
  @inline(__always)
  func value() throws -> StoreValue? {
    if attribute.mayBeUnreadable, let stored = unreadableValue { return stored }
    return try shownValue()
  }

  /// The stored form of what the program reads.
  @inline(__always)
  func shownValue() throws -> StoreValue? {
    if let scalar = attribute.scalar { return scalar.read(address) }
    do {
      let codec: ValueCodec = attribute.codec
      return try attribute.isConstant ? codec.encodeValue(address) : codec.encodeField(address)
    } catch {
      throw StoreError(
        .unsupportedValue, "The value of \(attribute) cannot be encoded (\(error)).",
        remedy: "Assign a value that can, then save again.")
    }
  }

  /// The stored form, loading it first if need be.
  func requireValue() throws -> StoreValue {
    if let value = try value() { return value }
    if attribute.isLazy, record.status == .stored { try record.tracker?.loader.load(self) }
    if attribute.isLazy, record.key.stored != nil, try value() == nil {
      try attribute.decode(.null, into: address)
    }
    guard let value = try value() else {
      throw SwiftDataError.modelValidationFailure.saying(
        "\(attribute) has no value. Assign one in the model's initialiser.")
    }
    return value
  }

  /// The stored form, if its type can read that back.
  @inline(__always)
  func valueToSave() throws -> StoreValue {
    let value: StoreValue = try requireValue()
    if attribute.codec.isScalar || (attribute.mayBeUnreadable && unreadableValue != nil) {
      return value
    }
    do {
      try attribute.codec.check(value)
    } catch {
      throw StoreError(
        .unsupportedValue,
        "The value of \(attribute) could not be read back once stored (\(error)).",
        remedy: "Make its type decode what it encodes, or assign another value, then save again.")
    }
    return value
  }

  func loadIfLazy() {
    guard attribute.isLazy, record.status == .stored, let tracker = record.tracker else { return }
    tracker.perform {
      tracker.reportingFailure("Could not load \(attribute)") { _ = try requireValue() }
    }
  }

  /// Call when a model whose row has been deleted comes back. A lazy value that was never read went with the row.
  func replaceIfLost(in tracker: ChangeTracker) {
    guard case .success(nil) = Result(catching: value) else { return }
    _ = try? requireValue()
    let error: StoreError = StoreError(
      .unsupportedValue,
      "A deleted model was inserted again, and \(attribute) went with its row unread.",
      remedy: "Read the property before the deletion is saved, or delete with an undo manager.")
    tracker.report("Could not bring back \(attribute)", error)
  }

  // MARK: Values that do not decode

  private var unreadableValue: StoreValue? { record.tracker?.unreadableValues[self] }

  /// Puts a stored value in a variable's field. One that does not decode leaves nil or the default
  /// there, or failing those what the field had.
  func show(_ stored: StoreValue) throws {
    do throws(UnreadableValue) {
      try attribute.decode(stored, into: address)
      forgetUnreadableValue()
    } catch {
      if attribute.hasFallback || (try? shownValue()) == nil {
        try attribute.assignDefault(to: address)
      }
      noteUnreadable(stored, error)
    }
  }

  func noteUnreadable(_ stored: StoreValue, _ failure: UnreadableValue) {
    guard let tracker = record.tracker else { return }
    tracker.unreadableValues[self] = stored
    guard tracker.unreadableValues.shouldReport(self) else { return }
    tracker.report("Could not read \(attribute)", failure.storeError(inRow: record.key.rawValue))
  }

  @inline(__always)
  private func forgetUnreadableValue() {
    if attribute.mayBeUnreadable { record.tracker?.unreadableValues[self] = nil }
  }

  // MARK: Edits

  /// What a setter does, given the address of the new value.
  func assign(_ source: UnsafeRawPointer) {
    let new: StoreValue? =
      attribute.scalar?.read(source, isField: false) ?? (try? attribute.codec.encodeValue(source))
    guard let tracker = record.liveTracker else {
      if differs(try? value(), from: new) {
        UnmanagedEdits.log(for: record)?.willEdit(self)
        record.withMutation(attribute.slot) { write(source, storedAs: new) }
      }
      return
    }
    tracker.operations.scheduler.willUse()
    tracker.staleView?.values.reveal(self)
    if attribute.isLazy, tracker.recordsEdits { loadIfLazy() }
    let old: StoreValue? = try? value()
    guard differs(old, from: new) else { return noteUnchanged(old, in: tracker) }
    let operationCount: Int = tracker.operations.completedCount
    record.withMutation(attribute.slot) {
      tracker.perform {
        // An observer that has used the context may have changed the model, or replaced it.
        let isUntouched: Bool = tracker.operations.completedCount == operationCount
        let field: AttributeField = isUntouched ? self : record.resolved[attribute]
        let former: StoreValue? = isUntouched ? old : try? field.value()
        field.write(source, storedAs: new)
        field.noteEdit(from: former, to: new)
      }
    }
  }

  /// Assigns a variable the value that it had, as undo does.
  func revert(to former: StoreValue) throws {
    record.tracker?.staleView?.values.reveal(self)
    loadIfLazy()
    let old: StoreValue? = try? value()
    guard differs(old, from: former) else { return }
    try show(former)
    record.notifyObservers(of: attribute.slot)
    noteEdit(from: old, to: former)
    // An edit that has been taken back must not overwrite what another context has saved meanwhile.
    if let original = record.state.baseline.original(of: attribute), original.isSuperseded,
      original.value?.isIdentical(to: former) == true
    {
      record.state.baseline.dropEdit(of: attribute)
      try restore(original.stored)
    }
  }

  /// Tracks a change that has been made. `new` is nil if it cannot be encoded, which the save
  /// will report.
  @inline(__always)
  func noteEdit(from old: StoreValue?, to new: StoreValue?) {
    guard let tracker = record.liveTracker else { return }
    if attribute.isEphemeral { return tracker.send(.model(record, attribute, needsSaving: false)) }
    if record.status == .stored {
      record.state.baseline.noteEdit(
        of: attribute, from: old, to: attribute.codec.isReference ? nil : new)
    }
    if tracker.recordsEdits, let old { tracker.send(.edit(.attribute(self, former: old))) }
    tracker.didEdit(record, attribute)
  }

  @inline(__always)
  private func differs(_ old: StoreValue?, from new: StoreValue?) -> Bool {
    guard let old, let new, !attribute.codec.isReference else { return true }
    return !old.isIdentical(to: new)
  }

  @inline(__always)
  private func write(_ source: UnsafeRawPointer, storedAs new: StoreValue?) {
    forgetUnreadableValue()
    if let new, attribute.scalar?.write(to: address, { _ in new }) == true { return }
    attribute.codec.assignToField(source, address)
  }

  /// Two contexts that each add one to the same count arrive at the same value. If this one worked
  /// from an outdated read, the save must still find the conflict.
  private func noteUnchanged(_ value: StoreValue?, in tracker: ChangeTracker) {
    guard tracker.checksConflicts, record.state.baseline.outdatedReads[attribute] != nil else {
      return
    }
    tracker.perform {
      record.state.baseline.noteEdit(of: attribute, from: value, to: nil)
      tracker.didEdit(record, attribute)
    }
  }

  // MARK: Following the store

  /// Takes in what another context has saved, unless the attribute is edited here. Nil stands for
  /// a lazy attribute's value, which has not been read.
  func refresh(from stored: StoreValue?) throws {
    if let original = record.state.baseline.original(of: attribute) {
      if stored.flatMap({ original.value?.isIdentical(to: $0) }) != true {
        record.noteOutdated(attribute, value: original.value)
      }
      return record.state.baseline.noteStoredValue(stored, of: attribute)
    }
    // A build that lacks a required attribute leaves it null, which is no new value.
    guard !attribute.isConstant, stored?.isNull != true || attribute.codec.isOptional else {
      return
    }
    let old: StoreValue? = try? value()
    if let old, stored?.isIdentical(to: old) == true { return }
    if let old, let stored, attribute.valueType == .json, attribute.isUnchanged(stored, since: old)
    {
      return
    }
    record.noteOutdated(attribute, value: old)
    try replace(with: stored)
  }

  /// Gives a variable a value that the store has, which is no edit. Nil unloads a lazy attribute.
  func restore(_ stored: StoreValue?) throws {
    if let old = try? value(), stored?.isIdentical(to: old) == true { return }
    try replace(with: stored)
  }

  private func replace(with stored: StoreValue?) throws {
    assert(!attribute.isConstant)
    record.tracker?.hidingView?.values.keep(self)
    if let stored {
      try show(stored)
    } else {
      forgetUnreadableValue()
      attribute.codec.clearField(address)
    }
    record.tracker?.didRestore(record, attribute)
  }
}
