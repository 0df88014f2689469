import QuireViews

/// The desktop's clipboard. Without a window, it is this program's own.
private enum Clipboard {
  private static let own: Locked<String?> = Locked(nil)

  static var text: String? {
    get {
      guard Thread.isMainThread else { return own.withValue { $0 } }
      let pasted: String?? = MainActor.assumeIsolated { Desktop.paste.map { $0() } }
      return (pasted ?? own.withValue { $0 }).flatMap { $0.isEmpty ? nil : $0 }
    }
    set {
      own.withValue { $0 = newValue }
      onMainQueue { Desktop.copy?(newValue ?? "") }
    }
  }
}

/// The clipboard, for text and URLs. Only the main thread sees what other programs have put there.
public final class UIPasteboard: Sendable {
  public static let general: UIPasteboard = UIPasteboard()

  public var string: String? {
    get { Clipboard.text }
    set { Clipboard.text = newValue }
  }

  public var url: URL? {
    get { string.flatMap(URL.init(string:)).flatMap { $0.scheme == nil ? nil : $0 } }
    set { string = newValue?.absoluteString }
  }

  /// Copies a string or a URL. Any other value leaves the clipboard as it is.
  public func setValue(_ value: Any, forPasteboardType type: String) {
    if let text: String = value as? String ?? (value as? URL)?.absoluteString { string = text }
  }

  public var hasStrings: Bool { string != nil }

  public var hasURLs: Bool { url != nil }
}

/// The clipboard, for text.
public final class NSPasteboard: Sendable {
  /// A kind of content.
  public enum PasteboardType: Sendable { case string }

  public static let general: NSPasteboard = NSPasteboard()

  @discardableResult
  public func clearContents() -> Int {
    Clipboard.text = nil
    return 0
  }

  @discardableResult
  public func declareTypes(_ types: [PasteboardType], owner: Any?) -> Int { clearContents() }

  @discardableResult
  public func setString(_ string: String, forType type: PasteboardType) -> Bool {
    Clipboard.text = string
    return true
  }

  public func string(forType type: PasteboardType) -> String? { Clipboard.text }
}
