/// A button that copies an item to the clipboard, which is how a Linux desktop shares.
public struct ShareLink<Label: View>: View {
  private let copy: @MainActor () -> Void
  private let label: Label

  public init(
    item: some _Shareable, subject: Text? = nil, message: Text? = nil,
    @ViewBuilder label: () -> Label
  ) {
    let text: String = [message?.string, item.description].compactMap { $0 }.joined(separator: "\n")
    (copy, self.label) = ({ Desktop.copy?(text) }, label())
  }

  /// Copies a value in all of its forms.
  public init(
    item: some Transferable, subject: Text? = nil, message: Text? = nil, preview: SharePreview,
    @ViewBuilder label: () -> Label
  ) {
    (copy, self.label) = ({ Desktop.copyItem?(TransferItem(item)) }, label())
  }

  public var body: some View { Button(action: copy, label: { label }) }
}

extension ShareLink where Label == QuireViews.Label<Text, Image> {
  public init(
    _ title: LocalizedStringKey = "Copy", item: some _Shareable, subject: Text? = nil,
    message: Text? = nil
  ) {
    self.init(item: item, subject: subject, message: message) {
      Label(title, systemImage: "doc.on.doc")
    }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, item: some _Shareable, subject: Text? = nil, message: Text? = nil
  ) {
    self.init("\(String(title))", item: item, subject: subject, message: message)
  }
}

extension ShareLink where Label == QuireViews.Label<Text, Image> {
  public init(
    _ title: LocalizedStringKey = "Copy", item: some Transferable, subject: Text? = nil,
    message: Text? = nil,
    preview: SharePreview
  ) {
    self.init(item: item, preview: preview) { Label(title, systemImage: "doc.on.doc") }
  }
}

/// What a share sheet would show of an item. Linux has no such sheet.
public struct SharePreview {
  public init(
    _ title: some StringProtocol, image: (any Transferable)? = nil, icon: (any Transferable)? = nil
  ) {}

  public init(_ title: Text, image: (any Transferable)? = nil, icon: (any Transferable)? = nil) {}
}

/// What a ``ShareLink`` can copy.
public protocol _Shareable: CustomStringConvertible {}

extension String: _Shareable {}
extension URL: _Shareable {}

/// A button that opens the settings window.
public struct SettingsLink<Label: View>: View {
  private let label: Label
  @Environment(\.openSettings) private var open: OpenSettingsAction

  public init(@ViewBuilder label: () -> Label = { Text("Settings") }) { self.label = label() }

  public var body: some View { Button(action: { open() }, label: { label }) }
}
