/// A control that edits long text.
public struct TextEditor: View {
  private let text: Binding<String>
  private var selection: Binding<TextSelection?>?

  public init(text: Binding<String>) { self.text = text }

  public init(text: Binding<String>, selection: Binding<TextSelection?>) {
    (self.text, self.selection) = (text, selection)
  }

  public var body: some View {
    ControlView(
      .field(Field(form: .editor, text: Input(text), selection: selection?.offsets(in: text))),
      label: EmptyView())
  }
}
