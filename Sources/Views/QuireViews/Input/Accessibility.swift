/// What assistive technology is told about a view, beyond what the view says itself.
package struct Accessibility: Equatable {
  package var label: String?
  package var hint: String?
  package var value: String?
  package var identifier: String?
  package var isHidden: Bool = false
  /// Whether the view is announced as one thing.
  package var isCombined: Bool = false
  package var traits: AccessibilityTraits = []

  package init() {}
}

extension Element {
  package var accessibility: Accessibility {
    decorations.reduce(into: Accessibility()) {
      if case .accessibility(let change) = $1 { change(&$0) }
    }
  }

  /// The element's own identifier, and those of the groups and sections that it is in.
  package var identifiers: [String] {
    decorations.compactMap { decoration in
      var alone: Accessibility = Accessibility()
      if case .accessibility(let change) = decoration { change(&alone) }
      return alone.identifier
    }
  }
}

/// How a view's children are announced.
public enum AccessibilityChildBehavior: Sendable { case ignore, contain, combine }

/// The way in which a person adjusts a view.
public enum AccessibilityAdjustmentDirection: Sendable { case increment, decrement }

/// The rank of a heading. GTK is told only that it is one.
public enum AccessibilityHeadingLevel: Sendable { case unspecified, h1, h2, h3, h4, h5, h6 }

/// What kind of thing a view is.
public struct AccessibilityTraits: OptionSet, Sendable {
  public static let isButton: Self = Self(rawValue: 1)
  public static let isHeader: Self = Self(rawValue: 2)
  public static let isImage: Self = Self(rawValue: 4)
  public static let isSelected: Self = Self(rawValue: 8)
  public static let isLink: Self = Self(rawValue: 16)
  public static let isStaticText: Self = Self(rawValue: 32)
  public static let isToggle: Self = .isButton
  /// GTK has no such trait.
  public static let updatesFrequently: Self = Self(rawValue: 64)
  /// GTK has no such trait, and announces every sheet as modal.
  public static let isModal: Self = Self(rawValue: 128)

  public let rawValue: Int

  public init(rawValue: Int) { self.rawValue = rawValue }
}

/// Modifiers for screen readers and tests.
extension View {
  public func accessibilityLabel(_ label: Text) -> some View {
    announcing { $0.label = label.string }
  }

  public func accessibilityLabel(_ label: LocalizedStringKey) -> some View {
    accessibilityLabel(Text(label))
  }

  @_disfavoredOverload
  public func accessibilityLabel(_ label: some StringProtocol) -> some View {
    accessibilityLabel(Text(label))
  }

  public func accessibilityHint(_ hint: Text) -> some View { announcing { $0.hint = hint.string } }

  public func accessibilityHint(_ hint: LocalizedStringKey) -> some View {
    accessibilityHint(Text(hint))
  }

  @_disfavoredOverload
  public func accessibilityHint(_ hint: some StringProtocol) -> some View {
    accessibilityHint(Text(hint))
  }

  public func accessibilityValue(_ value: Text) -> some View {
    announcing { $0.value = value.string }
  }

  public func accessibilityValue(_ value: LocalizedStringKey) -> some View {
    accessibilityValue(Text(value))
  }

  @_disfavoredOverload
  public func accessibilityValue(_ value: some StringProtocol) -> some View {
    accessibilityValue(Text(value))
  }

  public func accessibilityIdentifier(_ identifier: String) -> some View {
    announcing { $0.identifier = identifier }
  }

  public func accessibilityHidden(_ hidden: Bool) -> some View {
    announcing { $0.isHidden = hidden }
  }

  public func accessibilityElement(children: AccessibilityChildBehavior = .ignore) -> some View {
    announcing { $0.isCombined = children != .contain }
  }

  public func accessibilityAddTraits(_ traits: AccessibilityTraits) -> some View {
    announcing { $0.traits.formUnion(traits) }
  }

  public func accessibilityRemoveTraits(_ traits: AccessibilityTraits) -> some View {
    announcing { $0.traits.subtract(traits) }
  }

  public func accessibilityHeading(_ level: AccessibilityHeadingLevel) -> some View {
    accessibilityAddTraits(.isHeader)
  }

  public func accessibility(label: Text) -> some View { accessibilityLabel(label) }

  public func accessibility(hint: Text) -> some View { accessibilityHint(hint) }

  public func accessibility(value: Text) -> some View { accessibilityValue(value) }

  public func accessibility(identifier: String) -> some View { accessibilityIdentifier(identifier) }

  public func accessibility(hidden: Bool) -> some View { accessibilityHidden(hidden) }

  public func accessibility(addTraits traits: AccessibilityTraits) -> some View {
    accessibilityAddTraits(traits)
  }

  /// Has no effect on Linux, where a screen reader follows the layout.
  public func accessibilitySortPriority(_ priority: Double) -> some View { self }

  /// Has no effect on Linux, which has no Voice Control.
  public func accessibilityInputLabels(_ labels: [LocalizedStringKey]) -> some View { self }

  /// Lets the view take the focus, and the arrow keys adjust it.
  public func accessibilityAdjustableAction(
    _ handler: @escaping (AccessibilityAdjustmentDirection) -> Void
  ) -> some View {
    wrapped(in: .adjustable(handler))
  }

  private func announcing(_ change: @escaping (inout Accessibility) -> Void) -> some View {
    decorated(.accessibility(change))
  }
}
