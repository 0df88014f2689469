/// Makes an image from others, and from rectangles of colour. Apps use it to resize and crop.
public final class UIGraphicsImageRenderer: Sendable {
  private let size: CGSize
  private let scale: CGFloat
  private let isOpaque: Bool

  public init(size: CGSize, format: UIGraphicsImageRendererFormat = .default()) {
    (self.size, scale, isOpaque) = (size, format.scale, format.opaque)
  }

  public func image(actions: (UIGraphicsImageRendererContext) -> Void) -> UIImage {
    UIGraphicsBeginImageContextWithOptions(size, isOpaque, scale)
    defer { UIGraphicsEndImageContext() }
    actions(UIGraphicsImageRendererContext())
    return UIGraphicsGetImageFromCurrentImageContext() ?? UIImage()
  }

  public func pngData(actions: (UIGraphicsImageRendererContext) -> Void) -> Data {
    image(actions: actions).pngData() ?? Data()
  }

  public func jpegData(
    withCompressionQuality quality: CGFloat, actions: (UIGraphicsImageRendererContext) -> Void
  ) -> Data {
    image(actions: actions).jpegData(compressionQuality: quality) ?? Data()
  }
}

/// The settings of a renderer.
public final class UIGraphicsImageRendererFormat {
  /// Pixels to a point.
  public var scale: CGFloat = 1
  /// Whether the image starts black, and not transparent.
  public var opaque: Bool = false

  public init() {}

  public static func `default`() -> UIGraphicsImageRendererFormat {
    UIGraphicsImageRendererFormat()
  }
}

/// The image that is being rendered.
public final class UIGraphicsImageRendererContext {
  public func fill(_ frame: CGRect) { UIRectFill(frame) }
}

extension UIColor {
  /// Makes this the colour that rectangles are filled with.
  public func setFill() { Canvas.current?.fillColor = current }
}

// swift-format-ignore: AlwaysUseLowerCamelCase
public func UIRectFill(_ frame: CGRect) { Canvas.current?.fill(frame) }

// swift-format-ignore: AlwaysUseLowerCamelCase
public func UIGraphicsBeginImageContext(_ size: CGSize) {
  UIGraphicsBeginImageContextWithOptions(size, false, 1)
}

// swift-format-ignore: AlwaysUseLowerCamelCase
public func UIGraphicsBeginImageContextWithOptions(_ size: CGSize, _ opaque: Bool, _ scale: CGFloat)
{
  Canvas.stack.append(Canvas(size: size, scale: scale))
  if opaque { UIRectFill(CGRect(origin: .zero, size: size)) }
}

// swift-format-ignore: AlwaysUseLowerCamelCase
public func UIGraphicsGetImageFromCurrentImageContext() -> UIImage? { Canvas.current?.image }

// swift-format-ignore: AlwaysUseLowerCamelCase
public func UIGraphicsEndImageContext() { _ = Canvas.stack.popLast() }
