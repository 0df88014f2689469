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
public enum ListSectionSpacing: Sendable {
  case `default`, compact

  public static func custom(_ spacing: CGFloat) -> Self { .default }
}

/// When a phone's tab bar shrinks.
public enum TabBarMinimizeBehavior: Sendable { case automatic, never, onScrollDown, onScrollUp }

/// Whether a phone's search field shrinks to a button.
public enum SearchToolbarBehavior: Sendable { case automatic, minimize }

/// How content fades under a phone's bars.
public enum ScrollEdgeEffectStyle: Sendable { case automatic, hard, soft }

/// How large a sheet is on a tablet.
public enum PresentationSizing: Sendable { case automatic, form, page, fitted }

/// What a swipe on a sheet does.
public enum PresentationContentInteraction: Sendable { case automatic, resizes, scrolls }

/// The order of a menu that opens upwards.
public enum MenuOrder: Sendable { case automatic, fixed, priority }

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

  public enum Flexibility: Sendable { case rigid, solid, soft }

  public static let start: Self = .impact
  public static let stop: Self = .impact
  public static let alignment: Self = .impact
  public static let levelChange: Self = .impact

  public static func impact(flexibility: Flexibility, intensity: Double = 1) -> Self { .impact }

  public static func impact(weight: Weight = .medium, intensity: Double = 1) -> Self { .impact }
}

/// Where a popover points.
public enum PopoverAttachmentAnchor: Sendable {
  /// A part of the view.
  public enum Source: Sendable { case bounds }

  case point(UnitPoint)
  case rect(Source)
}

/// Whether a phone's search field hides the bar.
public enum SearchPresentationToolbarBehavior: Sendable { case automatic, avoidHidingContent }

/// How much a badge stands out on iOS.
public enum BadgeProminence: Sendable { case decreased, standard, increased }

/// Whether Apple's writing tools are offered.
public enum WritingToolsBehavior: Sendable { case automatic, complete, limited, disabled }

/// The older form of ``DynamicTypeSize``.
public enum ContentSizeCategory: Comparable, Sendable {
  case extraSmall, small, medium, large, extraLarge, extraExtraLarge, extraExtraExtraLarge
  case accessibilityMedium, accessibilityLarge, accessibilityExtraLarge,
    accessibilityExtraExtraLarge, accessibilityExtraExtraExtraLarge

  public var isAccessibilityCategory: Bool { self >= .accessibilityMedium }
}
