/// A stored property of a view that is brought up to date before the view's `body` is read.
public protocol DynamicProperty {
  /// Runs before `body`, after the dynamic properties inside this one have been updated.
  mutating func update()
}

extension DynamicProperty {
  public mutating func update() {}
}

/// A dynamic property that keeps something in its view's node, or reads something from it.
protocol NodeProperty: DynamicProperty {
  /// - Parameter slot: A number that no other property of the view has.
  @MainActor mutating func connect(to node: Node, slot: Int)
}

extension Node {
  /// A copy of a view, modifier, scene or app whose dynamic properties are ready for use.
  func prepared<Value>(_ value: Value) -> Value {
    let steps: [PreparationStep] = PreparationStep.all(for: Value.self)
    if steps.isEmpty { return value }
    var copy: Value = value
    withUnsafeMutablePointer(to: &copy) { base in
      for step in steps { step.run(UnsafeMutableRawPointer(base) + step.offset, self, step.offset) }
    }
    return copy
  }
}

/// What to do to the dynamic property at one offset in a struct.
@MainActor
private struct PreparationStep {
  private static let cache: Cache<ObjectIdentifier, [PreparationStep]> = Cache()

  var offset: Int
  let run: (UnsafeMutableRawPointer, Node, _ slot: Int) -> Void

  static func all(for type: any Any.Type) -> [PreparationStep] {
    cache.value(for: ObjectIdentifier(type)) {
      StoredField.all(of: type).flatMap { field in
        steps(forProperty: field.type).map {
          PreparationStep(offset: field.offset + $0.offset, run: $0.run)
        }
      }
    }
  }

  private static func steps(forProperty type: any Any.Type) -> [PreparationStep] {
    if let type = type as? any NodeProperty.Type { return [connecting(type)] }
    guard let type = type as? any DynamicProperty.Type else { return [] }
    return all(for: type) + [updating(type)]
  }

  private static func connecting<Property: NodeProperty>(_: Property.Type) -> PreparationStep {
    PreparationStep(offset: 0) { address, node, slot in
      address.assumingMemoryBound(to: Property.self).pointee.connect(to: node, slot: slot)
    }
  }

  private static func updating<Property: DynamicProperty>(_: Property.Type) -> PreparationStep {
    PreparationStep(offset: 0) { address, _, _ in
      address.assumingMemoryBound(to: Property.self).pointee.update()
    }
  }
}
