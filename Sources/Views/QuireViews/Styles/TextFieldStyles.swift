/// A look for text fields.
@MainActor @preconcurrency
public protocol TextFieldStyle {
  associatedtype _Body: View
  typealias _Label = AnyView

  @ViewBuilder @MainActor func _body(configuration: TextField<_Label>) -> _Body
}

/// A look for text editors.
public protocol TextEditorStyle {}

extension View {
  /// Sets the look of the text fields in this view.
  public func textFieldStyle(_ style: some TextFieldStyle) -> some View {
    let look: Look.Field? =
      switch style {
      case is DefaultTextFieldStyle: .automatic
      case is PlainTextFieldStyle: .plain
      case is RoundedBorderTextFieldStyle, is SquareBorderTextFieldStyle: .framed
      default: nil
      }
    return styled(\.field, look ?? .plain).styled(\.customField, look == nil ? style : nil)
  }

  /// Sets the look of the text editors in this view.
  public func textEditorStyle(_ style: some TextEditorStyle) -> some View {
    styled(\.field, style is PlainTextEditorStyle ? .plain : .automatic)
  }
}

extension TextFieldStyle {
  func styled(_ field: TextField<_Label>) -> StyleBody {
    StyleBody(self) { $0._body(configuration: field).textFieldStyle(.plain) }
  }
}

// MARK: Standard styles

public struct DefaultTextFieldStyle: TextFieldStyle {
  public nonisolated init() {}

  public func _body(configuration: TextField<_Label>) -> some View {
    configuration.textFieldStyle(self)
  }
}

extension TextFieldStyle where Self == DefaultTextFieldStyle {
  public static var automatic: Self { Self() }
}

public struct PlainTextFieldStyle: TextFieldStyle {
  public nonisolated init() {}

  public func _body(configuration: TextField<_Label>) -> some View {
    configuration.textFieldStyle(self)
  }
}

extension TextFieldStyle where Self == PlainTextFieldStyle {
  public static var plain: Self { Self() }
}

public struct RoundedBorderTextFieldStyle: TextFieldStyle {
  public nonisolated init() {}

  public func _body(configuration: TextField<_Label>) -> some View {
    configuration.textFieldStyle(self)
  }
}

extension TextFieldStyle where Self == RoundedBorderTextFieldStyle {
  public static var roundedBorder: Self { Self() }
}

public struct SquareBorderTextFieldStyle: TextFieldStyle {
  public nonisolated init() {}

  public func _body(configuration: TextField<_Label>) -> some View {
    configuration.textFieldStyle(self)
  }
}

extension TextFieldStyle where Self == SquareBorderTextFieldStyle {
  public static var squareBorder: Self { Self() }
}

public struct AutomaticTextEditorStyle: TextEditorStyle { public init() {} }

extension TextEditorStyle where Self == AutomaticTextEditorStyle {
  public static var automatic: Self { Self() }
}

public struct PlainTextEditorStyle: TextEditorStyle { public init() {} }

extension TextEditorStyle where Self == PlainTextEditorStyle {
  public static var plain: Self { Self() }
}
