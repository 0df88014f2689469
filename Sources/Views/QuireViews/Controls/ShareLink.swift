/// A button that copies an item to the clipboard, which is how a Linux desktop shares.
public struct ShareLink<Label: View>: View {
  private let text: String
  private let label: Label

  public init(
    item: some _Shareable, subject: Text? = nil, message: Text? = nil,
    @ViewBuilder label: () -> Label
  ) {
    text = [message?.string, item.description].compactMap { $0 }.joined(separator: "\n")
    self.label = label()
  }

  public var body: some View { Button(action: { Desktop.copy?(text) }, label: { label }) }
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
