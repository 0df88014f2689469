/// Closes the sheet, page or window that a view is in.
public struct DismissAction: ComparableInput {
  /// If set, actions with the same value are the same.
  var id: AnyHashable?
  let perform: @MainActor () -> Void

  @MainActor @preconcurrency public func callAsFunction() { perform() }

  package func isSameInput(as other: Self) -> Bool { id != nil && id == other.id }
}

/// The older way to close a sheet or a page.
public struct PresentationMode {
  fileprivate let action: DismissAction
  public let isPresented: Bool

  @MainActor @preconcurrency public mutating func dismiss() { action() }
}

extension EnvironmentValues {
  /// Closes the sheet, page or window that the view is in.
  @Entry public var dismiss: DismissAction = DismissAction(id: 0) {}
  /// Whether the view is in a sheet.
  @Entry public var isPresented: Bool = false

  public var presentationMode: Binding<PresentationMode> {
    .constant(PresentationMode(action: dismiss, isPresented: isPresented))
  }
}

/// The item of a presentation that a flag controls.
struct FlagItem: Identifiable, Hashable {
  var id: Bool { true }
}

extension Binding<Bool> {
  var asItem: Binding<FlagItem?> {
    derived(step: "item", get: { $0 ? FlagItem() : nil }, set: { $0 = $1 != nil })
  }
}

extension Identifiable {
  /// Objects are matched by instance, since a model's identifier changes when it is first saved.
  var viewIdentity: AnyHashable {
    Self.self is AnyClass ? ObjectIdentifier(self as AnyObject) : AnyHashable(id)
  }
}

private struct Sheet<Item: Identifiable, Presented: View>: ViewModifier {
  @Binding var item: Item?
  let onDismiss: (() -> Void)?
  let presented: (Item) -> Presented

  func body(content: Content) -> some View {
    content
      .presenting {
        if let shown: Item = item {
          WindowView(state: WindowState(role: .sheet) { item = nil }, content: presented(shown))
            .environment(\.isPresented, true)
            .id(shown.viewIdentity)
        }
      }
      .onChange(of: item?.viewIdentity) { old, _ in if old != nil { onDismiss?() } }
  }
}

/// Modifiers that show a view in a modal window.
extension View {
  public func sheet<Item: Identifiable>(
    item: Binding<Item?>, onDismiss: (() -> Void)? = nil,
    @ViewBuilder content: @escaping (Item) -> some View
  ) -> some View {
    modifier(Sheet(item: item, onDismiss: onDismiss, presented: content))
  }

  public func sheet(
    isPresented: Binding<Bool>, onDismiss: (() -> Void)? = nil,
    @ViewBuilder content: @escaping () -> some View
  ) -> some View {
    sheet(item: isPresented.asItem, onDismiss: onDismiss) { _ in content() }
  }

  public func fullScreenCover<Item: Identifiable>(
    item: Binding<Item?>, onDismiss: (() -> Void)? = nil,
    @ViewBuilder content: @escaping (Item) -> some View
  ) -> some View {
    sheet(item: item, onDismiss: onDismiss, content: content)
  }

  public func fullScreenCover(
    isPresented: Binding<Bool>, onDismiss: (() -> Void)? = nil,
    @ViewBuilder content: @escaping () -> some View
  ) -> some View {
    sheet(isPresented: isPresented, onDismiss: onDismiss, content: content)
  }

  public func popover<Item: Identifiable>(
    item: Binding<Item?>, arrowEdge: Edge? = nil,
    @ViewBuilder content: @escaping (Item) -> some View
  ) -> some View {
    sheet(item: item, content: content)
  }

  public func popover(
    isPresented: Binding<Bool>, attachmentAnchor: PopoverAttachmentAnchor, arrowEdge: Edge? = nil,
    @ViewBuilder content: @escaping () -> some View
  ) -> some View {
    sheet(isPresented: isPresented, content: content)
  }

  public func popover(
    isPresented: Binding<Bool>, arrowEdge: Edge? = nil,
    @ViewBuilder content: @escaping () -> some View
  ) -> some View {
    sheet(isPresented: isPresented, content: content)
  }

  /// Sets what is behind the content of a sheet.
  public func presentationBackground(_ style: some ShapeStyle) -> some View {
    frame(maxWidth: .infinity, maxHeight: .infinity).background(style)
  }

  /// Puts a view behind a sheet.
  public func presentationBackground(
    alignment: Alignment = .center, @ViewBuilder content: () -> some View
  ) -> some View {
    frame(maxWidth: .infinity, maxHeight: .infinity).background(
      alignment: alignment, content: content)
  }

  /// Stops Escape and the close button from closing a sheet.
  public func interactiveDismissDisabled(_ isDisabled: Bool = true) -> some View {
    attaching(.window { $0.isDismissDisabled = $0.isDismissDisabled || isDisabled })
  }

  /// Hands the elements of `presented` to the window.
  func presenting(@ViewBuilder _ presented: () -> some View) -> some View {
    changingOutput(with: presented()) { $0.attachments += $1.children.map(Attachment.presentation) }
  }
}
