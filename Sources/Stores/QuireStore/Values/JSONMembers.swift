import Foundation

/// Reads and edits the members of JSON objects. It works on the text, since parsing would round numbers.
package enum JSONMembers {
  private typealias Text = Slice<UnsafeBufferPointer<UInt8>>

  /// A member of an object, as a column of that type would have it. It is null if it is absent, or is
  /// something else.
  package static func value(
    _ key: UnsafeBufferPointer<UInt8>, in json: UnsafeBufferPointer<UInt8>, as type: ValueType
  ) -> StoreValue {
    guard let text = member(key, of: json[...])?.value, !text.elementsEqual("null".utf8) else {
      return .null
    }
    let spelling: String =
      (type == .json ? nil : string(text)) ?? String(decoding: text, as: UTF8.self)
    return StoreValue(storedText: spelling, as: type) ?? .null
  }

  package static func value(at path: [String], in json: String, as type: ValueType) -> StoreValue {
    guard var key = path.first else { return .text(json) }
    var text: String = json
    let found: StoreValue = key.withUTF8 { key in
      text.withUTF8 { value(key, in: $0, as: path.count == 1 ? type : .json) }
    }
    guard path.count > 1, let inner = found.text else { return found }
    return value(at: Array(path.dropFirst()), in: inner, as: type)
  }

  /// The names of an object's members.
  package static func keys(of json: String) -> [String] {
    let object: Any? = try? JSONSerialization.jsonObject(with: Data(json.utf8))
    return (object as? [String: Any])?.keys.sorted() ?? []
  }

  /// A hash that objects with the same names, in the same order, share.
  package static func shape(of json: String) -> Int {
    var (json, hasher): (String, Hasher) = (json, Hasher())
    json.withUTF8 { bytes in
      _ = firstMember(of: bytes[...]) { name in
        hasher.combine(bytes: UnsafeRawBufferPointer(UnsafeBufferPointer(rebasing: name)))
        return false
      }
    }
    return hasher.finalize()
  }

  /// `json` with the member at `path` taken from `source`. Nil unless `source` has that member, and
  /// both have objects all the way to it.
  package static func copying(_ path: [String], from source: String, into json: String) -> String? {
    guard let key = path.last, let name = try? JSONEncoder().encode(key),
      let value = withMember(at: path, of: source, { Array($0) }),
      withMember(at: path, of: json, \.count) == nil,
      let (brace, isEmpty) = withMember(
        at: path.dropLast(), of: json,
        { ($0.firstIndex(of: UInt8(ascii: "{")), !$0.contains(UInt8(ascii: ":"))) }),
      let brace
    else { return nil }
    var bytes: [UInt8] = Array(json.utf8)
    bytes.insert(contentsOf: name + ":".utf8 + value + (isEmpty ? "" : ",").utf8, at: brace + 1)
    return String(decoding: bytes, as: UTF8.self)
  }

  /// An object without one member. Its value stays, under a name that no type asks for.
  package static func hiding(_ key: String, in json: String) -> String {
    var name: String = key
    var bytes: [UInt8] = Array(json.utf8)
    let range: Range<Int>? = name.withUTF8 { name in
      bytes.withUnsafeBufferPointer { member(name, of: $0[...])?.name.indices }
    }
    if let range { bytes.replaceSubrange(range, with: #""""#.utf8) }
    return String(decoding: bytes, as: UTF8.self)
  }

  private static func withMember<Result>(
    at path: some Sequence<String>, of json: String, _ body: (Text) -> Result
  ) -> Result? {
    var json: String = json
    return json.withUTF8 { bytes in
      var text: Text? = bytes[...]
      for var key in path {
        text = key.withUTF8 { key in text.flatMap { member(key, of: $0)?.value } }
      }
      return text.map(body)
    }
  }

  private static func member(_ key: UnsafeBufferPointer<UInt8>, of object: Text)
    -> (name: Text, value: Text)?
  {
    firstMember(of: object) { isName($0, of: key) }
  }

  private static func firstMember(of object: Text, whereName isWanted: (Text) -> Bool)
    -> (name: Text, value: Text)?
  {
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
        if let colon, case let name = trimmed(object[start..<colon]), isWanted(name) {
          return (name, trimmed(object[colon + 1..<index]))
        }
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

  private static func isName(_ text: Text, of key: UnsafeBufferPointer<UInt8>) -> Bool {
    text.contains(UInt8(ascii: "\\"))
      ? string(text)?.utf8.elementsEqual(key) == true
      : text.dropFirst().dropLast().elementsEqual(key)
  }

  /// Nil unless the text is a string.
  private static func string(_ text: Text) -> String? {
    guard text.first == UInt8(ascii: "\"") else { return nil }
    return text.contains(UInt8(ascii: "\\"))
      ? try? JSONDecoder().decode(String.self, from: Data(text))
      : String(decoding: UnsafeBufferPointer(rebasing: text.dropFirst().dropLast()), as: UTF8.self)
  }

  private static func trimmed(_ text: Text) -> Text {
    var text: Text = text.drop { $0 <= UInt8(ascii: " ") }
    while let last = text.last, last <= UInt8(ascii: " ") { text = text.dropLast() }
    return text
  }
}
