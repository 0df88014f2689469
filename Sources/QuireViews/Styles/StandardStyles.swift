/// A standard look for buttons.
public enum _ButtonAppearance: Sendable {
  case automatic, plain, borderless, bordered, borderedProminent, link

  public static let glass: Self = .bordered
  public static let glassProminent: Self = .borderedProminent
}

/// The outline of bordered buttons.
public enum ButtonBorderShape: Sendable { case automatic, roundedRectangle, capsule, circle }

/// A standard look for labels.
public enum _LabelAppearance: Sendable { case automatic, iconOnly, titleOnly, titleAndIcon }

/// A standard look for toggles.
public enum _ToggleAppearance: Sendable { case automatic, `switch`, checkbox, button }

/// A look for pickers.
public enum PickerStyle: Sendable {
  case automatic, menu, segmented, inline

  public static let radioGroup: Self = .inline
  public static let palette: Self = .segmented
  public static let wheel: Self = .menu
  public static let navigationLink: Self = .menu
}

/// A look for text fields.
public enum TextFieldStyle: Sendable { case automatic, plain, roundedBorder, squareBorder }

/// A look for date pickers.
public enum DatePickerStyle: Sendable {
  case compact, graphical

  public static let automatic: Self = .compact
  public static let field: Self = .compact
  public static let wheel: Self = .graphical
}

/// A look for progress views.
public enum ProgressViewStyle: Sendable { case automatic, linear, circular }

/// A look for lists.
public enum ListStyle: Sendable {
  case automatic, plain, sidebar, grouped

  public static let inset: Self = .plain
  public static let bordered: Self = .plain
  public static let insetGrouped: Self = .grouped
}

/// A look for forms.
public enum FormStyle: Sendable { case automatic, grouped, columns }

/// Modifiers that pick a standard look for the controls in a view.
extension View {
  public func buttonStyle(_ style: _ButtonAppearance) -> some View {
    styled(\.button, style).styled(\.customButton, nil)
  }

  public func buttonBorderShape(_ shape: ButtonBorderShape) -> some View {
    styled(\.buttonShape, shape)
  }

  public func labelStyle(_ style: _LabelAppearance) -> some View {
    styled(\.label, style).styled(\.customLabel, nil)
  }

  public func toggleStyle(_ style: _ToggleAppearance) -> some View {
    styled(\.toggle, style).styled(\.customToggle, nil)
  }

  public func pickerStyle(_ style: PickerStyle) -> some View { styled(\.picker, style) }

  public func textFieldStyle(_ style: TextFieldStyle) -> some View { styled(\.field, style) }

  public func datePickerStyle(_ style: DatePickerStyle) -> some View { styled(\.date, style) }

  public func progressViewStyle(_ style: ProgressViewStyle) -> some View {
    styled(\.progress, style)
  }

  public func listStyle(_ style: ListStyle) -> some View { styled(\.list, style) }

  public func formStyle(_ style: FormStyle) -> some View { styled(\.form, style) }
}
