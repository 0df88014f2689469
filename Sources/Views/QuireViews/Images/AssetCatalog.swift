/// Finds pictures and colours in the `.xcassets` folders among an app's resources.
package enum AssetCatalog {
  /// The `Contents.json` of an image set, a colour set or a folder.
  private struct Contents: Decodable {
    struct Variant: Decodable {
      struct Value: Decodable { let components: [String: String]? }

      let filename: String?
      let scale: String?
      let color: Value?
      let appearances: [[String: String]]?

      var isDark: Bool { appearances?.contains { $0["value"] == "dark" } == true }
      var factor: CGFloat { scale.flatMap { Double($0.dropLast()) } ?? 1 }
    }

    struct Properties: Decodable {
      enum CodingKeys: String, CodingKey { case isNamespace = "provides-namespace" }

      let isNamespace: Bool?
    }

    let properties: Properties?
    let images: [Variant]?
    let colors: [Variant]?

    init?(of set: URL?) {
      guard let file: URL = set?.appending(path: "Contents.json"),
        let contents: Contents = try? JSONDecoder().decode(Self.self, from: Data(contentsOf: file))
      else { return nil }
      self = contents
    }
  }

  /// Every file and folder in a bundle, by name. A set is there under its namespaces too.
  private static let indexes: Cache<URL, [String: URL]> = Cache()

  static func picture(named name: String, in bundle: Bundle?) -> (url: URL, scale: CGFloat)? {
    if let set: URL = find("\(name).imageset", in: bundle),
      let best: Contents.Variant = Contents(of: set)?.images?
        .filter({ $0.filename != nil && !$0.isDark }).max(by: { $0.factor < $1.factor })
    {
      return (set.appending(path: best.filename ?? ""), best.factor)
    }
    return [".png", ".jpg", ".jpeg", ".svg", ""].lazy
      .compactMap { find(name + $0, in: bundle) }.first.map { ($0, 1) }
  }

  package static func color(named name: String, in bundle: Bundle? = nil) -> Color? {
    let variants: [Contents.Variant] =
      Contents(of: find("\(name).colorset", in: bundle))?.colors ?? []
    guard let light: Color.Resolved = variants.first(where: { !$0.isDark }).flatMap(color) else {
      return nil
    }
    return Color(light: light, dark: variants.first(where: \.isDark).flatMap(color) ?? light)
  }

  private static func color(of variant: Contents.Variant) -> Color.Resolved? {
    guard let components: [String: String] = variant.color?.components else { return nil }
    // Xcode writes a fraction as "0.500", and a byte as "128" or "0x80".
    func value(_ key: String) -> Float {
      let text: String = components[key] ?? components["white"] ?? "0"
      return (Float(text) ?? 0) / (text.contains(".") ? 1 : 255)
    }
    return Color.Resolved(
      red: value("red"), green: value("green"), blue: value("blue"),
      opacity: components["alpha"].flatMap(Float.init) ?? 1)
  }

  private static func find(_ name: String, in bundle: Bundle?) -> URL? {
    let root: URL = AppBundle.resolve(bundle).bundleURL
    let index: [String: URL] = indexes.value(for: root) {
      // The package manager puts each target's resources in a bundle beside the executable.
      let folders: [URL] =
        root.pathExtension == "resources"
        ? [root]
        : ((try? FileManager.default.contentsOfDirectory(at: root, includingPropertiesForKeys: nil))
          ?? []).filter { ["resources", "xcassets"].contains($0.pathExtension) }
      let files: [URL] = folders.flatMap {
        FileManager.default.enumerator(at: $0, includingPropertiesForKeys: nil)?
          .compactMap { $0 as? URL } ?? []
      }
      let sets: [URL] = files.filter { $0.pathExtension.hasSuffix("set") }
      return Dictionary(
        sets.map { (fullName(of: $0), $0) } + files.map { ($0.lastPathComponent, $0) }
      ) {
        first, _ in first
      }
    }
    return index[name] ?? index[String(name.split(separator: "/").last ?? "")]
  }

  private static func fullName(of set: URL) -> String {
    let folders: [URL] = sequence(first: set) { $0.deletingLastPathComponent() }.dropFirst()
      .prefix { !["xcassets", "resources"].contains($0.pathExtension) && $0.path != "/" }
    return (folders.reversed().filter { Contents(of: $0)?.properties?.isNamespace == true } + [set])
      .map(\.lastPathComponent).joined(separator: "/")
  }
}
