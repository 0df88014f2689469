import Combine
import Testing

struct OperatorTests {
  @Test func theSpellingsOfTypesCombineAndMerge() {
    let (numbers, words) = (CurrentValueSubject<Int, Never>(1), PassthroughSubject<String, Never>())
    var seen: [String] = []
    let subscriptions = [
      Publishers.CombineLatest3(numbers, words, Just(true)).sink { seen.append("\($0)\($1)\($2)") },
      Publishers.CombineLatest(numbers, words).first().sink { seen.append("first \($0)\($1)") },
      Publishers.Merge(words, Just("x")).prefix(2).sink { seen.append($0) },
    ]
    words.send("a")
    words.send("b")
    withExtendedLifetime(subscriptions) {
      #expect(seen == ["x", "1atrue", "first 1a", "a", "1btrue"])
    }
  }
}
