import QuireStore

/// The values that a deleted model had in its attributes that are marked `.preserveValueOnDeletion`.
///
/// As a sequence it has those that are not nil, in the order of their declaration.
public struct HistoryTombstone<Model: PersistentModel>: Sequence, @unchecked Sendable {
  /// Goes through the preserved values.
  public struct Iterator: IteratorProtocol {
    fileprivate var values: IndexingIterator<[Any]>

    public mutating func next() -> Any? { values.next() }
  }

  typealias Preserved = (attribute: AttributeProperty, stored: StoreValue)

  private let values: [Preserved]

  init(_ values: [Preserved]) { self.values = values }

  /// An attribute's last stored value. Nil if it was nil, was not preserved, or no longer decodes.
  public subscript(keyPath: PartialKeyPath<Model>) -> (any Sendable)? {
    let property: Property? =
      Model._modelType.propertiesByKeyPath[keyPath] ?? attribute(readBy: keyPath)
    return values.first { $0.attribute === property }.flatMap(Self.decode)
      .map { unsafeBitCast($0, to: (any Sendable).self) }
  }

  public func makeIterator() -> Iterator {
    Iterator(values: values.compactMap(Self.decode).makeIterator())
  }

  private static func decode(_ value: Preserved) -> Any? {
    value.stored.isNull ? nil : (try? value.attribute.decodeAny(value.stored)).flatMap(unwrap)
  }

  /// A key path from generic code equals none of the class's own, so this tries it on an instance that
  /// has the preserved values. Reading a constant leaves no trace but its value.
  private func attribute(readBy keyPath: PartialKeyPath<Model>) -> AttributeProperty? {
    let candidates: [Preserved] = values.filter {
      $0.attribute.declaration.valueType == type(of: keyPath).valueType
    }
    guard !candidates.isEmpty,
      let sample = try? Record(
        sampleOf: Model._modelType, values: Dictionary(uniqueKeysWithValues: values))
    else { return nil }
    let result: Any = unsafeDowncast(sample.object, to: Model.self)[keyPath: keyPath]
    func isValue(of attribute: AttributeProperty) -> Bool {
      (try? attribute.codec.encodeAny(result) == sample[attribute].shownValue()) == true
    }
    return candidates.map(\.attribute).first { attribute in
      guard attribute.isConstant else { return sample.wasRead(attribute) && isValue(of: attribute) }
      return !Model._modelType.properties.contains(where: sample.wasRead) && isValue(of: attribute)
    }
  }
}
