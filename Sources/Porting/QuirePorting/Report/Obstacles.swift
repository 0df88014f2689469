/// What in a Swift file stands in the way on Linux, each with its line.
struct Obstacles {
  /// An `#if` whose `#endif` is yet to come.
  private struct Block {
    let line: Int
    let opening: String
    var namesSystem: Bool = false
    var mayBeTaken: Bool = false
    var isDecided: Bool = false
    var isActive: Bool = false
  }

  private(set) var missingImports: [(line: Int, module: String)] = []
  /// Each `#if os(…)` of which no branch is compiled.
  private(set) var missingBranches: [(line: Int, text: String)] = []

  init(in lines: [Substring], condition: Condition) {
    let declaration: Regex<(Substring, Substring)> =
      /(?:@\w+(?:\([^)]*\))?\s+|(?:public|package|internal|fileprivate|private)\s+)*import\s+(?:(?:struct|class|enum|protocol|typealias|func|var|let)\s+)?(\w+)/
    var blocks: [Block] = []
    for (index, line) in Self.code(of: lines).enumerated() {
      let directive: Substring =
        line.hasPrefix("#") ? line.dropFirst().prefix(while: \.isLetter) : ""
      if directive == "if" { blocks.append(Block(line: index + 1, opening: line)) }
      if ["if", "elseif", "else"].contains(directive), var block: Block = blocks.popLast() {
        let holds: Bool? =
          directive == "else" ? true : condition.holds(line.dropFirst(directive.count + 1))
        block.namesSystem = block.namesSystem || line.contains("os(")
        block.isActive = !block.isDecided && holds != false
        block.mayBeTaken = block.mayBeTaken || block.isActive
        block.isDecided = block.isDecided || holds == true
        blocks.append(block)
      } else if directive == "endif", let block: Block = blocks.popLast() {
        if block.namesSystem, !block.mayBeTaken, blocks.allSatisfy(\.isActive) {
          missingBranches.append((block.line, block.opening))
        }
      } else if blocks.allSatisfy(\.isActive), line.contains("import"),
        let module: Substring = line.prefixMatch(of: declaration.wordBoundaryKind(.simple))?.1,
        !condition.modules.contains(String(module))
      {
        missingImports.append((index + 1, String(module)))
      }
    }
  }

  /// The lines without their comments, and with nothing of their string literals.
  private static func code(of lines: [Substring]) -> [String] {
    var (commentDepth, isInLongString): (Int, Bool) = (0, false)
    return lines.map { line in
      var (rest, code, isInString): (Substring.UTF8View, [UInt8], Bool) = (line.utf8, [], false)
      func skip(_ text: String) -> Bool {
        guard rest.starts(with: text.utf8) else { return false }
        rest = rest.dropFirst(text.utf8.count)
        return true
      }
      while let byte: UInt8 = rest.first {
        let isQuoted: Bool = isInString || isInLongString
        if !"/*\"\\".utf8.contains(byte) {
          if !isQuoted, commentDepth == 0 { code.append(byte) }
          rest = rest.dropFirst()
        } else if !isQuoted, skip("/*") {
          commentDepth += 1
        } else if commentDepth > 0 {
          if skip("*/") { commentDepth -= 1 } else { rest = rest.dropFirst() }
        } else if !isQuoted, skip("//") {
          break
        } else if !isInString, skip("\"\"\"") {
          isInLongString.toggle()
        } else if !isInLongString, skip("\"") {
          isInString.toggle()
        } else {
          rest = rest.dropFirst(byte == UInt8(ascii: "\\") ? 2 : 1)
        }
      }
      return String(decoding: code, as: UTF8.self).trimmed
    }
  }
}
