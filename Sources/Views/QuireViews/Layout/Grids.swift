/// How a grid places its children.
package struct GridLayout {
  package enum Columns: Equatable {
    /// Each child is a row of cells, or one cell as wide as the grid.
    case rows
    case fixed([GridItem.Size])
    case adaptive(minimum: CGFloat)
  }

  package let columns: Columns
  package let alignment: Alignment
  package let spacing: CGSize
  /// The direction in which the grid grows. If it is horizontal, its columns are rows.
  package var axis: Axis = .vertical
}

extension GridLayout {
  fileprivate init(_ items: [GridItem], axis: Axis, alignment: Alignment, spacing: CGFloat?) {
    var columns: Columns = .fixed(items.map(\.size))
    if case .adaptive(let minimum, _) = items.first?.size { columns = .adaptive(minimum: minimum) }
    let (across, along): (CGFloat, CGFloat) = (items.first?.spacing ?? 8, spacing ?? 8)
    self.init(
      columns: columns, alignment: items.first?.alignment ?? alignment,
      spacing: axis == .vertical
        ? CGSize(width: across, height: along) : CGSize(width: along, height: across),
      axis: axis)
  }
}

/// A column of a ``LazyVGrid``, or a row of a ``LazyHGrid``.
public struct GridItem: Sendable {
  /// How wide a column is.
  public enum Size: Equatable, Sendable {
    case fixed(CGFloat)
    case flexible(minimum: CGFloat = 10, maximum: CGFloat = .infinity)
    case adaptive(minimum: CGFloat, maximum: CGFloat = .infinity)
  }

  public var size: Size
  public var spacing: CGFloat?
  public var alignment: Alignment?

  public init(_ size: Size = .flexible(), spacing: CGFloat? = nil, alignment: Alignment? = nil) {
    self.size = size
    self.spacing = spacing
    self.alignment = alignment
  }
}

/// Views in columns. On Linux it is not lazy.
public struct LazyVGrid<Content: View>: View {
  private let layout: GridLayout
  private let content: Content

  public init(
    columns: [GridItem], alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil,
    @ViewBuilder content: () -> Content
  ) {
    layout = GridLayout(
      columns, axis: .vertical, alignment: Alignment(horizontal: alignment, vertical: .center),
      spacing: spacing)
    self.content = content()
  }

  public var body: some View { ElementView(.grid(layout)) { content } }
}

/// Views in rows. On Linux it is not lazy.
public struct LazyHGrid<Content: View>: View {
  private let layout: GridLayout
  private let content: Content

  public init(
    rows: [GridItem], alignment: VerticalAlignment = .center, spacing: CGFloat? = nil,
    @ViewBuilder content: () -> Content
  ) {
    layout = GridLayout(
      rows, axis: .horizontal, alignment: Alignment(horizontal: .center, vertical: alignment),
      spacing: spacing)
    self.content = content()
  }

  public var body: some View { ElementView(.grid(layout)) { content } }
}

/// Rows of views whose columns line up.
public struct Grid<Content: View>: View {
  private let layout: GridLayout
  private let content: Content

  public init(
    alignment: Alignment = .center, horizontalSpacing: CGFloat? = nil,
    verticalSpacing: CGFloat? = nil, @ViewBuilder content: () -> Content
  ) {
    layout = GridLayout(
      columns: .rows, alignment: alignment,
      spacing: CGSize(width: horizontalSpacing ?? 8, height: verticalSpacing ?? 8))
    self.content = content()
  }

  public var body: some View { ElementView(.grid(layout)) { content } }
}

/// One row of a ``Grid``.
public struct GridRow<Content: View>: View {
  private var alignment: VerticalAlignment?
  private let content: Content

  public init(@ViewBuilder content: () -> Content) { self.content = content() }

  public init(alignment: VerticalAlignment?, @ViewBuilder content: () -> Content) {
    (self.alignment, self.content) = (alignment, content())
  }

  public var body: some View {
    content.styled(\.rowAlignment, alignment).grouped.decorated(.gridRow)
  }
}

extension View {
  /// Makes a cell of a ``Grid`` span columns.
  public func gridCellColumns(_ count: Int) -> some View { decorated(.columnSpan(count)) }

  /// Keeps a flexible cell of a ``Grid`` from asking for more room than the others need.
  public func gridCellUnsizedAxes(_ axes: Axis.Set) -> some View { wrapped(in: .unsized(axes)) }

  /// Lines up all the cells in this one's column of a ``Grid``.
  public func gridColumnAlignment(_ guide: HorizontalAlignment) -> some View {
    decorated(.columnAlignment(guide))
  }
}
