/// How far a window's size follows its content's.
public enum WindowResizability: Sendable { case automatic, contentSize, contentMinSize }

/// A look for windows.
public protocol WindowStyle {}

/// How the title bar and the toolbar of macOS share their room.
public protocol WindowToolbarStyle {}

extension Scene {
  /// Sets the size that the scene's window opens with.
  public func defaultSize(_ size: CGSize) -> some Scene { changingWindows { $0.size = size } }

  /// Sets the size that the scene's window opens with.
  public func defaultSize(width: CGFloat, height: CGFloat) -> some Scene {
    defaultSize(CGSize(width: width, height: height))
  }

  /// With `.contentSize`, a window whose content has a fixed frame has that size for good. No
  /// window is ever smaller than its content.
  public func windowResizability(_ resizability: WindowResizability) -> some Scene {
    changingWindows { $0.fitsContent = resizability == .contentSize }
  }

  /// With `.hiddenTitleBar`, the header bar has neither a background nor the window's title.
  public func windowStyle(_ style: some WindowStyle) -> some Scene {
    changingWindows { $0.hidesTitle = style is HiddenTitleBarWindowStyle }
  }

  /// Has no effect on Linux, where the title and the toolbar always share one bar.
  public func windowToolbarStyle(_ style: some WindowToolbarStyle) -> some Scene { self }

  private func changingWindows(_ change: @escaping (inout WindowState) -> Void) -> some Scene {
    modifyingContent { content in content.changingOutput { $0.changeWindows(change) } }
  }
}

// MARK: Standard styles

public struct DefaultWindowStyle: WindowStyle { public init() {} }

extension WindowStyle where Self == DefaultWindowStyle {
  public static var automatic: Self { Self() }
}

public struct TitleBarWindowStyle: WindowStyle { public init() {} }

extension WindowStyle where Self == TitleBarWindowStyle {
  public static var titleBar: Self { Self() }
}

public struct HiddenTitleBarWindowStyle: WindowStyle { public init() {} }

extension WindowStyle where Self == HiddenTitleBarWindowStyle {
  public static var hiddenTitleBar: Self { Self() }
}

public struct UnifiedWindowToolbarStyle: WindowToolbarStyle { public init() {} }

extension WindowToolbarStyle where Self == UnifiedWindowToolbarStyle {
  public static var unified: Self { Self() }
}

public struct UnifiedCompactWindowToolbarStyle: WindowToolbarStyle { public init() {} }

extension WindowToolbarStyle where Self == UnifiedCompactWindowToolbarStyle {
  public static var unifiedCompact: Self { Self() }
}

public struct ExpandedWindowToolbarStyle: WindowToolbarStyle { public init() {} }

extension WindowToolbarStyle where Self == ExpandedWindowToolbarStyle {
  public static var expanded: Self { Self() }
}
