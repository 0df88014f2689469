/// A control that edits text.
package struct Field {
  package enum Form: Equatable { case line, secret, growing, editor }

  package let form: Form
  package let text: Input<String>
  /// Shown while the field is empty. Without it, the label is.
  package var prompt: String?
  /// In Unicode scalars.
  package var selection: Input<Range<Int>?>?
  /// Called when the person presses Enter or leaves the field.
  package var endEditing: () -> Void = {}
}

/// A control that edits a line of text, or a value written as text.
public struct TextField<Label: View>: View {
  private let editing: TextEditing
  private let label: Label
  @Environment(\.styling.customField) private var style: (any TextFieldStyle)?

  fileprivate init(_ editing: TextEditing, label: Label) {
    self.editing = editing
    self.label = label
  }

  public var body: some View {
    if let style {
      style.styled(TextField<AnyView>(editing, label: AnyView(label)))
    } else {
      PlainField(editing: editing, label: label)
    }
  }
}

/// All there is to a text field but its label.
private struct TextEditing {
  let text: Binding<String>
  var form: Field.Form = .line
  var prompt: Text?
  var selection: Binding<TextSelection?>?
  /// Whether the text is a value's, which is written anew after each change.
  var isOfValue: Bool = false
  var onEditingChanged: ((Bool) -> Void)?
  var onCommit: (() -> Void)?
}

private struct PlainField<Label: View>: View {
  /// What a person has typed for a value, which may not be how the value is written, or parse.
  private struct Draft {
    let typed: String
    /// The value's own text just afterwards. If that changes, something else has set the value.
    let formatted: String
  }

  let editing: TextEditing
  let label: Label
  @State private var draft: Draft?
  @FocusState private var isFocused: Bool

  var body: some View {
    if let onEditingChanged: (Bool) -> Void = editing.onEditingChanged {
      control.focused($isFocused).onChange(of: isFocused) { onEditingChanged($1) }
    } else {
      control
    }
  }

  @ViewBuilder private var control: some View {
    let field: Field = Field(
      form: editing.form, text: editing.isOfValue ? drafted : Input(editing.text),
      prompt: editing.prompt?.string, selection: editing.selection?.offsets(in: editing.text),
      endEditing: { draft = nil })
    if let onCommit: () -> Void = editing.onCommit {
      ControlView(.field(field), label: label).onSubmit(onCommit)
    } else {
      ControlView(.field(field), label: label)
    }
  }

  private var drafted: Input<String> {
    let formatted: String = editing.text.wrappedValue
    return Input(value: draft.flatMap { $0.formatted == formatted ? $0.typed : nil } ?? formatted) {
      editing.text.wrappedValue = $0
      draft = Draft(typed: $0, formatted: editing.text.wrappedValue)
    }
  }
}

extension TextField {
  public init(
    text: Binding<String>, prompt: Text? = nil, axis: Axis = .horizontal,
    @ViewBuilder label: () -> Label
  ) {
    self.init(
      TextEditing(text: text, form: axis == .vertical ? .growing : .line, prompt: prompt),
      label: label())
  }

  public init<Style: ParseableFormatStyle>(
    value: Binding<Style.FormatInput?>, format: Style, prompt: Text? = nil,
    @ViewBuilder label: () -> Label
  ) where Style.FormatOutput == String {
    let text: Binding<String> = value.derived(
      step: format, get: { $0.map(format.format) ?? "" },
      set: { $0 = $1.isEmpty ? nil : (try? format.parseStrategy.parse($1)) ?? $0 })
    self.init(TextEditing(text: text, prompt: prompt, isOfValue: true), label: label())
  }

  public init<Style: ParseableFormatStyle>(
    value: Binding<Style.FormatInput>, format: Style, prompt: Text? = nil,
    @ViewBuilder label: () -> Label
  ) where Style.FormatOutput == String {
    self.init(
      value: Binding<Style.FormatInput?>(value), format: format, prompt: prompt, label: label)
  }

  public init<Value>(
    value: Binding<Value>, formatter: Formatter, prompt: Text? = nil,
    @ViewBuilder label: () -> Label
  ) {
    // Foundation on Linux has no general way to parse with a formatter.
    func parse(_ text: String) -> Value? {
      let number: NSNumber? = (formatter as? NumberFormatter)?.number(from: text)
      guard let number else { return (formatter as? DateFormatter)?.date(from: text) as? Value }
      let forms: [Any?] = [
        number, Decimal(string: number.stringValue), number.floatValue, CGFloat(number.doubleValue),
      ]
      return forms.lazy.compactMap { $0 as? Value }.first
    }
    let text: Binding<String> = value.derived(
      step: ObjectIdentifier(formatter), get: { formatter.string(for: $0) ?? "" },
      set: { $0 = parse($1) ?? $0 })
    self.init(TextEditing(text: text, prompt: prompt, isOfValue: true), label: label())
  }
}

