/// How a ``NavigationView`` lays its views out.
public protocol NavigationViewStyle {}

/// Whether a split view's sidebar covers its detail on a tablet.
public protocol NavigationSplitViewStyle {}

/// How a person moves between tabs on a touch screen.
public protocol TabViewStyle {}

/// The look of the dots under pages on a touch screen.
public protocol IndexViewStyle {}

extension View {
  /// Sets whether a ``NavigationView`` with several views shows them as columns.
  public func navigationViewStyle(_ style: some NavigationViewStyle) -> some View {
    styled(\.showsColumns, !(style is StackNavigationViewStyle))
  }

  /// Has no effect on Linux, where columns are always side by side.
  public func navigationSplitViewStyle(_ style: some NavigationSplitViewStyle) -> some View { self }

  /// Has no effect on Linux, where tabs always have a switcher.
  public func tabViewStyle(_ style: some TabViewStyle) -> some View { self }

  /// Has no effect on Linux, where tabs always have a switcher.
  public func indexViewStyle(_ style: some IndexViewStyle) -> some View { self }
}

// MARK: Navigation views

public struct DefaultNavigationViewStyle: NavigationViewStyle { public init() {} }

extension NavigationViewStyle where Self == DefaultNavigationViewStyle {
  public static var automatic: Self { Self() }
}

public struct StackNavigationViewStyle: NavigationViewStyle { public init() {} }

extension NavigationViewStyle where Self == StackNavigationViewStyle {
  public static var stack: Self { Self() }
}

public struct DoubleColumnNavigationViewStyle: NavigationViewStyle { public init() {} }

extension NavigationViewStyle where Self == DoubleColumnNavigationViewStyle {
  public static var columns: Self { Self() }
}

// MARK: Split views

public struct AutomaticNavigationSplitViewStyle: NavigationSplitViewStyle { public init() {} }

extension NavigationSplitViewStyle where Self == AutomaticNavigationSplitViewStyle {
  public static var automatic: Self { Self() }
}

public struct BalancedNavigationSplitViewStyle: NavigationSplitViewStyle { public init() {} }

extension NavigationSplitViewStyle where Self == BalancedNavigationSplitViewStyle {
  public static var balanced: Self { Self() }
}

public struct ProminentDetailNavigationSplitViewStyle: NavigationSplitViewStyle { public init() {} }

extension NavigationSplitViewStyle where Self == ProminentDetailNavigationSplitViewStyle {
  public static var prominentDetail: Self { Self() }
}

// MARK: Tab views

public struct DefaultTabViewStyle: TabViewStyle { public init() {} }

extension TabViewStyle where Self == DefaultTabViewStyle {
  public static var automatic: Self { Self() }
}

public struct SidebarAdaptableTabViewStyle: TabViewStyle { public init() {} }

extension TabViewStyle where Self == SidebarAdaptableTabViewStyle {
  public static var sidebarAdaptable: Self { Self() }
}

public struct PageTabViewStyle: TabViewStyle {
  public enum IndexDisplayMode: Sendable { case automatic, always, never }

  public init(indexDisplayMode: IndexDisplayMode = .automatic) {}
}

extension TabViewStyle where Self == PageTabViewStyle {
  public static var page: Self { Self() }

  public static func page(indexDisplayMode: Self.IndexDisplayMode) -> Self { Self() }
}

public struct PageIndexViewStyle: IndexViewStyle {
  public enum BackgroundDisplayMode: Sendable { case automatic, interactive, always, never }

  public init(backgroundDisplayMode: BackgroundDisplayMode = .automatic) {}
}

extension IndexViewStyle where Self == PageIndexViewStyle {
  public static var page: Self { Self() }

  public static func page(backgroundDisplayMode: Self.BackgroundDisplayMode) -> Self { Self() }
}
