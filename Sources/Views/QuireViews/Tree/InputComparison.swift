/// A value that knows best whether a view that holds it must be evaluated again.
package protocol ComparableInput {
  func isSameInput(as other: Self) -> Bool
}

/// Whether nothing could tell the two values apart. When in doubt the answer is no, which costs
/// only an evaluation.
///
/// Objects are compared by instance and structs field by field, since a type's own `==` may look
/// at no more than an identifier.
package func isSameInput<Value>(_ first: Value, _ second: Value) -> Bool {
  InputComparison.of(Value.self).matches(first, second)
}

private struct InputComparison {
  typealias Test = (UnsafeRawPointer, UnsafeRawPointer) -> Bool

  private static let cache: Cache<ObjectIdentifier, InputComparison> = Cache()

  let size: Int
  /// The test for values whose bytes differ. Weak references have none, and must not be loaded.
  let test: Test?

  static func of(_ type: any Any.Type) -> InputComparison {
    func make<Value>(_: Value.Type) -> InputComparison {
      InputComparison(size: MemoryLayout<Value>.size, test: test(for: Value.self))
    }
    return cache.value(for: ObjectIdentifier(type)) { _openExistential(type, do: make) }
  }

  func matches<Value>(_ first: Value, _ second: Value) -> Bool {
    withUnsafePointer(to: first) { first in
      withUnsafePointer(to: second) { matches(at: first, $0) }
    }
  }

  /// Compares two arrays where they lie, since a long list of models may be a view's input.
  func matches(_ first: UnsafeRawBufferPointer, _ second: UnsafeRawBufferPointer, stride step: Int)
    -> Bool
  {
    guard first.count == second.count else { return false }
    guard let own = first.baseAddress, let other = second.baseAddress, own != other else {
      return true
    }
    if test == nil, size == step { return memcmp(own, other, first.count) == 0 }
    return stride(from: 0, to: first.count, by: step).allSatisfy {
      matches(at: own + $0, other + $0)
    }
  }

  private func matches(at first: UnsafeRawPointer, _ second: UnsafeRawPointer) -> Bool {
    memcmp(first, second, size) == 0 || test?(first, second) == true
  }

  private static func test(for type: any Any.Type) -> Test? {
    if type is AnyClass { return nil }
    if let optional = type as? any OptionalValue.Type, of(optional.wrappedType).test == nil {
      return nil
    }
    if let comparable = type as? any ComparableInput.Type { return ownTest(for: comparable) }

    let fields: [(offset: Int, comparison: InputComparison)] = StoredField.all(of: type).map {
      ($0.offset, of($0.type))
    }
    if let equatable = type as? any Equatable.Type,
      fields.isEmpty || type is any Collection.Type || type is any View.Type
    {
      return equalityTest(for: equatable)
    }
    if fields.isEmpty { return nil }
    return { first, second in
      fields.allSatisfy { $0.comparison.matches(at: first + $0.offset, second + $0.offset) }
    }
  }

  private static func ownTest<Value: ComparableInput>(for _: Value.Type) -> Test {
    { $0.load(as: Value.self).isSameInput(as: $1.load(as: Value.self)) }
  }

  private static func equalityTest<Value: Equatable>(for _: Value.Type) -> Test {
    { $0.load(as: Value.self) == $1.load(as: Value.self) }
  }
}

/// `Optional`, whatever it wraps.
protocol OptionalValue: ExpressibleByNilLiteral {
  static var wrappedType: any Any.Type { get }
  var unwrapped: Any? { get }
}

extension Optional: OptionalValue, ComparableInput {
  static var wrappedType: any Any.Type { Wrapped.self }

  var unwrapped: Any? { map { $0 } }

  package func isSameInput(as other: Self) -> Bool {
    guard let first: Wrapped = self, let second: Wrapped = other else {
      return self == nil && other == nil
    }
    return QuireViews.isSameInput(first, second)
  }
}

extension Array: ComparableInput {
  package func isSameInput(as other: Self) -> Bool {
    withUnsafeBytes { own in
      other.withUnsafeBytes {
        InputComparison.of(Element.self).matches(own, $0, stride: MemoryLayout<Element>.stride)
      }
    }
  }
}

extension AnyHashable: ComparableInput {
  package func isSameInput(as other: Self) -> Bool { self == other }
}
