/// A view's size, and where its alignments lie.
public struct ViewDimensions: Equatable {
  public let width: CGFloat
  public let height: CGFloat

  package init(_ size: CGSize) { (width, height) = (size.width, size.height) }

  public subscript(guide: HorizontalAlignment) -> CGFloat { width * guide.placement.fraction }

  public subscript(guide: VerticalAlignment) -> CGFloat { height * guide.placement.fraction }
}

extension Placement {
  package var fraction: CGFloat { self == .start ? 0 : self == .center ? 0.5 : 1 }
}

extension HorizontalAlignment {
  /// Has no effect on Linux, where the line under a row spans the row.
  public static let listRowSeparatorLeading: Self = Self(placement: .start, isOfSeparator: true)
  /// Has no effect on Linux, where the line under a row spans the row.
  public static let listRowSeparatorTrailing: Self = Self(placement: .end, isOfSeparator: true)
}

extension View {
  /// Shifts the view in a stack that is aligned by `guide`, so that the computed place lines up. The stack does not grow.
  @ViewBuilder public func alignmentGuide(
    _ guide: HorizontalAlignment, computeValue: @escaping (ViewDimensions) -> CGFloat
  ) -> some View {
    if guide.isOfSeparator {
      self
    } else {
      wrapped(in: .guide(.horizontal, guide.placement, computeValue))
    }
  }

  /// Shifts the view in a stack that is aligned by `guide`, so that the computed place lines up. The stack does not grow.
  public func alignmentGuide(
    _ guide: VerticalAlignment, computeValue: @escaping (ViewDimensions) -> CGFloat
  ) -> some View {
    wrapped(in: .guide(.vertical, guide.placement, computeValue))
  }
}
