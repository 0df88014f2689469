import Combine
import Foundation
import Testing

@MainActor
private final class Search: ObservableObject {
  @Published var text = ""
  @Published private(set) var hits: [Int] = []

  func hit() { hits.append(hits.count) }

  func follow(_ limits: some Publisher<Int, Never>) {
    $text.combineLatest(limits).map { [$0.count, $1] }.assign(to: &$hits)
  }
}

@MainActor
struct PublisherTests {
  @Test func anObjectAnnouncesAChangeBeforeItHappens() {
    let search = Search()
    var seen: [String] = []
    let subscription = search.objectWillChange.sink { seen.append("\(search.text)\(search.hits)") }
    search.text = "a"
    search.hit()
    search.objectWillChange.send()
    subscription.cancel()
    search.text = "b"
    #expect(seen == ["[]", "a[]", "a[0]"])
  }

  @Test func aPropertyPublishesItsValueThenEachNewOne() {
    let search = Search()
    var seen: [Int] = []
    var subscriptions: Set<AnyCancellable> = []
    search.$text.dropFirst().removeDuplicates().filter { $0 != "skip" }.map(\.count)
      .sink { seen.append($0) }
      .store(in: &subscriptions)
    for text in ["a", "a", "skip", "abc"] { search.text = text }
    subscriptions.removeAll()
    search.text = "late"
    #expect(seen == [1, 3])
  }

  @Test func aPropertyCanFollowOthersWithoutKeepingItsObjectAlive() {
    var search: Search? = Search()
    weak let released = search
    let (limit, reset) = (PassthroughSubject<Int, Never>(), PassthroughSubject<Int, Never>())
    var announcements = 0
    let subscription = search?.objectWillChange.sink { announcements += 1 }
    search?.follow(limit.merge(with: reset))
    search?.text = "ab"
    #expect(search?.hits == [])
    limit.send(7)
    #expect(search?.hits == [2, 7])
    reset.send(0)
    #expect(search?.hits == [2, 0] && announcements == 3)
    search = nil
    #expect(released == nil)
    subscription?.cancel()
  }

  @Test func debouncingDeliversOnlyTheLatestValue() async {
    let subject = PassthroughSubject<Int, Never>()
    var subscription: AnyCancellable?
    let first = await withCheckedContinuation { done in
      subscription = subject.debounce(for: .milliseconds(1), scheduler: RunLoop.main)
        .sink { done.resume(returning: $0) }
      for value in 1...3 { subject.send(value) }
    }
    #expect(first == 3)
    subscription?.cancel()
  }

  @Test func aSubscriberCancelledDuringASendIsSkipped() {
    let subject = PassthroughSubject<Int, Never>()
    var subscriptions: [AnyCancellable] = []
    var seen: [Int] = []
    subject.sink { _ in subscriptions.removeAll() }.store(in: &subscriptions)
    subject.sink { seen.append($0) }.store(in: &subscriptions)
    subject.send(1)
    #expect(seen.isEmpty)
  }

  @Test func valuesCanBeDeliveredLaterOnAQueue() async {
    let subject = CurrentValueSubject<Int, Never>(1)
    var seen: [Int] = []
    let subscription = subject.receive(on: DispatchQueue.main).sink { seen.append($0) }
    subject.value = 2
    #expect(seen.isEmpty)
    await withCheckedContinuation { done in DispatchQueue.main.async { done.resume() } }
    #expect(seen == [1, 2])
    subscription.cancel()
  }
}
