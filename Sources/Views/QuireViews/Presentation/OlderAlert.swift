/// The older way to describe an alert.
@MainActor
public struct Alert {
  /// One answer.
  @MainActor
  public struct Button {
    fileprivate let label: Text
    fileprivate let role: ButtonRole?
    fileprivate let action: (() -> Void)?

    public static func `default`(_ label: Text, action: (() -> Void)? = {}) -> Button {
      Button(label: label, role: nil, action: action)
    }

    public static func destructive(_ label: Text, action: (() -> Void)? = {}) -> Button {
      Button(label: label, role: .destructive, action: action)
    }

    public static func cancel(_ label: Text, action: (() -> Void)? = {}) -> Button {
      Button(label: label, role: .cancel, action: action)
    }

    public static func cancel(_ action: (() -> Void)? = {}) -> Button {
      cancel(Text("Cancel"), action: action)
    }
  }

  fileprivate static func views(of buttons: [Button]) -> some View {
    ForEach(0..<buttons.count) { index in
      QuireViews.Button(
        role: buttons[index].role, action: { buttons[index].action?() },
        label: { buttons[index].label })
    }
  }

  fileprivate let title: Text
  fileprivate let message: Text?
  fileprivate let buttons: [Button]

  public init(title: Text, message: Text? = nil, dismissButton: Button? = nil) {
    self.title = title
    self.message = message
    buttons = dismissButton.map { [$0] } ?? []
  }

  public init(title: Text, message: Text? = nil, primaryButton: Button, secondaryButton: Button) {
    self.title = title
    self.message = message
    buttons = [primaryButton, secondaryButton]
  }
}

extension View {
  /// The older way to show an alert.
  public func alert(isPresented: Binding<Bool>, content: () -> Alert) -> some View {
    let shown: Alert? = isPresented.wrappedValue ? content() : nil
    let buttons: [Alert.Button] = shown?.buttons ?? []
    return alert(shown?.title ?? Text(""), isPresented: isPresented) {
      Alert.views(of: buttons)
    } message: {
      shown?.message
    }
  }

  /// The older way to show an alert.
  public func alert<Item: Identifiable>(item: Binding<Item?>, content: (Item) -> Alert) -> some View
  {
    let shown: Alert? = item.wrappedValue.map(content)
    let isPresented: Binding<Bool> = item.derived(
      step: "flag", get: { $0 != nil }, set: { if !$1 { $0 = nil } })
    return alert(isPresented: isPresented) { shown ?? Alert(title: Text("")) }
  }
}

/// The older way to describe a choice.
@MainActor
public struct ActionSheet {
  public typealias Button = Alert.Button

  fileprivate let title: Text
  fileprivate let message: Text?
  fileprivate let buttons: [Button]

  public init(title: Text, message: Text? = nil, buttons: [Button] = [.cancel()]) {
    (self.title, self.message, self.buttons) = (title, message, buttons)
  }
}

extension View {
  /// The older way to offer a choice.
  public func actionSheet(isPresented: Binding<Bool>, content: () -> ActionSheet) -> some View {
    let shown: ActionSheet? = isPresented.wrappedValue ? content() : nil
    return confirmationDialog(shown?.title ?? Text(""), isPresented: isPresented) {
      Alert.views(of: shown?.buttons ?? [])
    } message: {
      shown?.message
    }
  }
}
