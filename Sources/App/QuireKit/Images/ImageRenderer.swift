import QuireViews

/// Makes a picture of a view. It needs a running app, so on a `TestScreen` the picture is nil.
@MainActor @preconcurrency
public final class ImageRenderer<Content: View> {
  public var content: Content
  /// The pixels in a point.
  public var scale: CGFloat = 1
  public var proposedSize: ProposedViewSize = .unspecified
  /// Whether there is black behind the view.
  public var isOpaque: Bool = false

  public init(content: Content) { self.content = content }

  public var uiImage: UIImage? { picture.map(UIImage.init(_wrapping:)) }

  public var nsImage: NSImage? { picture.map(NSImage.init(_wrapping:)) }

  private var picture: _Picture? {
    let view: DetachedView = DetachedView(content.background(isOpaque ? Color.black : .clear))
    return _Picture(Desktop.draw?(view, proposedSize, scale), scale: scale)
  }
}
