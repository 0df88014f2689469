/// The items of a toolbar. They are views here, so one builder serves both.
public protocol ToolbarContent: View {}

/// Builds the items of a toolbar.
public typealias ToolbarContentBuilder = ViewBuilder

extension TupleView: ToolbarContent {}
extension _ConditionalContent: ToolbarContent {}
extension EmptyView: ToolbarContent {}
extension AnyView: ToolbarContent {}
extension Optional: ToolbarContent where Wrapped: ToolbarContent {}
extension Group: ToolbarContent where Content: ToolbarContent {}

/// Where in a page a toolbar item goes.
public struct ToolbarItemPlacement: Sendable {
  package enum Place: Sendable { case start, title, end, search, bottom, nowhere }

  public static let automatic: Self = Self(place: .end)
  public static let primaryAction: Self = Self(place: .end)
  public static let secondaryAction: Self = Self(place: .end)
  public static let destructiveAction: Self = Self(place: .end)
  public static let confirmationAction: Self = Self(place: .end, isSuggested: true)
  public static let topBarTrailing: Self = Self(place: .end)
  public static let navigationBarTrailing: Self = Self(place: .end)
  public static let cancellationAction: Self = Self(place: .start)
  public static let navigation: Self = Self(place: .start)
  public static let topBarLeading: Self = Self(place: .start)
  public static let navigationBarLeading: Self = Self(place: .start)
  public static let principal: Self = Self(place: .title)
  public static let title: Self = Self(place: .title)
  public static let bottomBar: Self = Self(place: .bottom)
  public static let status: Self = Self(place: .bottom)
  /// Above an on-screen keyboard, so not shown.
  public static let keyboard: Self = Self(place: .nowhere)
  /// Under the search field.
  static let search: Self = Self(place: .search)

  package let place: Place
  package var isSuggested: Bool = false
}

/// One of the bars around a page.
public enum ToolbarPlacement: Sendable {
  case automatic, navigationBar, windowToolbar, bottomBar, tabBar
}

extension Page {
  /// Call once the modifiers have had their say, in whatever order.
  mutating func emptyHiddenBars() {
    if hiddenBars.contains(.bottomBar) { toolbar.removeAll { $0.placement.place == .bottom } }
    guard hiddenBars.contains(where: { $0 != .tabBar && $0 != .bottomBar }) else { return }
    toolbar.removeAll { $0.placement.place != .bottom && $0.placement.place != .search }
    (title, editableTitle, subtitle, back) = ("", nil, nil, nil)
  }
}

/// Toolbar items that share a placement.
public struct ToolbarItemGroup<Content: View>: ToolbarContent {
  private let placement: ToolbarItemPlacement
  private let content: Content

  public init(
    id: String? = nil, placement: ToolbarItemPlacement = .automatic,
    @ViewBuilder content: () -> Content
  ) {
    self.placement = placement
    self.content = content()
  }

  public var body: some View {
    if placement.place != .nowhere { content.decorated(.placement(placement)) }
  }
}

/// One toolbar item.
public typealias ToolbarItem = ToolbarItemGroup

/// Whether a spacer takes spare room.
public enum SpacerSizing: Sendable { case fixed, flexible }

/// A gap between toolbar items.
public struct ToolbarSpacer: ToolbarContent {
  private let sizing: SpacerSizing
  private let placement: ToolbarItemPlacement

  public init(_ sizing: SpacerSizing = .flexible, placement: ToolbarItemPlacement = .automatic) {
    self.sizing = sizing
    self.placement = placement
  }

  public var body: some View {
    ToolbarItem(placement: placement) {
      Spacer(minLength: 6).fixedSize(horizontal: sizing == .fixed)
    }
  }
}

/// An item that a bar has without being asked. On Linux no bar has a sidebar toggle.
public enum ToolbarDefaultItemKind: Sendable { case sidebarToggle, title }

extension Element {
  package var placement: ToolbarItemPlacement {
    decoration { if case .placement(let placement) = $0 { placement } else { nil } } ?? .automatic
  }
}

extension View {
  /// Adds controls to the page's header bar.
  public func toolbar(@ViewBuilder content: () -> some View) -> some View {
    changingOutput(with: content()) { output, group in
      output.attachments.append(.page { $0.toolbar += group.children })
    }
  }

  /// Empties the bars that are named, or else the header bar. A tab switcher always stays.
  public func toolbar(_ visibility: Visibility, for bars: ToolbarPlacement...) -> some View {
    hidingBars(visibility == .hidden ? (bars.isEmpty ? [.automatic] : bars) : [])
  }

  /// Empties the bars that are named, or else the header bar. A tab switcher always stays.
  public func toolbarVisibility(_ visibility: Visibility, for bars: ToolbarPlacement...)
    -> some View
  {
    hidingBars(visibility == .hidden ? (bars.isEmpty ? [.automatic] : bars) : [])
  }

  func hidingBars(_ bars: [ToolbarPlacement]) -> some View {
    attaching(.page { $0.hiddenBars += bars })
  }

  /// Takes one of its own items out of the header bar.
  public func toolbar(removing kind: ToolbarDefaultItemKind?) -> some View {
    attaching(.page { if kind == .title { $0.title = "" } })
  }

  /// The older way to add controls to the page's header bar.
  public func navigationBarItems(
    leading: some View = EmptyView(), trailing: some View = EmptyView()
  ) -> some View {
    toolbar {
      ToolbarItem(placement: .topBarLeading) { leading }
      ToolbarItem(placement: .topBarTrailing) { trailing }
    }
  }
}
