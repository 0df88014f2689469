import Foundation

/// A companion without an order key. It has these members only to tell the programmer what to add.
public protocol _UnorderedCompanion {}

extension _UnorderedCompanion where Self: CollectionCompanion {
  @available(
    *, unavailable,
    message: "name the order key with '@Writable(mutableBy:)', or 'ordered(by:)' on a relationship"
  )
  public var move: (IndexSet, Int) -> Void { fatalError() }

  @available(
    *, unavailable,
    message: "name the order key with '@Writable(mutableBy:)', or 'ordered(by:)' on a relationship"
  )
  public func move(fromOffsets source: IndexSet, toOffset destination: Int) throws(Failure) {}

  @available(
    *, unavailable,
    message: "name the order key with '@Writable(mutableBy:)', or 'ordered(by:)' on a relationship"
  )
  public func insert(_ model: Element, at offset: Int) throws(Failure) {}
}
