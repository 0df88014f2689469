/// The type of a property that results can be sectioned by: `String` or `String?`.
public protocol _SectionKeyValue {
  var _title: String { get }
}

extension String: _SectionKeyValue {
  public var _title: String { self }
}

extension String?: _SectionKeyValue {
  public var _title: String { self ?? "" }
}

/// The property whose value names each model's section.
package struct SectionKey<Model: PersistentModel>: Equatable {
  let keyPath: PartialKeyPath<Model>
  let title: (Model) -> String

  package init(_ keyPath: KeyPath<Model, some _SectionKeyValue>) {
    self.keyPath = keyPath
    let type: _ModelType = Model._modelType
    // The getter would make the view that runs the query an observer of every model.
    if let attribute = type.propertiesByKeyPath[keyPath] as? AttributeProperty,
      attribute.codec.isScalar, !attribute.isLazy
    {
      title = { (try? Record($0, type)[attribute].shownValue())?.text ?? "" }
    } else {
      title = { $0[keyPath: keyPath]._title }
    }
  }

  /// The descriptor with this key as its first sort, which keeps each section's models together.
  package func sorting(_ descriptor: FetchDescriptor<Model>) -> FetchDescriptor<Model> {
    guard descriptor.sortBy.first?.keyPath != keyPath else { return descriptor }
    var sorted: FetchDescriptor<Model> = descriptor
    let sorts: [SortDescriptor<Model>?] = [
      (keyPath as? KeyPath<Model, String>).map { SortDescriptor($0.sendable) },
      (keyPath as? KeyPath<Model, String?>).map { SortDescriptor($0.sendable) },
    ]
    sorted.sortBy.insert(contentsOf: sorts.compactMap(\.self), at: 0)
    return sorted
  }

  package static func == (lhs: Self, rhs: Self) -> Bool { lhs.keyPath == rhs.keyPath }
}
