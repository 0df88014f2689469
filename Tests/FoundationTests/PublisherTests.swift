import Foundation
import QuireFoundation
import Testing

@MainActor
private final class Search: ObservableObject {
  @Published var text = ""
  @Published private(set) var hits: [Int] = []

  func hit() { hits.append(hits.count) }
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
