/// The Swift names that Xcode generates for the assets of a target.
struct AssetSymbols {
  /// A type that gets a property for each asset, unless it has one of that name already.
  private struct Host {
    let type: String
    /// The start of the initialiser's arguments.
    var label: String = "resource: "
    /// What is extended, if not the type itself.
    var extended: String?
    let taken: Set<String>
  }

  private static let basicColors: Set<String> = [
    "black", "blue", "brown", "clear", "cyan", "gray", "green", "orange", "purple", "red", "white",
    "yellow",
  ]
  private static let swiftUIColors: Set<String> =
    basicColors.union(["indigo", "mint", "pink", "primary", "secondary", "teal"])
  private static let shapeStyles: Set<String> = [
    "background", "foreground", "tint", "tertiary", "quaternary", "quinary", "separator", "link",
    "placeholder", "fill", "selection", "bar",
  ]
  private static let appKitColors: Set<String> =
    basicColors.union(["darkGray", "lightGray", "magenta"])
    .union(swiftUIColors.map { "system" + $0.withCapital })
    .subtracting(["systemBlack", "systemWhite", "systemClear", "systemPrimary", "systemSecondary"])
  private static let uiKitColors: Set<String> = appKitColors.union([
    "darkText", "lightText", "link", "placeholderText", "separator", "opaqueSeparator", "label",
    "secondaryLabel", "tertiaryLabel", "quaternaryLabel", "systemFill", "secondarySystemFill",
    "tertiarySystemFill", "quaternarySystemFill", "systemBackground", "secondarySystemBackground",
    "tertiarySystemBackground", "systemGroupedBackground", "secondarySystemGroupedBackground",
    "tertiarySystemGroupedBackground", "systemGray2", "systemGray3", "systemGray4", "systemGray5",
    "systemGray6",
  ])
  private static let uiKitImages: Set<String> = [
    "actions", "add", "checkmark", "remove", "strokedCheckmark",
  ]

  private let assets: [Asset]
  private let extendsTypes: Bool
  private let isForMac: Bool

  /// Without settings, it generates what a new project does.
  init(in resources: [Path], settings: BuildSettings?) {
    let isOn: Bool = settings?["ASSETCATALOG_COMPILER_GENERATE_ASSET_SYMBOLS"] != "NO"
    assets = resources.filter { isOn && $0.description.contains(".xcassets") }
      .flatMap { Asset.all(in: $0) }.sorted { $0.fullName < $1.fullName }
    extendsTypes =
      settings.map { $0["ASSETCATALOG_COMPILER_GENERATE_SWIFT_ASSET_SYMBOL_EXTENSIONS"] == "YES" }
      ?? true
    isForMac = settings?.isForMac ?? false
  }

  var source: String {
    Asset.Kind.allCases.flatMap { kind -> [String] in
      // Of assets that come to one symbol, the first has it.
      var seen: Set<[String]> = []
      let named: [Asset] = assets.filter {
        $0.kind == kind && $0.symbol != "_" && seen.insert($0.typeNames + [$0.symbol]).inserted
      }
      let resource: String = "QuireKit.\(kind.rawValue)Resource"
      let make: (Asset) -> String = {
        "\(resource)(name: \($0.fullName.literal), bundle: resourceBundle)"
      }
      let accessors: [String] = (extendsTypes ? hosts(of: kind) : []).map { host in
        let free: [Asset] = named.filter {
          !$0.namespaces.isEmpty || !host.taken.contains($0.symbol)
        }
        return self.extension(of: host.extended ?? host.type, free, nests: host.extended == nil) {
          "\(host.type) { \(host.type)(\(host.label)\(make($0))) }"
        }
      }
      return [self.extension(of: resource, named, nests: true) { "\(resource) { \(make($0)) }" }]
        + accessors
    }.joined()
  }

  private func hosts(of kind: Asset.Kind) -> [Host] {
    guard kind == .color else {
      return [
        isForMac
          ? Host(type: "QuireKit.NSImage", taken: [])
          : Host(type: "QuireKit.UIImage", taken: Self.uiKitImages)
      ]
    }
    let color: String = "SwiftUI.Color"
    return [
      Host(type: color, label: "", taken: Self.swiftUIColors),
      Host(
        type: color, label: "", extended: "SwiftUI.ShapeStyle where Self == \(color)",
        taken: Self.swiftUIColors.union(Self.shapeStyles)),
      isForMac
        ? Host(type: "QuireKit.NSColor", taken: Self.appKitColors)
        : Host(type: "QuireKit.UIColor", taken: Self.uiKitColors),
    ]
  }

  /// `definition` gives a property's type and body. A protocol's extension cannot nest types.
  private func `extension`(
    of type: String, _ assets: [Asset], nests: Bool, _ definition: (Asset) -> String
  ) -> String {
    func members(_ assets: [Asset], depth: Int) -> [String] {
      let properties: [String] = assets.filter { $0.namespaces.count == depth }
        .map { "nonisolated static var `\($0.symbol)`: \(definition($0))" }
      let groups: [String: [Asset]] = Dictionary(
        grouping: assets.filter { nests && $0.namespaces.count > depth },
        by: { $0.typeNames[depth] })
      let types: [String] = groups.sorted { $0.key < $1.key }.flatMap {
        ["nonisolated enum `\($0.key)` {"] + members($0.value, depth: depth + 1) + ["}"]
      }
      return (properties + types).map { "  " + $0 }
    }
    let lines: [String] = members(assets, depth: 0)
    return lines.isEmpty ? "" : "\nextension \(type) {\n\(lines.joined(separator: "\n"))\n}\n"
  }
}
