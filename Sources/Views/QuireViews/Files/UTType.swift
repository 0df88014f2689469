/// A kind of data. On Linux a file's kind is known by the extension of its name, and another program's data by
/// its media type.
public struct UTType: Hashable, Sendable {
  public static let item: Self = Self("public.item", parent: nil)
  public static let data: Self = Self("public.data", parent: .item)
  public static let content: Self = Self("public.content", parent: .data)
  public static let folder: Self = Self("public.folder", parent: .item)
  public static let directory: Self = .folder
  public static let url: Self = Self("public.url", mediaType: "text/uri-list")
  public static let fileURL: Self = Self(
    "public.file-url", parent: .url, mediaType: "text/uri-list")

  public static let text: Self = Self("public.text", parent: .content)
  public static let plainText: Self = Self(
    "public.plain-text", parent: .text, "txt", "text", "md", mediaType: "text/plain")
  public static let utf8PlainText: Self = Self(
    "public.utf8-plain-text", parent: .plainText, "txt", mediaType: "text/plain;charset=utf-8")
  public static let commaSeparatedText: Self = Self(
    "public.comma-separated-values-text", parent: .text, "csv", mediaType: "text/csv")
  public static let tabSeparatedText: Self = Self(
    "public.tab-separated-values-text", parent: .text, "tsv", mediaType: "text/tab-separated-values"
  )
  public static let json: Self = Self(
    "public.json", parent: .text, "json", mediaType: "application/json")
  public static let xml: Self = Self(
    "public.xml", parent: .text, "xml", mediaType: "application/xml")
  public static let html: Self = Self(
    "public.html", parent: .text, "html", "htm", mediaType: "text/html")
  public static let rtf: Self = Self("public.rtf", parent: .text, "rtf", mediaType: "text/rtf")
  public static let pdf: Self = Self(
    "com.adobe.pdf", parent: .content, "pdf", mediaType: "application/pdf")
  public static let zip: Self = Self("public.zip-archive", "zip", mediaType: "application/zip")

  public static let image: Self = Self("public.image", parent: .content)
  public static let png: Self = Self("public.png", parent: .image, "png", mediaType: "image/png")
  public static let jpeg: Self = Self(
    "public.jpeg", parent: .image, "jpeg", "jpg", mediaType: "image/jpeg")
  public static let gif: Self = Self(
    "com.compuserve.gif", parent: .image, "gif", mediaType: "image/gif")
  public static let svg: Self = Self(
    "public.svg-image", parent: .image, "svg", mediaType: "image/svg+xml")

  public static let webP: Self = Self(
    "org.webmproject.webp", parent: .image, "webp", mediaType: "image/webp")
  public static let heic: Self = Self(
    "public.heic", parent: .image, "heic", mediaType: "image/heic")
  public static let tiff: Self = Self(
    "public.tiff", parent: .image, "tiff", "tif", mediaType: "image/tiff")
  public static let audio: Self = Self("public.audio", parent: .content)
  public static let mp3: Self = Self("public.mp3", parent: .audio, "mp3", mediaType: "audio/mpeg")
  public static let movie: Self = Self("public.movie", parent: .content)
  public static let mpeg4Movie: Self = Self(
    "public.mpeg-4", parent: .movie, "mp4", mediaType: "video/mp4")
  public static let quickTimeMovie: Self = Self(
    "com.apple.quicktime-movie", parent: .movie, "mov", mediaType: "video/quicktime")

  private static let known: [Self] = [
    .item, .data, .content, .folder, .url, .fileURL, .text, .plainText, .utf8PlainText,
    .commaSeparatedText, .tabSeparatedText, .json, .xml, .html, .rtf, .pdf, .zip, .image, .png,
    .jpeg,
    .gif, .svg, .webP, .heic, .tiff, .audio, .mp3, .movie, .mpeg4Movie, .quickTimeMovie,
  ]

  public let identifier: String
  public let preferredMIMEType: String?
  private let ownExtensions: [String]
  /// The identifiers of the types that this is a kind of.
  private let ancestors: [String]

  private init(
    _ identifier: String, parent: Self? = .data, extensions: [String], mediaType: String? = nil
  ) {
    (self.identifier, ownExtensions, preferredMIMEType) = (identifier, extensions, mediaType)
    ancestors = parent.map { [$0.identifier] + $0.ancestors } ?? []
  }

  private init(
    _ identifier: String, parent: Self? = .data, _ extensions: String..., mediaType: String? = nil
  ) {
    self.init(identifier, parent: parent, extensions: extensions, mediaType: mediaType)
  }

  public var preferredFilenameExtension: String? { extensions.first }

  /// Without any, every file is of the type.
  package var extensions: [String] {
    guard [.text, .image, .movie].contains(self) else { return ownExtensions }
    return Self.known.filter { $0.conforms(to: self) }.flatMap(\.ownExtensions)
  }

  /// What other programs call the type. GDK puts it in lower case.
  package var mediaType: String { preferredMIMEType ?? Self.ownPrefix + identifier.lowercased() }

  private static let ownPrefix: String = "application/x-uti."

  public func conforms(to other: UTType) -> Bool {
    identifier.lowercased() == other.identifier.lowercased() || ancestors.contains(other.identifier)
  }
}

extension UTType {
  /// One of the types above, by its identifier.
  public init?(_ identifier: String) {
    guard let type: Self = Self.known.first(where: { $0.identifier == identifier }) else {
      return nil
    }
    self = type
  }

  public init?(filenameExtension: String) {
    self.init(filenameExtension: filenameExtension, conformingTo: .data)
  }

  public init?(filenameExtension: String, conformingTo parent: UTType) {
    let suffix: String = filenameExtension.lowercased()
    guard !suffix.isEmpty else { return nil }
    self =
      Self.known.first {
        $0.ownExtensions.contains(suffix) && ($0 != .plainText || suffix == "txt")
      }
      ?? Self(
        "dyn.\(suffix)", parent: Self.plainText.extensions.contains(suffix) ? .plainText : parent,
        suffix)
  }

  public init?(mimeType: String) {
    let isOwn: Bool = mimeType.hasPrefix(Self.ownPrefix)
    let identifier: String =
      isOwn ? String(mimeType.dropFirst(Self.ownPrefix.count)) : "dyn.\(mimeType)"
    guard mimeType.contains("/") else { return nil }
    self =
      Self.known.first { $0.mediaType == mimeType.lowercased() }
      ?? Self(
        identifier, parent: mimeType.hasPrefix("image/") ? .image : .data, mediaType: mimeType)
  }

  /// An app's own type. With no `Info.plist` to say more, its files are named as its parent's are.
  public init(exportedAs identifier: String, conformingTo parent: UTType? = nil) {
    self.init(identifier, parent: parent ?? .data, extensions: parent?.extensions ?? [])
  }

  /// Another app's type.
  public init(importedAs identifier: String, conformingTo parent: UTType? = nil) {
    self = Self(identifier) ?? Self(exportedAs: identifier, conformingTo: parent)
  }
}

extension URL {
  /// Always true: on Linux a program needs no grant for a file that it can reach.
  @discardableResult
  public func startAccessingSecurityScopedResource() -> Bool { true }

  /// There is no grant to give back on Linux.
  public func stopAccessingSecurityScopedResource() {}
}
