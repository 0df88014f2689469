/// A type that a relationship may have: a model, an array of models, or an optional of either.
public protocol _RelationshipValue {
  static var _shape: _RelationshipShape { get }

  /// Nil stands for a nil value.
  var _members: [AnyObject]? { get }

  /// Whether this is what a field without links reads as.
  var _isPlaceholder: Bool { get }

  /// Nil if the type cannot stand for these links: a model, when there is none.
  static func _make(from links: _Links?, taking: Bool) -> Self?

  /// The edit that turns `links` into this value, or nil if there is none to make.
  func _difference(from links: _Links) -> _LinkEdit?

  /// Offers this value for later reads, once `links` has been brought in line with it.
  func _cache(in links: _Links)
}

public struct _RelationshipShape {
  let destination: any PersistentModel.Type
  var isToMany: Bool = false
  var isOptional: Bool = false
}

public struct _LinkEdit {
  let range: Range<Int>
  let members: [AnyObject]
}

extension PersistentModel {
  public static var _shape: _RelationshipShape { _RelationshipShape(destination: Self.self) }

  public var _members: [AnyObject]? { [self] }

  public var _isPlaceholder: Bool { false }

  public static func _make(from links: _Links?, taking: Bool) -> Self? {
    (links?.members.first ?? links?.lastTarget).map { unsafeDowncast($0, to: Self.self) }
  }

  public func _difference(from links: _Links) -> _LinkEdit? {
    links.members.first === self ? nil : _LinkEdit(range: links.members.indices, members: [self])
  }

  public func _cache(in links: _Links) {}
}

extension Array: _RelationshipValue where Element: PersistentModel {
  public static var _shape: _RelationshipShape {
    _RelationshipShape(destination: Element.self, isToMany: true)
  }

  public var _members: [AnyObject]? { map { $0 } }

  public var _isPlaceholder: Bool { isEmpty }

  public static func _make(from links: _Links?, taking: Bool) -> Self? {
    links?.typedMembers(taking: taking) ?? []
  }

  public func _difference(from links: _Links) -> _LinkEdit? {
    let (prefix, suffix): (Int, Int) = withUnsafeBytes { links.commonEnds(with: $0) }
    if prefix == count, count == links.members.count { return nil }
    return _LinkEdit(
      range: prefix..<links.members.count - suffix,
      members: self[prefix..<count - suffix].map { $0 })
  }

  public func _cache(in links: _Links) { links.keep(self) }
}

extension Optional: _RelationshipValue where Wrapped: _RelationshipValue {
  public static var _shape: _RelationshipShape {
    var shape: _RelationshipShape = Wrapped._shape
    shape.isOptional = true
    return shape
  }

  public var _members: [AnyObject]? { self?._members }

  public var _isPlaceholder: Bool { self == nil }

  public static func _make(from links: _Links?, taking: Bool) -> Self? {
    guard let links, !links.isNil else { return .some(nil) }
    return .some(Wrapped._make(from: links, taking: taking))
  }

  public func _difference(from links: _Links) -> _LinkEdit? {
    if let value = self { return value._difference(from: links) }
    return links.members.isEmpty ? nil : _LinkEdit(range: links.members.indices, members: [])
  }

  public func _cache(in links: _Links) {
    links.isNil = self == nil
    self?._cache(in: links)
  }
}
