/// Tells a Swift file's code from its comments and literals.
struct Lexer {
  /// What has been opened and not yet closed.
  private enum Context {
    case comment, parenthesis
    /// A string or an extended regex, with what ends it and what starts an escape in it.
    case literal(end: String, escape: String)
  }

  private var open: [Context] = []
  private var rest: Substring.UTF8View = ""[...].utf8

  /// The lines without their comments, and with nothing of their literals.
  static func code(of lines: [Substring]) -> [String] {
    var lexer: Lexer = Lexer()
    return lines.map { lexer.code(of: $0) }
  }

  private mutating func code(of line: Substring) -> String {
    var code: [UInt8] = []
    rest = line.utf8
    while let byte: UInt8 = rest.first {
      switch open.last {
      case .comment:
        if skip("*/") {
          open.removeLast()
        } else if skip("/*") {
          open.append(.comment)
        } else {
          rest = rest.dropFirst()
        }
      case .literal(let end, let escape):
        if skip(end) {
          open.removeLast()
        } else if skip(escape), skip("(") {
          open.append(.parenthesis)
        } else {
          rest = rest.dropFirst()
        }
      case .parenthesis, nil:
        if "/#\"".utf8.contains(byte), opensCommentOrLiteral() { continue }
        if open.isEmpty {
          code.append(byte)
        } else if byte == UInt8(ascii: "(") {
          open.append(.parenthesis)
        } else if byte == UInt8(ascii: ")") {
          open.removeLast()
        }
        // In a bare regex, an escaped character opens nothing.
        rest = rest.dropFirst(byte == UInt8(ascii: "\\") ? 2 : 1)
      }
    }
    // A quote in a bare regex would otherwise hide the rest of the file.
    if case .literal("\"", _) = open.last { open.removeLast() }
    return String(decoding: code, as: UTF8.self).trimmed
  }

  private mutating func opensCommentOrLiteral() -> Bool {
    let hashes: String = String(
      repeating: "#", count: rest.prefix { $0 == UInt8(ascii: "#") }.count)
    if skip("//") {
      rest = rest.suffix(0)
    } else if skip("/*") {
      open.append(.comment)
    } else if let mark: String = (["\"\"\"", "\""] + (hashes.isEmpty ? [] : ["/"])).first(where: {
      skip(hashes + $0)
    }) {
      open.append(.literal(end: mark + hashes, escape: "\\" + hashes))
    } else {
      return false
    }
    return true
  }

  private mutating func skip(_ text: String) -> Bool {
    guard rest.starts(with: text.utf8) else { return false }
    rest = rest.dropFirst(text.utf8.count)
    return true
  }
}
