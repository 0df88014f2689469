import Foundation

/// A colour or a picture in an asset catalogue, with the names that Xcode gives it in Swift.
struct Asset {
  enum Kind: String, CaseIterable {
    case color = "Color"
    case image = "Image"
  }

  let kind: Kind
  /// The folders around it that provide a namespace.
  let namespaces: [String]
  let name: String

  static func all(in path: Path, namespaces: [String] = []) -> [Asset] {
    let contents: [String: Any]? =
      (try? JSONSerialization.jsonObject(with: path.appending("Contents.json").data()))
      as? [String: Any]
    switch path.suffix {
    case "colorset":
      // A new project's accent colour is a set without a colour, and has no symbol.
      let isSet: Bool = (contents?["colors"] as? [[String: Any]] ?? []).contains {
        $0["color"] != nil
      }
      return isSet ? [Asset(kind: .color, namespaces: namespaces, name: path.stem)] : []
    case "imageset", "symbolset":
      return [Asset(kind: .image, namespaces: namespaces, name: path.stem)]
    default:
      let isNamespace: Bool =
        (contents?["properties"] as? [String: Any])?["provides-namespace"] as? Bool == true
      return path.children.filter(\.isFolder).flatMap {
        all(in: $0, namespaces: namespaces + (isNamespace ? [path.name] : []))
      }
    }
  }

  /// What `Image(_:)` and `Color(_:)` know it by.
  var fullName: String { (namespaces + [name]).joined(separator: "/") }

  /// The name in camel case, without a last word that only repeats the kind. A name in capitals
  /// stays so.
  var symbol: String {
    var words: [String] = Self.words(of: name)
    if words.count > 1, words.last == kind.rawValue { words.removeLast() }
    guard words.joined().contains(where: \.isLowercase) else {
      return Self.identifier(words.joined(separator: "_"))
    }
    return Self.identifier(words[0].lowercased() + words.dropFirst().map(\.withCapital).joined())
  }

  /// The enums that its symbol is nested in.
  var typeNames: [String] {
    namespaces.map { Self.identifier(Self.words(of: $0).map(\.withCapital).joined()) }
  }

  private static func identifier(_ text: String) -> String {
    text.first?.isLetter == true ? text : "_" + text
  }

  private static func words(of name: String) -> [String] {
    let word: Regex<Substring> = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|\p{Nd}+/
    return name.precomposedStringWithCanonicalMapping.matches(of: word).map { String($0.0) }
  }
}
