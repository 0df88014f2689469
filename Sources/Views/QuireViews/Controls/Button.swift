/// What a button is for.
public enum ButtonRole: Sendable { case destructive, cancel, confirm, close }

/// A control that runs an action.
public struct Button<Label: View>: View {
  private let action: ButtonAction
  private let label: Label
  @Environment(\.styling.customButton) private var style: (any ButtonStyle)?
  @Environment(\.styling.primitiveButton) private var primitiveStyle: (any PrimitiveButtonStyle)?
  @Environment(\.styling.textForeground) private var textStyle: (any ShapeStyle)?

  init(_ action: ButtonAction, label: Label) {
    self.action = action
    self.label = label
  }

  public init(
    role: ButtonRole? = nil, action: @escaping @MainActor () -> Void,
    @ViewBuilder label: () -> Label
  ) {
    self.init(ButtonAction(role: role, perform: action), label: label())
  }

  public var body: some View {
    if textStyle != nil {
      AnyView(styled(\.textForeground, nil))
    } else if let primitiveStyle {
      primitiveStyle.styled(
        PrimitiveButtonStyleConfiguration(action: action, label: AnyView(label)))
    } else if let style {
      ElementView(.button(action)) {
        style.styled(ButtonStyleConfiguration(role: action.role, label: AnyView(label)))
      }
    } else {
      ElementView(.button(action)) { label }
    }
  }
}

extension Button where Label == Text {
  /// Makes a button with the usual title for its role.
  public init(role: ButtonRole, action: @escaping @MainActor () -> Void) {
    let title: String =
      switch role {
      case .destructive: "Delete"
      case .cancel: "Cancel"
      case .confirm: "Done"
      case .close: "Close"
      }
    self.init(title, role: role, action: action)
  }

  public init(
    _ title: LocalizedStringKey, role: ButtonRole? = nil, action: @escaping @MainActor () -> Void
  ) {
    self.init(role: role, action: action) { Text(title) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, role: ButtonRole? = nil, action: @escaping @MainActor () -> Void
  ) {
    self.init(role: role, action: action) { Text(title) }
  }
}

extension Button where Label == QuireViews.Label<Text, Image> {
  public init(
    _ title: LocalizedStringKey, systemImage: String, role: ButtonRole? = nil,
    action: @escaping @MainActor () -> Void
  ) {
    self.init(role: role, action: action) { Label(title, systemImage: systemImage) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, systemImage: String, role: ButtonRole? = nil,
    action: @escaping @MainActor () -> Void
  ) {
    self.init(role: role, action: action) { Label(title, systemImage: systemImage) }
  }

  public init(
    _ title: LocalizedStringKey, image: String, role: ButtonRole? = nil,
    action: @escaping @MainActor () -> Void
  ) {
    self.init(role: role, action: action) { Label(title, image: image) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, image: String, role: ButtonRole? = nil,
    action: @escaping @MainActor () -> Void
  ) {
    self.init(role: role, action: action) { Label(title, image: image) }
  }
}

/// A button that opens a URL.
public struct Link<Label: View>: View {
  private let destination: URL
  private let label: Label
  @Environment(\.openURL) private var openURL: OpenURLAction

  public init(destination: URL, @ViewBuilder label: () -> Label) {
    self.destination = destination
    self.label = label()
  }

  public init(_ title: LocalizedStringKey, destination: URL) where Label == Text {
    self.init(destination: destination) { Text(title) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, destination: URL) where Label == Text {
    self.init(destination: destination) { Text(title) }
  }

  public var body: some View {
    Button(action: { openURL(destination) }, label: { label })
      .transformEnvironment(\.styling) {
        if $0.button == .automatic, $0.primitiveButton == nil { $0.button = .link }
      }
  }
}

/// A button that shows and hides the delete buttons of lists.
public struct EditButton: View {
  @Environment(\.editMode) private var mode: Binding<EditMode>?

  public init() {}

  public var body: some View {
    let isEditing: Bool = mode?.wrappedValue.isEditing == true
    Button(isEditing ? "Done" : "Edit") { mode?.wrappedValue = isEditing ? .inactive : .active }
  }
}
