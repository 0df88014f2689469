/// What stays at the edge of a scroll view while its section passes.
public struct PinnedScrollableViews: OptionSet, Sendable {
  public static let sectionHeaders: Self = Self(rawValue: 1)

  public let rawValue: UInt32

  public init(rawValue: UInt32) { self.rawValue = rawValue }
}

/// Content whose sections have pinned headers.
public struct _Pinning<Content: View>: View {
  fileprivate let views: PinnedScrollableViews
  fileprivate let content: Content

  public var body: some View { content.styled(\.pinsHeaders, views.contains(.sectionHeaders)) }
}

extension VStack {
  public init<Inner: View>(
    alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil,
    pinnedViews: PinnedScrollableViews,
    @ViewBuilder content: () -> Inner
  ) where Content == _Pinning<Inner> {
    self.init(alignment: alignment, spacing: spacing) {
      _Pinning(views: pinnedViews, content: content())
    }
  }
}

extension HStack {
  public init<Inner: View>(
    alignment: VerticalAlignment = .center, spacing: CGFloat? = nil,
    pinnedViews: PinnedScrollableViews,
    @ViewBuilder content: () -> Inner
  ) where Content == _Pinning<Inner> {
    self.init(alignment: alignment, spacing: spacing) {
      _Pinning(views: pinnedViews, content: content())
    }
  }
}

extension LazyVGrid {
  public init<Inner: View>(
    columns: [GridItem], alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil,
    pinnedViews: PinnedScrollableViews,
    @ViewBuilder content: () -> Inner
  ) where Content == _Pinning<Inner> {
    self.init(columns: columns, alignment: alignment, spacing: spacing) {
      _Pinning(views: pinnedViews, content: content())
    }
  }
}

extension LazyHGrid {
  public init<Inner: View>(
    rows: [GridItem], alignment: VerticalAlignment = .center, spacing: CGFloat? = nil,
    pinnedViews: PinnedScrollableViews,
    @ViewBuilder content: () -> Inner
  ) where Content == _Pinning<Inner> {
    self.init(rows: rows, alignment: alignment, spacing: spacing) {
      _Pinning(views: pinnedViews, content: content())
    }
  }
}
