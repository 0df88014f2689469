/// A type that a relationship may have: a model, an array of models, or an optional of either.
public protocol _RelationshipValue {
  static var _shape: _RelationshipShape { get }

  /// Nil stands for a nil value.
  var _members: [AnyObject]? { get }

  /// Whether this is what a field without links reads as.
  var _isPlaceholder: Bool { get }

  /// Nil if the type cannot stand for these links: a model, when there is none.
  static func _make(from links: _RelationshipState?, taking: Bool) -> Self?

  /// The edit that turns `links` into this value, or nil if there is none to make.
  func _difference(from links: _RelationshipState) -> _Splice?

  /// Offers this value for later reads, once `links` has been brought in line with it.
  func _cache(in links: _RelationshipState)
}

/// A range of a relationship's members, and what replaces it.
public struct _Splice {
  let range: Range<Int>
  let members: [AnyObject]
}

extension _Splice {
  /// The smallest that turns one list into the other, or nil if they are the same.
  init?(from old: [AnyObject], to new: [some AnyObject]) {
    let (prefix, suffix): (Int, Int) = new.withUnsafeBytes(old.commonEnds)
    if prefix == new.count, prefix == old.count { return nil }
    self.init(
      range: prefix..<old.count - suffix, members: new[prefix..<new.count - suffix].map { $0 })
  }
}

extension PersistentModel {
  public static var _shape: _RelationshipShape { _RelationshipShape(destination: Self.self) }

  public var _members: [AnyObject]? { [self] }

  public var _isPlaceholder: Bool { false }

  public static func _make(from links: _RelationshipState?, taking: Bool) -> Self? {
    (links?.members.first ?? links?.lastTarget).map { unsafeDowncast($0, to: Self.self) }
  }

  public func _difference(from links: _RelationshipState) -> _Splice? {
    links.members.first === self ? nil : _Splice(range: links.members.indices, members: [self])
  }

  public func _cache(in links: _RelationshipState) {}
}

extension Array: _RelationshipValue where Element: PersistentModel {
  public static var _shape: _RelationshipShape {
    _RelationshipShape(destination: Element.self, isToMany: true)
  }

  public var _members: [AnyObject]? { map { $0 } }

  public var _isPlaceholder: Bool { isEmpty }

  public static func _make(from links: _RelationshipState?, taking: Bool) -> Self? {
    links?.typedMembers(taking: taking) ?? []
  }

  public func _difference(from links: _RelationshipState) -> _Splice? {
    _Splice(from: links.members, to: self)
  }

  public func _cache(in links: _RelationshipState) { links.keep(self) }
}

extension Optional: _RelationshipValue where Wrapped: _RelationshipValue {
  public static var _shape: _RelationshipShape {
    var shape: _RelationshipShape = Wrapped._shape
    shape.isOptional = true
    return shape
  }

  public var _members: [AnyObject]? { self?._members }

  public var _isPlaceholder: Bool { self == nil }

  public static func _make(from links: _RelationshipState?, taking: Bool) -> Self? {
    guard let links, !links.readsAsNil else { return .some(nil) }
    return .some(Wrapped._make(from: links, taking: taking))
  }

  public func _difference(from links: _RelationshipState) -> _Splice? {
    if let value = self { return value._difference(from: links) }
    return links.members.isEmpty ? nil : _Splice(range: links.members.indices, members: [])
  }

  public func _cache(in links: _RelationshipState) {
    links.setReadsAsNil(self == nil)
    self?._cache(in: links)
  }
}
