/// A look for pickers.
public protocol PickerStyle {}

/// A look for date pickers.
public protocol DatePickerStyle {}

/// A look for the buttons that open menus.
public protocol MenuStyle {}

extension View {
  /// Sets the look of the pickers in this view.
  public func pickerStyle(_ style: some PickerStyle) -> some View {
    let look: Look.Picker =
      switch style {
      case is MenuPickerStyle, is WheelPickerStyle, is NavigationLinkPickerStyle: .menu
      case is SegmentedPickerStyle, is PalettePickerStyle: .segmented
      case is InlinePickerStyle, is RadioGroupPickerStyle: .inline
      default: .automatic
      }
    return styled(\.picker, look)
  }

  /// Sets the look of the date pickers in this view.
  public func datePickerStyle(_ style: some DatePickerStyle) -> some View {
    let isOpen: Bool = style is GraphicalDatePickerStyle || style is WheelDatePickerStyle
    return styled(\.date, isOpen ? .graphical : .compact)
  }

  /// Sets the look of the menus in this view, which otherwise follow the button style.
  public func menuStyle(_ style: some MenuStyle) -> some View {
    transformEnvironment(\.styling.button) {
      if style is BorderlessButtonMenuStyle { $0 = .borderless }
    }
  }

  /// Shows or hides the arrow on the buttons that open menus.
  public func menuIndicator(_ visibility: Visibility) -> some View {
    styled(\.showsMenuArrow, visibility == .visible)
  }
}

// MARK: Pickers

public struct DefaultPickerStyle: PickerStyle { public init() {} }

extension PickerStyle where Self == DefaultPickerStyle {
  public static var automatic: Self { Self() }
}

public struct MenuPickerStyle: PickerStyle { public init() {} }

extension PickerStyle where Self == MenuPickerStyle {
  public static var menu: Self { Self() }
}

public struct WheelPickerStyle: PickerStyle { public init() {} }

extension PickerStyle where Self == WheelPickerStyle {
  public static var wheel: Self { Self() }
}

public struct NavigationLinkPickerStyle: PickerStyle { public init() {} }

extension PickerStyle where Self == NavigationLinkPickerStyle {
  public static var navigationLink: Self { Self() }
}

public struct SegmentedPickerStyle: PickerStyle { public init() {} }

extension PickerStyle where Self == SegmentedPickerStyle {
  public static var segmented: Self { Self() }
}

public struct PalettePickerStyle: PickerStyle { public init() {} }

extension PickerStyle where Self == PalettePickerStyle {
  public static var palette: Self { Self() }
}

public struct InlinePickerStyle: PickerStyle { public init() {} }

extension PickerStyle where Self == InlinePickerStyle {
  public static var inline: Self { Self() }
}

public struct RadioGroupPickerStyle: PickerStyle { public init() {} }

extension PickerStyle where Self == RadioGroupPickerStyle {
  public static var radioGroup: Self { Self() }
}

// MARK: Date pickers

public struct DefaultDatePickerStyle: DatePickerStyle { public init() {} }

extension DatePickerStyle where Self == DefaultDatePickerStyle {
  public static var automatic: Self { Self() }
}

public struct CompactDatePickerStyle: DatePickerStyle { public init() {} }

extension DatePickerStyle where Self == CompactDatePickerStyle {
  public static var compact: Self { Self() }
}

public struct FieldDatePickerStyle: DatePickerStyle { public init() {} }

extension DatePickerStyle where Self == FieldDatePickerStyle {
  public static var field: Self { Self() }
}

public struct StepperFieldDatePickerStyle: DatePickerStyle { public init() {} }

extension DatePickerStyle where Self == StepperFieldDatePickerStyle {
  public static var stepperField: Self { Self() }
}

public struct GraphicalDatePickerStyle: DatePickerStyle { public init() {} }

extension DatePickerStyle where Self == GraphicalDatePickerStyle {
  public static var graphical: Self { Self() }
}

public struct WheelDatePickerStyle: DatePickerStyle { public init() {} }

extension DatePickerStyle where Self == WheelDatePickerStyle {
  public static var wheel: Self { Self() }
}

// MARK: Menus

public struct DefaultMenuStyle: MenuStyle { public init() {} }

extension MenuStyle where Self == DefaultMenuStyle {
  public static var automatic: Self { Self() }
}

public struct ButtonMenuStyle: MenuStyle { public init() {} }

extension MenuStyle where Self == ButtonMenuStyle {
  public static var button: Self { Self() }
}

public struct BorderlessButtonMenuStyle: MenuStyle { public init() {} }

extension MenuStyle where Self == BorderlessButtonMenuStyle {
  public static var borderlessButton: Self { Self() }
}
