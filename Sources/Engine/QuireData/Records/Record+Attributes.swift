import QuireStore

extension Record {
  @inline(__always)
  func field(_ attribute: AttributeProperty) -> UnsafeMutableRawPointer {
    address(at: attribute.offset)
  }

  var originals: [_ModelState.Original] {
    get { if case .originals(let originals) = state.extra { originals } else { [] } }
    nonmutating set { state.extra = newValue.isEmpty ? .none : .originals(newValue) }
  }

  /// The attribute's stored form. Nil if it is unassigned or not loaded.
  @inline(__always)
  func value(of attribute: AttributeProperty) throws -> StoreValue? {
    if let scalar = attribute.scalar { return scalar.read(field(attribute)) }
    do {
      let codec: ValueCodec = attribute.codec
      return try
        (attribute.isConstant
        ? codec.encodeValue(field(attribute)) : codec.encodeField(field(attribute)))
    } catch {
      throw StoreError(
        .unsupportedValue, "The value of \(attribute) cannot be encoded (\(error)).",
        remedy: "Assign a value that can, then save again.")
    }
  }

  /// The attribute's stored form, loading it first if need be.
  func requireValue(of attribute: AttributeProperty) throws -> StoreValue {
    if let value = try value(of: attribute) { return value }
    if attribute.isLazy, status == .stored { try state.graph?.load(attribute, of: self) }
    if attribute.isLazy, key > 0, try value(of: attribute) == nil {
      try attribute.decode(.null, into: field(attribute))
    }
    guard let value = try value(of: attribute) else {
      throw SwiftDataError.modelValidationFailure.saying(
        "\(attribute) has no value. Assign one in the model's initialiser.")
    }
    return value
  }

  func loadIfLazy(_ attribute: AttributeProperty) {
    guard attribute.isLazy, status == .stored, let graph = state.graph else { return }
    graph.reportingFailure("Could not load \(attribute)") { _ = try requireValue(of: attribute) }
  }

  /// What a setter does, given the address of the new value.
  func assign(_ value: UnsafeRawPointer, to attribute: AttributeProperty) {
    let new: StoreValue? =
      attribute.scalar?.read(value, isField: false) ?? (try? attribute.codec.encodeValue(value))
    change(attribute, to: new) {
      if let new, attribute.scalar?.write(new, to: field(attribute)) == true { return }
      attribute.codec.assignToField(value, field(attribute))
    }
  }

  func assign(_ value: StoreValue, to attribute: AttributeProperty) throws {
    try change(attribute, to: value) { try put(value, in: attribute) }
  }

  /// Only an upsert, or taking one back, changes a constant.
  private func put(_ value: StoreValue, in attribute: AttributeProperty) throws {
    guard attribute.isConstant else { return try attribute.decode(value, into: field(attribute)) }
    let former: Any = try attribute.codec.decodeIntoValue(value, field(attribute))
    state.graph?.formerConstants.append(former)
  }

  /// Has the next save write an attribute even though its value here has not changed.
  func markEdited(_ attribute: AttributeProperty) {
    guard status == .stored else { return }
    noteOriginal(of: attribute, old: try? value(of: attribute), new: nil)
    liveGraph?.didChange(self, attribute)
  }

  /// Takes a value from the store, which is no edit. Nil unloads a lazy attribute.
  func restore(_ value: StoreValue?, to attribute: AttributeProperty) throws {
    if let value, let current = try? self.value(of: attribute), value.isIdentical(to: current) {
      return
    }
    try withMutation(attribute.slot) {
      guard let value else { return attribute.codec.clearField(field(attribute)) }
      try put(value, in: attribute)
    }
    liveGraph?.listeners.note(self, changed: attribute)
  }

  /// - Parameters:
  ///   - attribute: The attribute to change.
  ///   - new: Its new stored form. Nil if that cannot be encoded, which the save will report.
  ///   - write: Writes the field.
  @inline(__always)
  private func change(
    _ attribute: AttributeProperty, to new: StoreValue?, _ write: () throws -> Void
  )
    rethrows
  {
    let graph: ObjectGraph? = liveGraph
    graph?.scheduler.willUse()
    if attribute.isLazy, graph?.journal.isRecording == true { loadIfLazy(attribute) }
    let old: StoreValue? = try? value(of: attribute)
    let isReference: Bool = attribute.codec.isReference
    if let old, let new, old.isIdentical(to: new), !isReference { return }
    try withMutation(attribute.slot, write)
    guard let graph else { return }
    if !attribute.isEphemeral {
      if status == .stored { noteOriginal(of: attribute, old: old, new: isReference ? nil : new) }
      if let old, graph.journal.isRecording {
        graph.journal.record(.attribute(self, attribute, old))
      }
      graph.extent(of: type).pendingIndex.note(self, attribute, isNow: new)
    }
    graph.didChange(self, attribute, needsSaving: !attribute.isEphemeral)
  }

  private func noteOriginal(of attribute: AttributeProperty, old: StoreValue?, new: StoreValue?) {
    var originals: [_ModelState.Original] = originals
    if originals.isEmpty {
      self.originals = [_ModelState.Original(attribute: attribute, value: old)]
      return
    }
    if let index = originals.firstIndex(where: { $0.attribute === attribute }) {
      guard let new, originals[index].newer == nil,
        originals[index].value?.isIdentical(to: new) == true
      else { return }
      originals.remove(at: index)
    } else {
      // In the order of the properties, so that like edits share one statement.
      let index: Int =
        originals.firstIndex { $0.attribute.index > attribute.index } ?? originals.count
      originals.insert(_ModelState.Original(attribute: attribute, value: old), at: index)
    }
    self.originals = originals
  }
}
