/// An alert that is on show.
@MainActor
package struct AlertState {
  package let title: String
  package let message: String
  /// Each also closes the alert.
  package let buttons: [MenuItem]
  /// What Escape does.
  package let cancel: @MainActor () -> Void
}

private struct AlertModifier<Actions: View, Message: View>: ViewModifier {
  let title: Text
  @Binding var isPresented: Bool
  /// Whether the alert offers choices, and so always has a way to choose none.
  let isConfirmation: Bool
  let actions: Actions
  let message: Message

  func body(content: Content) -> some View {
    content.presenting {
      if isPresented {
        ElementView(parts) { output in
          let message: Element = output.elements.removeFirst()
          let buttons: [MenuItem] = closing(output.elements.filter { $0.action != nil })
          output.elements.removeAll { $0.action != nil }
          return .alert(
            AlertState(
              title: title.string,
              message: message.descendants.compactMap(\.string).joined(separator: "\n"),
              buttons: buttons,
              cancel: {
                buttons.first { $0.role == .cancel }?.perform?()
                isPresented = false
              }))
        }
        .environment(\.isEnabled, true).buttonStyle(.automatic)
      }
    }
  }

  @ViewBuilder private var parts: some View {
    message.grouped
    actions
  }

  private func closing(_ elements: [Element]) -> [MenuItem] {
    var buttons: [MenuItem] = MenuItem.items(in: elements)
    let needsCancel: Bool = isConfirmation || buttons.contains { $0.role == .destructive }
    if needsCancel, !buttons.contains(where: { $0.role == .cancel || $0.title == "Cancel" }) {
      buttons.append(MenuItem(title: "Cancel", content: .action {}, role: .cancel))
    }
    if buttons.isEmpty { buttons = [MenuItem(title: "OK", content: .action {})] }
    return buttons.map { button in
      let perform: @MainActor () -> Void = {
        // The action runs first, since closing may clear the data that it needs.
        button.perform?()
        isPresented = false
      }
      return MenuItem(
        title: button.title, content: .action(perform), isEnabled: button.isEnabled,
        role: button.role)
    }
  }
}

/// Modifiers that ask a person something.
extension View {
  public func alert(
    _ title: Text, isPresented: Binding<Bool>, @ViewBuilder actions: () -> some View,
    @ViewBuilder message: () -> some View = { EmptyView() }
  ) -> some View {
    modifier(
      AlertModifier(
        title: title, isPresented: isPresented, isConfirmation: false, actions: actions(),
        message: message()))
  }

  public func alert(
    _ title: LocalizedStringKey, isPresented: Binding<Bool>, @ViewBuilder actions: () -> some View,
    @ViewBuilder message: () -> some View = { EmptyView() }
  ) -> some View {
    alert(Text(title), isPresented: isPresented, actions: actions, message: message)
  }

  @_disfavoredOverload
  public func alert(
    _ title: some StringProtocol, isPresented: Binding<Bool>, @ViewBuilder actions: () -> some View,
    @ViewBuilder message: () -> some View = { EmptyView() }
  ) -> some View {
    alert(Text(title), isPresented: isPresented, actions: actions, message: message)
  }

  public func alert<Data>(
    _ title: LocalizedStringKey, isPresented: Binding<Bool>, presenting data: Data?,
    @ViewBuilder actions: (Data) -> some View, @ViewBuilder message: (Data) -> some View
  ) -> some View {
    alert(
      title, isPresented: isPresented, actions: { data.map(actions) },
      message: { data.map(message) })
  }

  public func alert<Data>(
    _ title: LocalizedStringKey, isPresented: Binding<Bool>, presenting data: Data?,
    @ViewBuilder actions: (Data) -> some View
  ) -> some View {
    alert(title, isPresented: isPresented, actions: { data.map(actions) })
  }

  @_disfavoredOverload
  public func alert<Data>(
    _ title: some StringProtocol, isPresented: Binding<Bool>, presenting data: Data?,
    @ViewBuilder actions: (Data) -> some View, @ViewBuilder message: (Data) -> some View
  ) -> some View {
    alert(
      title, isPresented: isPresented, actions: { data.map(actions) },
      message: { data.map(message) })
  }

