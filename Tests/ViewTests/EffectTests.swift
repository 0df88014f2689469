import Combine
import QuireTesting
import SwiftUI
import Testing

extension EnvironmentValues {
  @Entry fileprivate var depth = 1
  @Entry fileprivate var note: String?
}

@MainActor struct EffectTests {
  private final class Tally: ObservableObject {
    @Published var text = "a"
  }

  @Test func taskRestartsWithItsIDAndEndsWithItsView() async throws {
    let (id, log) = (Box<Int?>(1), Log())
    let screen = TestScreen(
      Inline {
        if let value = id.value {
          Text("").task(id: value) {
            log.entries.append("start \(value)")
            try? await Task.sleep(for: .seconds(600))
            log.entries.append("end \(value)")
          }
        }
      })
    try await screen.settle { log.entries == ["start 1"] }
    id.value = 2
    try await screen.settle { log.entries.count == 3 }
    id.value = nil
    try await screen.settle { log.entries.count == 4 }
    #expect(log.entries.sorted() == ["end 1", "end 2", "start 1", "start 2"])
  }

  @Test func settleLetsATaskFinish() async {
    let screen = TestScreen(With("Loading") { $text in Text(text).task { text = "Loaded" } })
    #expect(screen.texts == ["Loading"])
    await screen.settle()
    #expect(screen.texts == ["Loaded"])
  }

  @Test func onChangeGetsBothValuesAndMayChangeState() {
    let value = Box(1)
    let screen = TestScreen(
      With("") { $text in Text(text).onChange(of: value.value) { text += "\($0)\($1)" } })
    #expect(screen.texts == [""])
    value.value = 2
    #expect(screen.texts == ["12"])
  }

  @Test func stateObjectIsMadeOnceAndWatchedEverywhere() throws {
    struct Reader: View {
      @EnvironmentObject private var tally: Tally

      var body: some View { Text(tally.text) }
    }
    struct Editor: View {
      @Binding var text: String

      var body: some View { TextField("Text", text: $text) }
    }
    struct Owner: View {
      let round: Int
      @StateObject private var tally = Tally()

      var body: some View {
        Editor(text: $tally.text)
        Reader().environmentObject(tally)
      }
    }
    let round = Box(0)
    let screen = TestScreen(Inline { Owner(round: round.value) })
    try screen.type("b", into: "Text")
    round.value = 1
    #expect(screen.texts == ["b"])
    #expect(try screen.text(in: "Text") == "b")
  }

  @Test func environmentCarriesObjectsAndEntries() {
    struct Reader: View {
      @Environment(Box<String>.self) private var box
      @Environment(Box<Int>.self) private var missing: Box<Int>?
      @Environment(\.depth) private var depth
      @Environment(\.note) private var note

      var body: some View { Text("\(box.value) \(missing == nil) \(depth) \(note ?? "none")") }
    }
    let box = Box("a")
    let screen = TestScreen(
      Group {
        Reader()
        Reader().environment(\.depth, 2).environment(\.note, "set")
      }.environment(box))
    box.value = "b"
    #expect(screen.texts == ["b true 1 none", "b true 2 set"])
  }

  @Test func onReceiveRunsForEachValue() {
    let subject = PassthroughSubject<String, Never>()
    let screen = TestScreen(With("") { $text in Text(text).onReceive(subject) { text += $0 } })
    subject.send("a")
    subject.send("b")
    #expect(screen.texts == ["ab"])
  }

  @Test func timersAndTimelinesTick() async throws {
    let timer = Timer.publish(every: 0.001, on: .main, in: .common).autoconnect()
    let (ticks, log) = (Box(0), Log())
    let screen = TestScreen(
      TimelineView(.periodic(from: .now, by: 0.001)) {
        log.note("\($0.date.timeIntervalSince1970)")
      }
      .onReceive(timer) { _ in
        ticks.value += 1
        if ticks.value == 3 { timer.upstream.connect().cancel() }
      })
    try await screen.settle { ticks.value >= 3 && Set(log.entries).count > 10 }
    #expect(ticks.value == 3)
  }

  @Test func preferencesAreCombinedOnTheWayUp() {
    struct Total: PreferenceKey {
      static let defaultValue = 0
      static func reduce(value: inout Int, nextValue: () -> Int) { value += nextValue() }
    }
    let (part, total) = (Box(1), Box(0))
    let screen = TestScreen(
      VStack {
        Inline { Text("\(total.value)").preference(key: Total.self, value: part.value) }
        Spacer().preference(key: Total.self, value: 10)
      }
      .onPreferenceChange(Total.self) { total.value = $0 })
    #expect(screen.texts == ["11"])
    part.value = 2
    #expect(screen.texts == ["12"])
  }

  @Test func closingTheScreenFreesWhatItsViewsHeld() throws {
    weak var released: Box<String>?
    do {
      let box = Box("a")
      released = box
      let screen = TestScreen(
        NavigationStack {
          List(0..<3) { _ in
            NavigationLink(box.value) { TextField("Name", text: Bindable(box).value) }
          }
        })
      try screen.selectRow(0)
    }
    #expect(released == nil)
  }
}
