/// Copies one member between two JSON texts. It works on the text, since parsing would round numbers.
enum JSONMembers {
  private typealias Text = ArraySlice<UInt8>

  /// `json` with the member at `path` taken from `source`. Nil unless `source` has that member, and
  /// both have objects all the way to it.
  static func copying(_ path: [String], from source: String, into json: String) -> String? {
    func descend(_ text: Text, _ keys: some Sequence<String>) -> Text? {
      keys.reduce(text) { text, key in text.flatMap { member(key, of: $0) } }
    }
    var bytes: [UInt8] = Array(json.utf8)
    guard let key = path.last, let name = try? CanonicalJSON.encode(key),
      let value = descend(Text(source.utf8), path),
      let object = descend(bytes[...], path.dropLast()), member(key, of: object) == nil,
      let brace = object.firstIndex(of: UInt8(ascii: "{"))
    else { return nil }
    let separator: String = object.contains(UInt8(ascii: ":")) ? "," : ""
    bytes.insert(contentsOf: Array("\(name):".utf8) + value + separator.utf8, at: brace + 1)
    return String(decoding: bytes, as: UTF8.self)
  }

  private static func member(_ key: String, of object: Text) -> Text? {
    var (depth, isInString, isEscaped): (Int, Bool, Bool) = (0, false, false)
    var (start, colon): (Int, Int?) = (object.startIndex, nil)
    for index in object.indices {
      let character: Unicode.Scalar = Unicode.Scalar(object[index])
      if isInString {
        isInString = isEscaped || character != "\""
        isEscaped = !isEscaped && character == "\\"
        continue
      }
      if depth == 1, character == "," || character == "}" {
        if let colon, name(object[start..<colon]) == key { return object[colon + 1..<index] }
        (start, colon) = (index + 1, nil)
      }
      switch character {
      case "\"": isInString = true
      case ":" where depth == 1: colon = index
      case "{", "[":
        depth += 1
        if depth == 1 { start = index + 1 }
      case "}", "]": depth -= 1
      default: break
      }
    }
    return nil
  }

  private static func name(_ text: Text) -> String? {
    try? CanonicalJSON.decode(String(decoding: text, as: UTF8.self))
  }
}
