extension EnvironmentValues {
  /// The undo manager that the undo and redo keys reach.
  @Entry public var undoManager: UndoManager? = nil
  /// Whether controls take input.
  @Entry public var isEnabled: Bool = true
  /// Whether the desktop is light or dark.
  @Entry public var colorScheme: ColorScheme = .light
  /// Whether the app is in front, behind another, or quitting.
  @Entry public var scenePhase: ScenePhase = .active
  /// Whether the desktop has animations turned off.
  @Entry public var accessibilityReduceMotion: Bool = false
  /// False unless the app sets it, since a desktop has no such setting.
  @Entry public var accessibilityReduceTransparency: Bool = false
  /// False unless the app sets it, since a desktop has no such setting.
  @Entry public var accessibilityDifferentiateWithoutColor: Bool = false
  /// The pixels in a point, as `ImageRenderer` counts them.
  @Entry public var displayScale: CGFloat = 1
  /// The direction of horizontal stacks. It is left to right unless the app sets it.
  @Entry public var layoutDirection: LayoutDirection = .leftToRight
  /// The locale that texts are formatted in.
  @Entry public var locale: Locale = .current
  /// The calendar for your own views to use. Date pickers show the Gregorian one.
  @Entry public var calendar: Calendar = .current
  /// The time zone that views should use.
  @Entry public var timeZone: TimeZone = .current
  /// Always regular on a desktop.
  @Entry public var horizontalSizeClass: UserInterfaceSizeClass? = .regular
  /// Always regular on a desktop.
  @Entry public var verticalSizeClass: UserInterfaceSizeClass? = .regular
  /// Always the standard size on a desktop.
  @Entry public var dynamicTypeSize: DynamicTypeSize = .large
  /// Always the standard size on a desktop.
  @Entry public var sizeCategory: ContentSizeCategory = .large
  /// Whether lists show their delete buttons.
  @Entry public var editMode: Binding<EditMode>? = nil
  /// Whether a person can scroll lists and scroll views.
  @Entry public var isScrollEnabled: Bool = true
  /// The least height of a row of a list. At zero, the list's style decides.
  @Entry public var defaultMinListRowHeight: CGFloat = 0
  /// Opens a URL in the person's preferred app.
  @Entry public var openURL: OpenURLAction = OpenURLAction.standard
  /// The size of controls.
  @Entry public var controlSize: ControlSize = .regular

  /// False in a covered page or an unselected tab, whose views keep their state out of sight.
  @Entry var isOnShow: Bool = true
}

/// A light or a dark appearance.
public enum ColorScheme: Sendable, CaseIterable { case light, dark }

/// The direction in which a row is read.
public enum LayoutDirection: Sendable, CaseIterable { case leftToRight, rightToLeft }

/// The state of an app.
public enum ScenePhase: Comparable, Sendable { case background, inactive, active }

/// How much room there is.
public enum UserInterfaceSizeClass: Sendable { case compact, regular }

/// The size of a control.
public enum ControlSize: Sendable, CaseIterable { case mini, small, regular, large, extraLarge }

/// Whether something is shown.
public enum Visibility: Sendable, CaseIterable { case automatic, visible, hidden }

/// Whether rows are being edited.
public enum EditMode: Sendable {
  case inactive, transient, active

  public var isEditing: Bool { self != .inactive }
}

/// Opens a URL.
public struct OpenURLAction {
  /// What a handler did with a URL.
  public enum Result: Sendable { case handled, discarded, systemAction }

  fileprivate static var standard: Self { Self { _ in .systemAction } }

  private let handler: (URL) -> Result

  public init(handler: @escaping (URL) -> Result) { self.handler = handler }

  @MainActor @preconcurrency public func callAsFunction(_ url: URL) {
    if handler(url) == .systemAction { Desktop.open?(url) }
  }
}

extension View {
  /// Stops the controls in this view from taking input.
  public func disabled(_ disabled: Bool) -> some View {
    transformEnvironment(\.isEnabled) { $0 = $0 && !disabled }
  }

  /// Sets the size of controls.
  public func controlSize(_ size: ControlSize) -> some View { environment(\.controlSize, size) }

  /// Gives the colours in this view their light or dark forms.
  public func colorScheme(_ scheme: ColorScheme) -> some View { environment(\.colorScheme, scheme) }

  /// Mirrors the view where the layout is right to left.
  public func flipsForRightToLeftLayoutDirection(_ enabled: Bool) -> some View {
    EnvironmentReader { scaleEffect(x: enabled && $0.layoutDirection == .rightToLeft ? -1 : 1) }
  }

  /// Asks for a light or a dark appearance, whatever the desktop's.
  public func preferredColorScheme(_ scheme: ColorScheme?) -> some View {
    attaching(.window { $0.colorScheme = scheme ?? $0.colorScheme })
      .transformEnvironment(\.colorScheme) { $0 = scheme ?? $0 }
  }
}
