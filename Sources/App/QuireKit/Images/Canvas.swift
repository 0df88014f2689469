import QuireViews

#if GTK
  internal import QuireGTK
#endif

/// The pixels of an image that is being rendered, and the codecs.
final class Canvas {
  private static let stackKey: String = "QuireCanvases"

  /// Those that this thread has begun, the innermost last.
  static var stack: [Canvas] {
    get { Thread.current.threadDictionary[stackKey] as? [Canvas] ?? [] }
    set { Thread.current.threadDictionary[stackKey] = newValue }
  }

  static var current: Canvas? { stack.last }

  var fillColor: Color.Resolved = Color.Resolved(red: 0, green: 0, blue: 0)
  private let scale: CGFloat

  var image: UIImage { UIImage(_wrapping: _Picture(data, scale: scale) ?? _Picture()) }

  #if GTK
    private let pixels: Pixbuf?

    init(size: CGSize, scale: CGFloat) {
      self.scale = scale > 0 ? scale : 1
      pixels = Pixbuf(
        size: CGSize(width: size.width * self.scale, height: size.height * self.scale))
    }

    private var data: Data? { pixels?.encoded() }

    func draw(_ picture: Data, in frame: CGRect) {
      Pixbuf(picture).map { pixels?.draw($0, in: scaled(frame)) }
    }

    func fill(_ frame: CGRect) { pixels?.fill(scaled(frame), with: fillColor) }

    static func size(of data: Data) -> CGSize? { Pixbuf.size(of: data) }

    static func convert(_ data: Data, jpegQuality: CGFloat?) -> Data? {
      Pixbuf(data)?.encoded(jpegQuality: jpegQuality)
    }

    private func scaled(_ frame: CGRect) -> CGRect {
      CGRect(
        x: frame.minX * scale, y: frame.minY * scale, width: frame.width * scale,
        height: frame.height * scale)
    }
  #else
    private struct NoCodecs: Error, CustomStringConvertible {
      let description: String = "The codecs come with GTK. Turn on the trait 'GTK' of the package."
    }

    private static let reportOnce: Void = UnattendedFailure.report(
      "Could not read a picture", NoCodecs())
    private let data: Data? = Data()

    init(size: CGSize, scale: CGFloat) { self.scale = scale }

    func draw(_ picture: Data, in frame: CGRect) { Self.reportOnce }

    func fill(_ frame: CGRect) { Self.reportOnce }

    static func size(of data: Data) -> CGSize? {
      reportOnce
      return nil
    }

    static func convert(_ data: Data, jpegQuality: CGFloat?) -> Data? { nil }
  #endif
}
