/// A symbol, or a picture from an asset catalogue.
public struct Image: Equatable, Sendable {
  /// The size of a symbol beside text.
  public enum Scale: Sendable { case small, medium, large }

  /// How a resizable picture fills its room. Tiling is absent.
  public enum ResizingMode: Sendable { case stretch }

  /// How carefully a picture is scaled. GTK decides that by itself.
  public enum Interpolation: Sendable { case none, low, medium, high }

  /// Whether a picture keeps its colours.
  public enum TemplateRenderingMode: Sendable { case template, original }

  package enum Source: Equatable, Sendable {
    case symbol
    /// `nil` if there is no picture of that name.
    case file(URL?, scale: CGFloat)
    /// The contents of a picture file.
    case data(Data, scale: CGFloat)

    package var data: Data? {
      switch self {
      case .symbol: nil
      case .file(let file, _): file.flatMap { try? Data(contentsOf: $0) }
      case .data(let data, _): data
      }
    }
  }

  package let name: String
  package let source: Source
  package private(set) var isResizable: Bool = false
  private var isDecorative: Bool = false
  package private(set) var isTemplate: Bool = false

  package init(name: String, source: Source) { (self.name, self.source) = (name, source) }

  /// Shows the icon that is most like an SF Symbol.
  public init(systemName: String) {
    name = systemName
    source = .symbol
  }

  /// A symbol has one layer, so the value does not show.
  public init(systemName: String, variableValue: Double?) { self.init(systemName: systemName) }

  /// Shows a picture from an asset catalogue, or a picture file, among the app's resources.
  public init(_ name: String, bundle: Bundle? = nil) {
    let picture: (url: URL, scale: CGFloat)? = AssetCatalog.picture(named: name, in: bundle)
    self.name = name
    source = .file(picture?.url, scale: picture?.scale ?? 1)
  }

  public init(decorative name: String, bundle: Bundle? = nil) {
    self.init(name, bundle: bundle)
    isDecorative = true
  }

  /// Lets the image fill the room it is given.
  public func resizable() -> Image {
    var copy: Image = self
    copy.isResizable = true
    return copy
  }

  public func resizable(resizingMode: ResizingMode) -> Image { resizable() }

  /// Draws a picture in the foreground colour, as a symbol always is, or in its own colours.
  public func renderingMode(_ mode: TemplateRenderingMode?) -> Image {
    var copy: Image = self
    copy.isTemplate = mode == .template
    return copy
  }

  /// Has no effect on Linux.
  public func interpolation(_ interpolation: Interpolation) -> Image { self }

  /// Has no effect on Linux.
  public func antialiased(_ isAntialiased: Bool) -> Image { self }

  /// Has no effect on Linux, where a symbol has one layer.
  public func symbolRenderingMode(_ mode: SymbolRenderingMode?) -> Image { self }

  var character: String { Symbol(name)?.character ?? Symbol.fallback }
}

extension Image: View {
  public var body: some View {
    if isDecorative {
      ElementView(.image(self)).accessibilityHidden(true)
    } else {
      ElementView(.image(self))
    }
  }
}

extension Image: Transferable {
  public static var transferRepresentation: some TransferRepresentation {
    DataRepresentation<Image>(exportedContentType: .png) { $0.source.data ?? Data() }
      .exportingCondition { $0.source.data?.starts(with: [0x89, 0x50]) == true }
    DataRepresentation<Image>(exportedContentType: .jpeg) { $0.source.data ?? Data() }
      .exportingCondition { $0.source.data?.starts(with: [0xFF, 0xD8]) == true }
    DataRepresentation<Image>(importedContentType: .image) {
      Image(name: "", source: .data($0, scale: 1))
    }
  }
}

/// A variant of a symbol.
public struct SymbolVariants: Hashable, Sendable {
  public static let none: Self = Self(suffix: "")
  public static let fill: Self = Self(suffix: ".fill")
  public static let circle: Self = Self(suffix: ".circle")
  public static let square: Self = Self(suffix: ".square")
  public static let slash: Self = Self(suffix: ".slash")

  let suffix: String

  public var fill: Self { Self(suffix: suffix + ".fill") }
}

/// How the layers of a symbol are coloured.
public enum SymbolRenderingMode: Sendable { case monochrome, multicolor, hierarchical, palette }

extension EnvironmentValues {
  @Entry public var imageScale: Image.Scale = .medium
}

extension View {
  /// Sets the size of symbols beside text.
  public func imageScale(_ scale: Image.Scale) -> some View { environment(\.imageScale, scale) }

  /// Has no effect on Linux, where a symbol has one layer.
  public func symbolRenderingMode(_ mode: SymbolRenderingMode?) -> some View { self }

  /// Picks a variant of each symbol.
  public func symbolVariant(_ variant: SymbolVariants) -> some View {
    transformEnvironment(\.styling.symbolSuffix) {
      $0 = variant == .none ? "" : variant.suffix + $0
    }
  }
}
