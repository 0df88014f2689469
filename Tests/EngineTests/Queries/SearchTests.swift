import Foundation
import QuireStore
import TestSupport
import Testing

@Suite struct SearchTests {
  /// Searches compare bytes where they can, and must still give the answers of Foundation and Swift.
  @Test func theQuickSearchesAreFoundations() {
    var random = SeededGenerator(seed: 0)
    let latin = (0..<0x190).compactMap(Unicode.Scalar.init).map(String.init)
    let common = ["a", "A", "e", "é", "É", "s", "ß", "i", "İ", "ı", "\r", "\n", "\u{301}", " "]
    func text(_ lengths: ClosedRange<Int>) -> String {
      (0..<random.pick(lengths)).map { _ in random.pick(random.pick([latin, common, common])) }
        .joined()
    }
    func contains<Text: Collection<Character>>(_ text: Text, _ part: Text) -> Bool {
      text.contains(part)
    }
    let letters = latin.flatMap { letter in ["a", "E", "i", "s", "'"].map { ("x\(letter)y", $0) } }
    for (text, pattern) in letters + (0..<4000).map({ _ in (text(0...6), text(0...2)) }) {
      let expected = [
        contains(text, pattern), text.starts(with: pattern),
        text.localizedStandardContains(pattern),
      ]
      #expect(
        TextTest.allCases.map { $0.evaluate(text, pattern) } == expected, "\([text, pattern])")
    }
  }
}
