/// A guess at the size of a label. Only a window can measure text, and it does so too late to
/// decide which labels to show.
@MainActor
struct SizeEstimate {
  var size: CGSize = .zero
  private(set) var text: String = ""

  init(of view: some View, in environment: EnvironmentValues) {
    for leaf in view.leaves(in: environment) {
      var fontSize: CGFloat = leaf.environment.typography.size ?? 15
      if case .text(let runs) = leaf.kind {
        fontSize = runs.compactMap(\.typography.size).max() ?? 15
      }
      let string: String = leaf.string ?? "□"
      guard !string.isEmpty else { continue }
      let lines: [Substring] = string.split(separator: "\n")
      size.width = max(size.width, (lines.map(Self.width).max() ?? 0) * fontSize)
      size.height += CGFloat(lines.count) * (fontSize * 1.3).rounded()
      text += string
    }
  }

  /// The width of a line in ems, in a rather wide typeface.
  static func width(of line: Substring) -> CGFloat {
    line.reduce(0) { width, character in
      let isWide: Bool = character.unicodeScalars.contains { $0.value >= 0x2100 }
      if isWide || "MWmw%".contains(character) { return width + (isWide ? 1.1 : 0.92) }
      return width
        + (" .,:;'/-fijlrtIJ\u{202F}".contains(character)
          ? 0.34 : character.isUppercase ? 0.7 : 0.63)
    }
  }
}

extension View {
  /// The view on its side, taking the room that it then needs.
  func turned(clockwise: Bool, size: CGSize) -> some View {
    fixedSize().rotationEffect(.degrees(clockwise ? 90 : -90)).frame(
      width: size.height, height: size.width)
  }
}
