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
    for (index, line) in Lexer.code(of: lines).enumerated() {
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
      } else if blocks.allSatisfy(\.isActive), line.contains("import") {
        missingImports += line.split(separator: ";")
          .compactMap { $0.trimmed.prefixMatch(of: declaration.wordBoundaryKind(.simple))?.1 }
          .map { (index + 1, String($0)) }.filter { !condition.modules.contains($1) }
      }
    }
  }
}
