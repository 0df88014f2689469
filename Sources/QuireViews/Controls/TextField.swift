/// A control that edits text.
package struct Field {
  package enum Form: Equatable { case line, secret, growing, editor }

  package let form: Form
  package let text: Input<String>
  /// Shown while the field is empty. Without it, the label is.
  package var prompt: String?
  /// Called when the person presses Enter or leaves the field.
  package var endEditing: () -> Void = {}
}

/// A control that edits a line of text, or a value written as text.
public struct TextField<Label: View>: View {
  /// What a person has typed for a value, which may not be how the value is written, or parse.
  private struct Draft {
    let typed: String
    /// The value's own text just afterwards. If that changes, something else has set the value.
    let formatted: String
  }

  private let text: Binding<String>
  private let form: Field.Form
  private let prompt: Text?
  private let label: Label
  private var editsValue: Bool = false
  private var onCommit: (() -> Void)?
  @State private var draft: Draft?

  public init(
    text: Binding<String>, prompt: Text? = nil, axis: Axis = .horizontal,
    @ViewBuilder label: () -> Label
  ) {
    self.text = text
    form = axis == .vertical ? .growing : .line
    self.prompt = prompt
    self.label = label()
  }

  public var body: some View {
    let field: Field = Field(
      form: form, text: editsValue ? drafted : Input(text), prompt: prompt?.string,
      endEditing: { draft = nil })
    if let onCommit {
      ControlView(.field(field), label: label).onSubmit(onCommit)
    } else {
      ControlView(.field(field), label: label)
    }
  }

  private var drafted: Input<String> {
    let formatted: String = text.wrappedValue
    return Input(value: draft.flatMap { $0.formatted == formatted ? $0.typed : nil } ?? formatted) {
      text.wrappedValue = $0
      draft = Draft(typed: $0, formatted: text.wrappedValue)
    }
  }
}

extension TextField where Label == Text {
  public init(_ title: LocalizedStringKey, text: Binding<String>, onCommit: @escaping () -> Void) {
    self.init(title, text: text)
    self.onCommit = onCommit
  }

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

  public init<Style: ParseableFormatStyle>(
    _ title: LocalizedStringKey, value: Binding<Style.FormatInput>, format: Style,
    prompt: Text? = nil
  ) where Style.FormatOutput == String {
    self.init(Text(title), Binding<Style.FormatInput?>(value), format, prompt)
  }

  @_disfavoredOverload
  public init<Style: ParseableFormatStyle>(
    _ title: some StringProtocol, value: Binding<Style.FormatInput>, format: Style,
    prompt: Text? = nil
  ) where Style.FormatOutput == String {
    self.init(Text(title), Binding<Style.FormatInput?>(value), format, prompt)
  }

  public init<Style: ParseableFormatStyle>(
    _ title: LocalizedStringKey, value: Binding<Style.FormatInput?>, format: Style,
    prompt: Text? = nil
  ) where Style.FormatOutput == String {
    self.init(Text(title), value, format, prompt)
  }

  @_disfavoredOverload
  public init<Style: ParseableFormatStyle>(
    _ title: some StringProtocol, value: Binding<Style.FormatInput?>, format: Style,
    prompt: Text? = nil
  ) where Style.FormatOutput == String {
    self.init(Text(title), value, format, prompt)
  }

  public init<Value>(
    _ title: LocalizedStringKey, value: Binding<Value>, formatter: Formatter, prompt: Text? = nil
  ) {
    self.init(Text(title), value, formatter, prompt)
  }

  @_disfavoredOverload
  public init<Value>(
    _ title: some StringProtocol, value: Binding<Value>, formatter: Formatter, prompt: Text? = nil
  ) {
    self.init(Text(title), value, formatter, prompt)
  }

  private init<Style: ParseableFormatStyle>(
    _ title: Text, _ value: Binding<Style.FormatInput?>, _ format: Style, _ prompt: Text?
  ) where Style.FormatOutput == String {
    let text: Binding<String> = value.derived(
      step: format, get: { $0.map(format.format) ?? "" },
      set: { $0 = $1.isEmpty ? nil : (try? format.parseStrategy.parse($1)) ?? $0 })
    self.init(text: text, prompt: prompt) { title }
    editsValue = true
  }

  private init<Value>(
    _ title: Text, _ value: Binding<Value>, _ formatter: Formatter, _ prompt: Text?
  ) {
    // Foundation on Linux has no general way to parse with a formatter.
    func parse(_ text: String) -> Value? {
      let number: NSNumber? = (formatter as? NumberFormatter)?.number(from: text)
      return number.flatMap { $0 as? Value } ?? (formatter as? DateFormatter)?.date(from: text)
        as? Value
    }
    let text: Binding<String> = value.derived(
      step: ObjectIdentifier(formatter), get: { formatter.string(for: $0) ?? "" },
      set: { $0 = parse($1) ?? $0 })
    self.init(text: text, prompt: prompt) { title }
    editsValue = true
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
    ControlView(
      .field(Field(form: .secret, text: Input(text), prompt: prompt?.string)), label: label)
  }
}

/// A control that edits long text.
public struct TextEditor: View {
  private let text: Binding<String>

  public init(text: Binding<String>) { self.text = text }

  public var body: some View {
    ControlView(.field(Field(form: .editor, text: Input(text))), label: EmptyView())
  }
}

/// The kinds of field whose Enter key runs an `onSubmit` action.
public struct SubmitTriggers: OptionSet, Sendable {
  public static let text: Self = Self(rawValue: 1)
  public static let search: Self = Self(rawValue: 2)

  public let rawValue: Int

  public init(rawValue: Int) { self.rawValue = rawValue }
}

/// The keys that an on-screen keyboard offers.
public enum UIKeyboardType: Sendable {
  case `default`, asciiCapable, numbersAndPunctuation, numberPad, phonePad, namePhonePad
  case emailAddress, decimalPad, twitter, webSearch, asciiCapableNumberPad, alphabet
  // swift-format-ignore: AlwaysUseLowerCamelCase
  case URL
}

extension EnvironmentValues {
  /// Runs the `onSubmit` actions around a field, outermost first.
  @Entry package var submit: ((SubmitTriggers) -> Void)? = nil
  @Entry public var autocorrectionDisabled: Bool = false
}

extension View {
  /// Runs an action when a person presses Enter in a field.
  public func onSubmit(of triggers: SubmitTriggers = .text, _ action: @escaping () -> Void)
    -> some View
  {
    transformEnvironment(\.submit) { submit in
      submit = { [outer = submit] trigger in
        outer?(trigger)
        if triggers.contains(trigger) { action() }
      }
    }
  }

  /// Tells the input method what a field is for.
  public func keyboardType(_ type: UIKeyboardType) -> some View { styled(\.keyboard, type) }

  /// Tells the input method not to correct spelling.
  public func autocorrectionDisabled(_ disable: Bool = true) -> some View {
    environment(\.autocorrectionDisabled, disable)
  }

  /// Tells the input method not to correct spelling.
  public func disableAutocorrection(_ disable: Bool?) -> some View {
    autocorrectionDisabled(disable ?? false)
  }
}
