/// Evaluates the condition of an `#if` as a build on Linux does.
struct Condition {
  /// The modules that can be imported.
  let modules: Set<String>
  /// The compilation conditions that are set.
  let flags: Set<String>

  /// Nil if it depends on something else, such as `DEBUG` or the compiler's version.
  func holds(_ text: Substring) -> Bool? {
    var tokens: ArraySlice<Substring> = text.matches(of: /\w+\s*\([^()]*\)|\w+|&&|\|\||[!()]/).map(
      \.0)[...]
    return either(&tokens)
  }

  private func either(_ tokens: inout ArraySlice<Substring>) -> Bool? {
    chain(&tokens, joinedBy: "||", decidedBy: true) { tokens in
      chain(&tokens, joinedBy: "&&", decidedBy: false, operand)
    }
  }

  private func chain(
    _ tokens: inout ArraySlice<Substring>, joinedBy symbol: Substring, decidedBy decisive: Bool,
    _ next: (inout ArraySlice<Substring>) -> Bool?
  ) -> Bool? {
    var values: [Bool?] = [next(&tokens)]
    while tokens.first == symbol {
      tokens.removeFirst()
      values.append(next(&tokens))
    }
    return values.contains(decisive) ? decisive : values.contains(nil) ? nil : !decisive
  }

  private func operand(_ tokens: inout ArraySlice<Substring>) -> Bool? {
    guard let token: Substring = tokens.popFirst() else { return nil }
    if token == "!" { return operand(&tokens).map(!) }
    if token == "(" {
      defer { _ = tokens.popFirst() }
      return either(&tokens)
    }
    let words: [String] = token.split { "(), .".contains($0) }.map(String.init)
    if token == "DEBUG" { return nil }
    guard words.count > 1 else { return token == "true" || flags.contains(String(token)) }
    return switch words[0] {
    case "os": words[1] == "Linux"
    case "canImport": modules.contains(words[1])
    case "targetEnvironment": false
    default: nil
    }
  }
}
