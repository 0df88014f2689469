import QuireTesting
import SwiftUI
import Testing

private enum GreetingKey: EnvironmentKey {
  static let defaultValue = "Hello"
}

extension EnvironmentValues {
  fileprivate var greeting: String {
    get { self[GreetingKey.self] }
    set { self[GreetingKey.self] = newValue }
  }
}

@MainActor struct StateTests {
  @Test func oneViewValueMountedTwiceHasTwoStates() throws {
    let counter = Counter(name: "A")
    let screen = TestScreen(
      VStack {
        counter
        counter
      })
    try screen.tap("A 0")
    #expect(screen.texts == ["A 1", "A 0"])
  }

  @Test func stateStartsAfreshInAnotherBranchOrWithAnotherID() throws {
    let (flag, id) = (Box(true), Box(1))
    let screen = TestScreen(
      Inline {
        if flag.value { Counter(name: "A") } else { Counter(name: "A") }
        Counter(name: "B").id(id.value)
      })
    try screen.tap("A 0")
    try screen.tap("B 0")
    flag.value = false
    #expect(screen.texts == ["A 0", "B 1"])
    id.value = 2
    #expect(screen.texts == ["A 0", "B 0"])
  }

  @Test func onlyViewsWhoseInputsChangedAreEvaluated() throws {
    struct Child: View {
      let log: Log
      let name: String
      @Binding var text: String
      @Environment(\.greeting) private var greeting

      var body: some View {
        log.note(name)
        Text(text)
      }
    }
    struct Parent: View {
      let log: Log
      @State private var count = 0
      @State private var text = "old"

      var body: some View {
        Button("Count") { count += 1 }
        Button("Edit") { text = "new" }
        Child(log: log, name: ["a name too long", "to be inline"].joined(), text: $text)
          .disabled(count > 0)
        Child(log: log, name: "count \(count)", text: .constant(""))
      }
    }
    let log = Log()
    let screen = TestScreen(Parent(log: log))
    _ = log.take()
    try screen.tap("Count")
    #expect(log.take() == ["count 1"])
    try screen.tap("Edit")
    #expect(log.take() == ["a name too longto be inline"])
  }

  @Test func nestedPrivatePropertiesAreUpdatedInsideOut() throws {
    struct Inner: DynamicProperty {
      @Environment(\.greeting) private var greeting
      @State private var name = "you"
      private(set) var line = ""

      mutating func update() { line = "\(greeting), \(name)" }
      func rename() { name = "me" }
    }
    struct Outer: DynamicProperty {
      let inner = Inner()
      private(set) var shout = ""

      mutating func update() { shout = inner.line + "!" }
    }
    struct Screen: View {
      private let outer = Outer()

      var body: some View { Button(outer.shout) { outer.inner.rename() } }
    }
    let greeting = Box("Hi")
    let screen = TestScreen(Inline { Screen().environment(\.greeting, greeting.value) })
    try screen.tap("Hi, you!")
    greeting.value = "Bye"
    #expect(screen.texts == ["Bye, me!"])
  }

  @Test func bindableWritesToItsObject() throws {
    struct Editor: View {
      @Bindable var box: Box<String>

      var body: some View {
        TextField("Name", text: $box.value)
        Text(box.value)
      }
    }
    let box = Box("")
    let screen = TestScreen(Editor(box: box))
    try screen.type("Ada", into: "Name")
    #expect(box.value == "Ada")
    #expect(screen.texts == ["Ada"])
  }

  @Test func modifierKeepsItsOwnState() throws {
    struct Revealing: ViewModifier {
      @State private var isShown = false

      func body(content: Content) -> some View {
        if isShown { content } else { Button("Show") { isShown = true } }
      }
    }
    let screen = TestScreen(Text("Secret").modifier(Revealing()))
    try screen.tap("Show")
    #expect(screen.texts == ["Secret"])
  }

  @Test func rowsAreDeletedAndMovedWithTheirState() throws {
    let screen = TestScreen(
      With(["A", "B", "C"]) { $names in
        List {
          ForEach(names, id: \.self) { Counter(name: $0) }
            .onDelete { names.remove(atOffsets: $0) }
            .onMove { names.move(fromOffsets: $0, toOffset: $1) }
        }
        .toolbar { Button("Add") { names.append("D") } }
      })
    try screen.tap("A 0")
    try screen.moveRows([0], to: 3)
    try screen.deleteRows([1])
    try screen.tap("Add")
    #expect(screen.texts == ["B 0", "A 1", "D 0", "Add"])
  }

  @Test func changeOnAnotherThreadReachesTheScreen() async {
    nonisolated(unsafe) let box = Box("old")
    let screen = TestScreen(Inline { Text(box.value) })
    await Task.detached { box.value = "new" }.value
    await screen.settle()
    #expect(screen.texts == ["new"])
  }
}
