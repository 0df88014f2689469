extension LocalizedStringKey.StringInterpolation {
  /// The template with each `^[3 book](inflect: true)` made to agree in number, by the regular
  /// rules of English.
  var inflectedTemplate: String {
    guard template.contains("^[") else { return template }
    return template.replacing(/\^\[([^\]]*)\]\(inflect: ?true\)/) { match in
      let phrase: String = String(match.1)
      let count: String? = phrase.lazy.compactMap { values[$0]?.string }.first
      guard let last: Character = phrase.last, last.isLetter,
        (count ?? phrase.filter(\.isNumber)) != "1"
      else { return phrase }
      if phrase.contains(/[^aeiou]y$/) { return phrase.dropLast() + "ies" }
      return phrase + (phrase.contains(/(s|x|z|ch|sh)$/) ? "es" : "s")
    }
  }
}
