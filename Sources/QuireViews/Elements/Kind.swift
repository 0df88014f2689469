extension Element {
  /// What an element is. The comments say what its children are.
  package enum Kind {
    case group
    case text(String)
    case stack(Axis?, Alignment, spacing: CGFloat?)
    case button(role: ButtonRole?, action: @MainActor () -> Void)
    case field(title: String, Input<String>)
    case list(ListContent)
    case section
    case rows(RowSource)
    case page(Page)
    case window(WindowRole)
  }
}

package enum Decoration {
  case id(AnyHashable)
  case tag(AnyHashable)
  case origin(RowOrigin)
  case onDelete(((IndexSet) -> Void)?)
  case onMove(((IndexSet, Int) -> Void)?)
  case deleteDisabled(Bool)
  case moveDisabled(Bool)
}

enum Attachment {
  case toolbar([Element])
}

package struct Page {
  package var toolbar: [Element]
}

package enum WindowRole { case main }

struct WindowView<Content: View>: View {
  let role: WindowRole
  let content: Content

  var body: some View {
    ElementView(.window(role)) {
      ElementView(content) { output in
        .page(
          Page(
            toolbar: output.take { if case .toolbar(let items) = $0 { items } else { nil } }.flatMap
            { $0 }))
      }
    }
  }
}

extension View {
  /// Adds controls to the header bar.
  public func toolbar(@ViewBuilder content: () -> some View) -> some View {
    changingOutput(with: content()) { $0.attachments.append(.toolbar($1.children)) }
  }
}

/// A piece of text.
public struct Text: View {
  let string: String

  public init(_ content: some StringProtocol) { string = String(content) }

  public var body: some View { ElementView(.text(string)) }
}

/// What a button is for.
public enum ButtonRole: Sendable { case destructive, cancel }

/// A control that runs an action.
public struct Button<Label: View>: View {
  let action: @MainActor () -> Void
  let label: Label

  public init(action: @escaping @MainActor () -> Void, @ViewBuilder label: () -> Label) {
    self.action = action
    self.label = label()
  }

  public init(_ title: String, action: @escaping @MainActor () -> Void) where Label == Text {
    self.init(action: action) { Text(title) }
  }

  public var body: some View { ElementView(.button(role: nil, action: action)) { label } }
}

/// A control that edits text.
public struct TextField<Label: View>: View {
  let title: String
  let text: Binding<String>

  public init(_ title: String, text: Binding<String>) where Label == Text {
    self.title = title
    self.text = text
  }

  public var body: some View { ElementView(.field(title: title, Input(text))) }
}
