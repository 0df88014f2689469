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