  @_disfavoredOverload
  public func alert<Data>(
    _ title: some StringProtocol, isPresented: Binding<Bool>, presenting data: Data?,
    @ViewBuilder actions: (Data) -> some View
  ) -> some View {
    alert(title, isPresented: isPresented, actions: { data.map(actions) })
  }

  public func alert<Failure: LocalizedError>(
    isPresented: Binding<Bool>, error: Failure?, @ViewBuilder actions: (Failure) -> some View,
    @ViewBuilder message: (Failure) -> some View
  ) -> some View {
    alert(
      error?.errorDescription ?? "", isPresented: isPresented, presenting: error, actions: actions,
      message: message)
  }

  public func alert(
    isPresented: Binding<Bool>, error: (some LocalizedError)?, @ViewBuilder actions: () -> some View
  ) -> some View {
    alert(error?.errorDescription ?? "", isPresented: isPresented, actions: actions)
  }

  public func confirmationDialog(
    _ title: Text, isPresented: Binding<Bool>, titleVisibility: Visibility = .automatic,
    @ViewBuilder actions: () -> some View, @ViewBuilder message: () -> some View = { EmptyView() }
  ) -> some View {
    modifier(
      AlertModifier(
        title: titleVisibility == .hidden ? Text("") : title, isPresented: isPresented,
        isConfirmation: true, actions: actions(), message: message()))
  }

  public func confirmationDialog(
    _ title: LocalizedStringKey, isPresented: Binding<Bool>,
    titleVisibility: Visibility = .automatic, @ViewBuilder actions: () -> some View,
    @ViewBuilder message: () -> some View = { EmptyView() }
  ) -> some View {
    confirmationDialog(
      Text(title), isPresented: isPresented, titleVisibility: titleVisibility, actions: actions,
      message: message)
  }

  @_disfavoredOverload
  public func confirmationDialog(
    _ title: some StringProtocol, isPresented: Binding<Bool>,
    titleVisibility: Visibility = .automatic, @ViewBuilder actions: () -> some View,
    @ViewBuilder message: () -> some View = { EmptyView() }
  ) -> some View {
    confirmationDialog(
      Text(title), isPresented: isPresented, titleVisibility: titleVisibility, actions: actions,
      message: message)
  }

  public func confirmationDialog<Data>(
    _ title: LocalizedStringKey, isPresented: Binding<Bool>,
    titleVisibility: Visibility = .automatic, presenting data: Data?,
    @ViewBuilder actions: (Data) -> some View, @ViewBuilder message: (Data) -> some View
  ) -> some View {
    confirmationDialog(
      title, isPresented: isPresented, titleVisibility: titleVisibility,
      actions: { data.map(actions) }, message: { data.map(message) })
  }

  public func confirmationDialog<Data>(
    _ title: LocalizedStringKey, isPresented: Binding<Bool>,
    titleVisibility: Visibility = .automatic, presenting data: Data?,
    @ViewBuilder actions: (Data) -> some View
  ) -> some View {
    confirmationDialog(
      title, isPresented: isPresented, titleVisibility: titleVisibility,
      actions: { data.map(actions) })
  }

  @_disfavoredOverload
  public func confirmationDialog<Data>(
    _ title: some StringProtocol, isPresented: Binding<Bool>,
    titleVisibility: Visibility = .automatic, presenting data: Data?,
    @ViewBuilder actions: (Data) -> some View, @ViewBuilder message: (Data) -> some View
  ) -> some View {
    confirmationDialog(
      title, isPresented: isPresented, titleVisibility: titleVisibility,
      actions: { data.map(actions) }, message: { data.map(message) })
  }

  @_disfavoredOverload
  public func confirmationDialog<Data>(
    _ title: some StringProtocol, isPresented: Binding<Bool>,
    titleVisibility: Visibility = .automatic, presenting data: Data?,
    @ViewBuilder actions: (Data) -> some View
  ) -> some View {
    confirmationDialog(
      title, isPresented: isPresented, titleVisibility: titleVisibility,
      actions: { data.map(actions) })
  }
}
