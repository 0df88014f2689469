import QuireViews

/// Some of a rectangle's corners.
public struct UIRectCorner: OptionSet, Sendable {
  public static let topLeft: Self = Self(rawValue: 1)
  public static let topRight: Self = Self(rawValue: 2)
  public static let bottomLeft: Self = Self(rawValue: 4)
  public static let bottomRight: Self = Self(rawValue: 8)
  public static let allCorners: Self = [.topLeft, .topRight, .bottomLeft, .bottomRight]

  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }
}

/// An outline, for `Path(_:)`.
public struct CGPath: Sendable {
  fileprivate let path: Path
}

/// A rectangle with rounded corners, which a `Shape` can take its path from.
public final class UIBezierPath: Sendable {
  public let cgPath: CGPath

  public init(
    roundedRect rect: CGRect, byRoundingCorners corners: UIRectCorner, cornerRadii: CGSize
  ) {
    let order: [UIRectCorner] = [.bottomRight, .bottomLeft, .topLeft, .topRight]
    cgPath = CGPath(
      path: Path(rect, radii: order.map { corners.contains($0) ? cornerRadii.width : 0 }))
  }

  public convenience init(roundedRect rect: CGRect, cornerRadius: CGFloat) {
    self.init(
      roundedRect: rect, byRoundingCorners: .allCorners,
      cornerRadii: CGSize(width: cornerRadius, height: cornerRadius))
  }
}

extension Path {
  public init(_ path: CGPath) { self = path.path }
}
