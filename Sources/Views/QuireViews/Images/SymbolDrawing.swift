/// How to draw an SF Symbol: the nearest icon at hand, and the variants that have to be added to it. Apps show
/// state with variants, so none is ever dropped.
package struct SymbolDrawing: Hashable {
  package enum Enclosure: String { case circle, square }

  package private(set) var glyph: Symbol
  package private(set) var enclosure: Enclosure?
  /// With an enclosure, it is that which is filled.
  package private(set) var isFilled: Bool = false
  package private(set) var isSlashed: Bool = false
  /// The name of a symbol for the corner.
  package private(set) var badge: String?
  /// Whether the name means anything here.
  package private(set) var isKnown: Bool = true

  package init(_ name: String, exists: (Symbol) -> Bool) {
    var parts: [String] = name.split(separator: ".").map(String.init)
    let isFilled: Bool = parts.dropFirst().contains("fill")
    parts = parts.prefix(1) + parts.dropFirst().filter { $0 != "fill" }
    if let start: Int = parts.dropFirst().firstIndex(of: "badge") {
      badge = (parts.dropFirst(start + 1).prefix(1) + ["circle", "fill"]).joined(separator: ".")
      parts.removeSubrange(start...)
    }
    // In "plus.square.on.square" the last word is no variant.
    while parts.count > 1, !["on", "and", "largecircle"].contains(parts[parts.count - 2]),
      let last: String = parts.last,
      last == "slash" || enclosure == nil && Enclosure(rawValue: last) != nil
    {
      if last == "slash" { isSlashed = true } else { enclosure = Enclosure(rawValue: last) }
      parts.removeLast()
    }
    let variants: [String] = [
      isSlashed ? "slash" : nil, enclosure?.rawValue, isFilled ? "fill" : nil,
    ].compactMap { $0 }
    let bases: [String] = parts.indices.reversed().map { parts[...$0].joined(separator: ".") }

    for find in [Self.bootstrapIcon, Self.themeIcon] {
      guard let base: String = bases.first(where: { find($0, []).map(exists) == true }),
        let plain: Symbol = find(base, [])
      else { continue }
      func other(_ variants: [String]) -> Symbol? {
        find(base, variants).flatMap { exists($0) && $0 != plain ? $0 : nil }
      }
      if let whole: Symbol = other(variants) {
        (glyph, enclosure, isSlashed) = (whole, nil, false)
      } else {
        let filled: Symbol? = isFilled ? other(["fill"]) : nil
        (glyph, self.isFilled) = (filled ?? plain, isFilled && (filled == nil || enclosure != nil))
      }
      return
    }
    let character: Symbol? = parts.first.flatMap(Symbol.init).flatMap { exists($0) ? $0 : nil }
    (glyph, self.isFilled, isKnown) = (
      character ?? .character(Symbol.fallback), isFilled, character != nil
    )
  }

  private static func themeIcon(_ base: String, _ variants: [String]) -> Symbol? {
    Symbol.table[([base] + variants).joined(separator: ".")]
  }

  private static func bootstrapIcon(_ base: String, _ variants: [String]) -> Symbol? {
    let name: String = BootstrapIcons.names[base] ?? base.replacing(".", with: "-")
    if base.count == 1 { return nil }
    // The large signs have their variants under the names of the small ones.
    let stem: String = variants.isEmpty ? name : name.replacing(/-lg$/, with: "")
    return .bootstrap(([stem] + variants).joined(separator: "-"))
  }
}

extension Image {
  /// What a symbol is called to a person, where no label says so.
  package var spokenName: String {
    guard source == .symbol else { return name }
    let words: [Substring] = name.split(separator: ".")
    let kept: [Substring] =
      words.prefix(1) + words.dropFirst().filter { !["fill", "circle"].contains($0) }
    let text: String = kept.joined(separator: " ")
    return Self.meanings[text] ?? text.prefix(1).uppercased() + text.dropFirst()
  }

  private static let meanings: [String: String] = [
    "plus": "Add", "minus": "Remove", "trash": "Delete", "xmark": "Close", "checkmark": "Done",
    "pencil": "Edit", "square and pencil": "Compose", "gear": "Settings", "gearshape": "Settings",
    "magnifyingglass": "Search", "ellipsis": "More", "square and arrow up": "Share",
    "square and arrow down": "Import", "arrow up arrow down": "Sort", "arrow clockwise": "Refresh",
    "line 3 horizontal": "Menu", "line 3 horizontal decrease": "Filter",
    "slider horizontal 3": "Options",
    "chevron left": "Previous", "chevron right": "Next", "arrow uturn backward": "Undo",
    "arrow uturn forward": "Redo", "doc on doc": "Copy", "questionmark": "Help",
  ]
}
