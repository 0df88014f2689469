/// A kind of file. On Linux it is known by the extensions of its name.
public struct UTType: Hashable, Sendable {
  public static let item: Self = Self(identifier: "public.item")
  public static let data: Self = Self(identifier: "public.data")
  public static let folder: Self = Self(identifier: "public.folder")
  public static let text: Self = Self(
    "public.text", of: [.plainText, .commaSeparatedText, .json, .xml, .html])
  public static let plainText: Self = Self(
    identifier: "public.plain-text", extensions: ["txt", "text", "md"])
  public static let commaSeparatedText: Self = Self(
    identifier: "public.comma-separated-values-text", extensions: ["csv"])
  public static let json: Self = Self(identifier: "public.json", extensions: ["json"])
  public static let xml: Self = Self(identifier: "public.xml", extensions: ["xml"])
  public static let html: Self = Self(identifier: "public.html", extensions: ["html", "htm"])
  public static let pdf: Self = Self(identifier: "com.adobe.pdf", extensions: ["pdf"])
  public static let zip: Self = Self(identifier: "public.zip-archive", extensions: ["zip"])
  public static let image: Self = Self("public.image", of: [.png, .jpeg, .gif, .svg])
  public static let png: Self = Self(identifier: "public.png", extensions: ["png"])
  public static let jpeg: Self = Self(identifier: "public.jpeg", extensions: ["jpeg", "jpg"])
  public static let gif: Self = Self(identifier: "com.compuserve.gif", extensions: ["gif"])
  public static let svg: Self = Self(identifier: "public.svg-image", extensions: ["svg"])

  public let identifier: String
  /// Without any, every file is of the type.
  package private(set) var extensions: [String] = []

  public var preferredFilenameExtension: String? { extensions.first }
}

extension UTType {
  public init?(filenameExtension: String) {
    let suffix: String = filenameExtension.lowercased()
    guard !suffix.isEmpty else { return nil }
    let known: [Self] = [
      .plainText, .commaSeparatedText, .json, .xml, .html, .pdf, .zip, .png, .jpeg, .gif, .svg,
    ]
    self =
      known.first { $0.extensions.first == suffix }
      ?? Self(identifier: "dyn.\(suffix)", extensions: [suffix])
  }

  /// An app's own type. With no `Info.plist` to say more, its files are named as its parent's are.
  public init(exportedAs identifier: String, conformingTo parent: UTType? = nil) {
    self.init(identifier: identifier, extensions: parent?.extensions ?? [])
  }

  private init(_ identifier: String, of members: [Self]) {
    self.init(identifier: identifier, extensions: members.flatMap(\.extensions))
  }
}

extension URL {
  /// Always true: on Linux a program needs no grant for a file that it can reach.
  @discardableResult
  public func startAccessingSecurityScopedResource() -> Bool { true }

  /// There is no grant to give back on Linux.
  public func stopAccessingSecurityScopedResource() {}
}