extension TextField where Label == Text {
  public init(
    _ title: LocalizedStringKey, text: Binding<String>, prompt: Text? = nil,
    axis: Axis = .horizontal
  ) {
    self.init(text: text, prompt: prompt, axis: axis) { Text(title) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, text: Binding<String>, prompt: Text? = nil,
    axis: Axis = .horizontal
  ) {
    self.init(text: text, prompt: prompt, axis: axis) { Text(title) }
  }

  public init(
    _ title: LocalizedStringKey, text: Binding<String>, selection: Binding<TextSelection?>,
    prompt: Text? = nil, axis: Axis? = nil
  ) {
    self.init(
      TextEditing(
        text: text, form: axis == .vertical ? .growing : .line, prompt: prompt, selection: selection
      ),
      label: Text(title))
  }

  public init(_ title: LocalizedStringKey, text: Binding<String>, onCommit: @escaping () -> Void) {
    self.init(TextEditing(text: text, onCommit: onCommit), label: Text(title))
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, text: Binding<String>, onCommit: @escaping () -> Void) {
    self.init(TextEditing(text: text, onCommit: onCommit), label: Text(title))
  }

  public init(
    _ title: LocalizedStringKey, text: Binding<String>, onEditingChanged: @escaping (Bool) -> Void,
    onCommit: (() -> Void)? = nil
  ) {
    self.init(
      TextEditing(text: text, onEditingChanged: onEditingChanged, onCommit: onCommit),
      label: Text(title))
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, text: Binding<String>, onEditingChanged: @escaping (Bool) -> Void,
    onCommit: (() -> Void)? = nil
  ) {
    self.init(
      TextEditing(text: text, onEditingChanged: onEditingChanged, onCommit: onCommit),
      label: Text(title))
  }

  public init<Style: ParseableFormatStyle>(
    _ title: LocalizedStringKey, value: Binding<Style.FormatInput>, format: Style,
    prompt: Text? = nil
  ) where Style.FormatOutput == String {
    self.init(value: value, format: format, prompt: prompt) { Text(title) }
  }

  @_disfavoredOverload
  public init<Style: ParseableFormatStyle>(
    _ title: some StringProtocol, value: Binding<Style.FormatInput>, format: Style,
    prompt: Text? = nil
  ) where Style.FormatOutput == String {
    self.init(value: value, format: format, prompt: prompt) { Text(title) }
  }

  public init<Style: ParseableFormatStyle>(
    _ title: LocalizedStringKey, value: Binding<Style.FormatInput?>, format: Style,
    prompt: Text? = nil
  ) where Style.FormatOutput == String {
    self.init(value: value, format: format, prompt: prompt) { Text(title) }
  }

  @_disfavoredOverload
  public init<Style: ParseableFormatStyle>(
    _ title: some StringProtocol, value: Binding<Style.FormatInput?>, format: Style,
    prompt: Text? = nil
  ) where Style.FormatOutput == String {
    self.init(value: value, format: format, prompt: prompt) { Text(title) }
  }

  public init<Value>(
    _ title: LocalizedStringKey, value: Binding<Value>, formatter: Formatter, prompt: Text? = nil
  ) {
    self.init(value: value, formatter: formatter, prompt: prompt) { Text(title) }
  }

  @_disfavoredOverload
  public init<Value>(
    _ title: some StringProtocol, value: Binding<Value>, formatter: Formatter, prompt: Text? = nil
  ) {
    self.init(value: value, formatter: formatter, prompt: prompt) { Text(title) }
  }
}

/// A field that hides what is typed.
public struct SecureField<Label: View>: View {
  private let text: Binding<String>
  private let prompt: Text?
  private let label: Label

  public init(text: Binding<String>, prompt: Text? = nil, @ViewBuilder label: () -> Label) {
    self.text = text
    self.prompt = prompt
    self.label = label()
  }

  public init(_ title: LocalizedStringKey, text: Binding<String>, prompt: Text? = nil)
  where Label == Text {
    self.init(text: text, prompt: prompt) { Text(title) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, text: Binding<String>, prompt: Text? = nil)
  where Label == Text {
    self.init(text: text, prompt: prompt) { Text(title) }
  }

  public var body: some View {
    TextField(TextEditing(text: text, form: .secret, prompt: prompt), label: label)
  }
}
