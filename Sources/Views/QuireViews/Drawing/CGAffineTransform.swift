/// A mapping of points that keeps lines straight.
public struct CGAffineTransform: Hashable, Sendable {
  public static let identity: Self = Self(a: 1, b: 0, c: 0, d: 1, tx: 0, ty: 0)

  public var a: CGFloat
  public var b: CGFloat
  public var c: CGFloat
  public var d: CGFloat
  public var tx: CGFloat
  public var ty: CGFloat

  public init(a: CGFloat, b: CGFloat, c: CGFloat, d: CGFloat, tx: CGFloat, ty: CGFloat) {
    (self.a, self.b, self.c, self.d, self.tx, self.ty) = (a, b, c, d, tx, ty)
  }

  public init(translationX x: CGFloat, y: CGFloat) {
    self.init(a: 1, b: 0, c: 0, d: 1, tx: x, ty: y)
  }

  public init(scaleX x: CGFloat, y: CGFloat) { self.init(a: x, b: 0, c: 0, d: y, tx: 0, ty: 0) }

  public init(rotationAngle angle: CGFloat) {
    self.init(a: cos(angle), b: sin(angle), c: -sin(angle), d: cos(angle), tx: 0, ty: 0)
  }

  /// This mapping, then the other.
  public func concatenating(_ next: Self) -> Self {
    let origin: CGPoint = CGPoint(x: tx, y: ty).applying(next)
    let (first, second): (CGPoint, CGPoint) = (
      CGPoint(x: a + tx, y: b + ty).applying(next), CGPoint(x: c + tx, y: d + ty).applying(next)
    )
    return Self(
      a: first.x - origin.x, b: first.y - origin.y, c: second.x - origin.x, d: second.y - origin.y,
      tx: origin.x, ty: origin.y)
  }

  public func translatedBy(x: CGFloat, y: CGFloat) -> Self {
    Self(translationX: x, y: y).concatenating(self)
  }

  public func scaledBy(x: CGFloat, y: CGFloat) -> Self { Self(scaleX: x, y: y).concatenating(self) }

  public func rotated(by angle: CGFloat) -> Self { Self(rotationAngle: angle).concatenating(self) }
}

extension CGPoint {
  public func applying(_ map: CGAffineTransform) -> CGPoint {
    CGPoint(x: map.a * x + map.c * y + map.tx, y: map.b * x + map.d * y + map.ty)
  }
}

/// A distance in a direction.
public struct CGVector: Hashable, Sendable {
  public static let zero: Self = Self(dx: 0, dy: 0)

  public var dx: CGFloat
  public var dy: CGFloat

  public init(dx: CGFloat, dy: CGFloat) { (self.dx, self.dy) = (dx, dy) }
}
