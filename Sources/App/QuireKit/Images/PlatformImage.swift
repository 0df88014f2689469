import QuireViews

/// What `UIImage` and `NSImage` share.
public protocol _PlatformImage: AnyObject, _ExpressibleByImageLiteral {
  var _picture: _Picture { get }

  init(_wrapping picture: _Picture)
}

/// A symbol, or the contents of a picture file with its size.
public struct _Picture: Sendable {
  var image: Image
  /// In points.
  let size: CGSize
  var scale: CGFloat = 1

  init(symbol name: String) {
    (image, size) = (Image(systemName: name), CGSize(width: 16, height: 16))
  }

  /// Nil unless the data is a picture.
  init?(_ data: Data?, scale: CGFloat = 1, name: String = "") {
    guard let data, let pixels: CGSize = Canvas.size(of: data) else { return nil }
    (image, self.scale) = (Image(name: name, source: .data(data, scale: scale)), scale)
    size = CGSize(width: pixels.width / scale, height: pixels.height / scale)
  }

  init?(_ image: Image) {
    guard case .file(_, let scale) = image.source else { return nil }
    self.init(image.source.data, scale: scale, name: image.name)
  }

  init() { (image, size) = (Image(name: "", source: .data(Data(), scale: 1)), .zero) }
}

/// A picture. It keeps its data as it came, and is decoded when it is shown or drawn.
public final class UIImage: NSObject, _PlatformImage, @unchecked Sendable {
  /// Whether a picture keeps its colours.
  public enum RenderingMode: Sendable { case automatic, alwaysOriginal, alwaysTemplate }

  /// A picture is always turned upright as it is read.
  public enum Orientation: Sendable {
    case up, down, left, right, upMirrored, downMirrored, leftMirrored, rightMirrored
  }

  public let _picture: _Picture

  public init(_wrapping picture: _Picture) { _picture = picture }

  public override convenience init() { self.init(_wrapping: _Picture()) }

  public convenience init?(systemName: String) {
    self.init(_wrapping: _Picture(symbol: systemName))
  }

  public convenience init?(data: Data, scale: CGFloat) {
    guard let picture: _Picture = _Picture(data, scale: scale) else { return nil }
    self.init(_wrapping: picture)
  }

  public var scale: CGFloat { _picture.scale }

  public var imageOrientation: Orientation { .up }

  /// Nil for a symbol.
  public func pngData() -> Data? {
    _picture.image.source.data.flatMap { Canvas.convert($0, jpegQuality: nil) }
  }

  /// Nil for a symbol.
  public func jpegData(compressionQuality: CGFloat) -> Data? {
    _picture.image.source.data.flatMap { Canvas.convert($0, jpegQuality: compressionQuality) }
  }

  public func withRenderingMode(_ mode: RenderingMode) -> UIImage {
    var picture: _Picture = _picture
    picture.image = picture.image.renderingMode(mode == .alwaysTemplate ? .template : .original)
    return UIImage(_wrapping: picture)
  }

  /// The picture at the largest size that fits, in pixels.
  public func preparingThumbnail(of room: CGSize) -> UIImage? {
    let factor: CGFloat = min(room.width / size.width, room.height / size.height)
    guard factor.isFinite, factor > 0 else { return nil }
    let fitted: CGSize = CGSize(width: size.width * factor, height: size.height * factor)
    return UIGraphicsImageRenderer(size: fitted).image { _ in
      draw(in: CGRect(origin: .zero, size: fitted))
    }
  }

  public func byPreparingThumbnail(ofSize size: CGSize) async -> UIImage? {
    preparingThumbnail(of: size)
  }

  /// Draws into the image that is being rendered on this thread.
  public func draw(in frame: CGRect) {
    _picture.image.source.data.map { Canvas.current?.draw($0, in: frame) }
  }

  public func draw(at origin: CGPoint) { draw(in: CGRect(origin: origin, size: size)) }
}

/// A picture.
public final class NSImage: NSObject, _PlatformImage, @unchecked Sendable {
  public let _picture: _Picture

  public init(_wrapping picture: _Picture) { _picture = picture }

  public override convenience init() { self.init(_wrapping: _Picture()) }

  public convenience init?(systemSymbolName: String, accessibilityDescription: String?) {
    self.init(_wrapping: _Picture(symbol: systemSymbolName))
  }

  public convenience init?(contentsOf url: URL) { self.init(contentsOfFile: url.path) }

  /// The picture's data, for `NSBitmapImageRep`. It stays in the format that it came in.
  public var tiffRepresentation: Data? { _picture.image.source.data }
}

/// Converts a picture to another format.
public final class NSBitmapImageRep {
  /// A format.
  public enum FileType: Sendable { case png, jpeg }

  /// A setting of a format.
  public enum PropertyKey: Sendable { case compressionFactor }

  private let data: Data

  public init?(data: Data) {
    guard Canvas.size(of: data) != nil else { return nil }
    self.data = data
  }

  public func representation(using type: FileType, properties: [PropertyKey: Any]) -> Data? {
    let quality: Double = (properties[.compressionFactor] as? NSNumber)?.doubleValue ?? 0.9
    return Canvas.convert(data, jpegQuality: type == .jpeg ? quality : nil)
  }
}

extension _PlatformImage {
  public init?(data: Data) {
    guard let picture: _Picture = _Picture(data) else { return nil }
    self.init(_wrapping: picture)
  }

  public init?(contentsOfFile path: String) {
    guard let data: Data = FileManager.default.contents(atPath: path) else { return nil }
    self.init(data: data)
  }

  /// A picture from an asset catalogue, or among the resources.
  public init?(named name: String) {
    guard let picture: _Picture = _Picture(Image(name)) else { return nil }
    self.init(_wrapping: picture)
  }

  public init(resource: ImageResource) {
    self.init(_wrapping: _Picture(Image(resource)) ?? _Picture())
  }

  public init(imageLiteralResourceName name: String) {
    self.init(resource: ImageResource(name: name, bundle: .main))
  }

  public var size: CGSize { _picture.size }
}

/// A picture in an asset catalogue. The plug-in declares one for each.
public struct ImageResource: Hashable, Sendable {
  fileprivate let name: String
  fileprivate let bundle: Bundle

  public init(name: String, bundle: Bundle) { (self.name, self.bundle) = (name, bundle) }
}

extension Image {
  public init(_ resource: ImageResource) { self.init(resource.name, bundle: resource.bundle) }

  public init(uiImage: UIImage) { self = uiImage._picture.image }

  public init(nsImage: NSImage) { self = nsImage._picture.image }
}

extension Label where Title == Text, Icon == Image {
  public init(_ title: LocalizedStringKey, image: ImageResource) {
    self.init(title: { Text(title) }, icon: { Image(image) })
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, image: ImageResource) {
    self.init(title: { Text(title) }, icon: { Image(image) })
  }
}
