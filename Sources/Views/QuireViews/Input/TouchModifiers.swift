/// How large a title is on iOS.
public enum NavigationBarItem {
  public enum TitleDisplayMode: Sendable { case automatic, inline, large }
}

/// How large a title is on iOS.
public enum ToolbarTitleDisplayMode: Sendable { case automatic, inline, large, inlineLarge }

/// When an on-screen keyboard shifts.
public enum TextInputAutocapitalization: Sendable { case never, words, sentences, characters }

/// When an on-screen keyboard shifts.
public enum UITextAutocapitalizationType: Sendable { case none, words, sentences, allCharacters }

/// What an on-screen keyboard offers to fill in.
public enum UITextContentType: Sendable {
  case name, givenName, familyName, nickname, jobTitle, organizationName, location
  case fullStreetAddress, streetAddressLine1, addressCity, addressState, postalCode, countryName
  case telephoneNumber, emailAddress, username, password, newPassword, oneTimeCode
  case middleName, streetAddressLine2, addressCityAndState, creditCardNumber, birthdate
  // swift-format-ignore: AlwaysUseLowerCamelCase
  case URL
}

/// The word on an on-screen keyboard's return key.
public enum SubmitLabel: Sendable {
  case done, go, send, join, route, search, `return`, next, `continue`
}

/// A height at which a sheet rests on iOS.
public enum PresentationDetent: Hashable, Sendable {
  case medium, large
  case fraction(CGFloat)
  case height(CGFloat)
}

/// When a touch drags a scroll view past its end.
public enum ScrollBounceBehavior: Sendable { case automatic, always, basedOnSize }

/// When scrolling puts an on-screen keyboard away.
public enum ScrollDismissesKeyboardMode: Sendable {
  case automatic, immediately, interactively, never
}

/// The parts of a screen that a phone keeps for itself.
public enum SafeAreaRegions: Sendable { case container, keyboard, all }

/// How a navigation bar is laid out on a tablet.
public enum ToolbarRole: Sendable { case automatic, browser, editor, navigationStack }

/// What a popover becomes on a phone.
public enum PresentationAdaptation: Sendable {
  case automatic, none, popover, sheet, fullScreenCover
}

/// How much a section's header stands out on iOS.
public enum Prominence: Sendable { case standard, increased }

/// The gap between sections on iOS.
public enum ListSectionSpacing: Sendable { case `default`, compact }

/// The text size that a person chose on iOS.
public enum DynamicTypeSize: Comparable, Sendable {
  case xSmall, small, medium, large, xLarge, xxLarge, xxxLarge
  case accessibility1, accessibility2, accessibility3, accessibility4, accessibility5

  public var isAccessibilitySize: Bool { self >= .accessibility1 }
}

/// Whether a touch reaches the view behind a sheet.
public enum PresentationBackgroundInteraction: Sendable {
  case automatic, enabled, disabled

  public static func enabled(upThrough detent: PresentationDetent) -> Self { .enabled }
}

/// What a tablet's pointer does over a view.
public enum HoverEffect: Sendable { case automatic, highlight, lift }

/// A vibration.
public enum SensoryFeedback: Sendable {
  case success, warning, error, selection, impact, increase, decrease

  public enum Weight: Sendable { case light, medium, heavy }

  public static func impact(weight: Weight = .medium, intensity: Double = 1) -> Self { .impact }
}

/// Modifiers for phones and touch screens. None has an effect on Linux.
extension View {
  public func navigationBarTitleDisplayMode(_ mode: NavigationBarItem.TitleDisplayMode) -> some View
  { self }

  public func toolbarTitleDisplayMode(_ mode: ToolbarTitleDisplayMode) -> some View { self }

  public func textInputAutocapitalization(_ style: TextInputAutocapitalization?) -> some View {
    self
  }

  public func autocapitalization(_ style: UITextAutocapitalizationType) -> some View { self }

  public func textContentType(_ type: UITextContentType?) -> some View { self }

  public func submitLabel(_ label: SubmitLabel) -> some View { self }

  public func presentationDetents(
    _ detents: Set<PresentationDetent>, selection: Binding<PresentationDetent>? = nil
  ) -> some View { self }

  public func presentationDragIndicator(_ visibility: Visibility) -> some View { self }

  public func presentationCornerRadius(_ radius: CGFloat?) -> some View { self }

  public func scrollBounceBehavior(_ behavior: ScrollBounceBehavior, axes: Axis.Set = .vertical)
    -> some View
  { self }

  public func scrollDismissesKeyboard(_ mode: ScrollDismissesKeyboardMode) -> some View { self }

  public func ignoresSafeArea(_ regions: SafeAreaRegions = .all, edges: Edge.Set = .all)
    -> some View
  { self }

  public func edgesIgnoringSafeArea(_ edges: Edge.Set) -> some View { self }

  public func toolbarBackground(_ style: some ShapeStyle, for bars: ToolbarPlacement...)
    -> some View
  { self }

  public func toolbarBackground(_ visibility: Visibility, for bars: ToolbarPlacement...)
    -> some View
  { self }

  public func toolbarBackgroundVisibility(_ visibility: Visibility, for bars: ToolbarPlacement...)
    -> some View
  { self }

  public func presentationBackgroundInteraction(_ interaction: PresentationBackgroundInteraction)
    -> some View
  { self }

  public func hoverEffect(_ effect: HoverEffect = .automatic) -> some View { self }

  public func toolbarColorScheme(_ scheme: ColorScheme?, for bars: ToolbarPlacement...) -> some View
  { self }

  public func presentationCompactAdaptation(_ adaptation: PresentationAdaptation) -> some View {
    self
  }

  public func toolbarRole(_ role: ToolbarRole) -> some View { self }

  public func listRowSpacing(_ spacing: CGFloat?) -> some View { self }

  public func headerProminence(_ prominence: Prominence) -> some View { self }

  public func listSectionSpacing(_ spacing: ListSectionSpacing) -> some View { self }

  public func listSectionSpacing(_ spacing: CGFloat) -> some View { self }

  public func dynamicTypeSize(_ size: DynamicTypeSize) -> some View { self }

  public func dynamicTypeSize(_ range: some RangeExpression<DynamicTypeSize>) -> some View { self }

  public func statusBarHidden(_ hidden: Bool = true) -> some View { self }

  public func statusBar(hidden: Bool) -> some View { self }

  public func sensoryFeedback(_ feedback: SensoryFeedback, trigger: some Equatable) -> some View {
    self
  }
}
