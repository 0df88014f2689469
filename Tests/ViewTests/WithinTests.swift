import QuireTesting
import SwiftUI
import Testing

@MainActor @Suite struct WithinTests {
  let log = Log()

  @Test func callsStayInsideTheView() throws {
    let screen = TestScreen(
      HStack {
        ForEach(["one", "two"], id: \.self) { name in
          With("") { text in
            VStack {
              Counter(name: "Count").accessibilityIdentifier("counter")
              TextField("Note", text: text)
              List {
                ForEach(0..<2) { Text("\(name) \($0)") }.onDelete {
                  log.entries.append("\(name) \(Array($0))")
                }
              }
            }
          }
          .accessibilityIdentifier(name)
        }
      })
    let (one, two) = (try screen.within("one"), try screen.within("two"))
    try two.within("counter").tap("Count 0")
    try two.type("hello", into: "Note")
    try two.deleteRows([1])
    #expect(two.texts == ["Count 1", "two 0", "two 1"] && one.texts.first == "Count 0")
    #expect(try one.text(in: "Note") == "" && two.text(in: "Note") == "hello")
    #expect(log.take() == ["two [1]"])
    #expect(throws: TestScreenError.self) { try one.tap("Count 1") }
    #expect(throws: TestScreenError.self) { try one.within("two") }
  }

  @Test func aRowHasItsOwnMenu() throws {
    let screen = TestScreen(
      List(["a", "b"], id: \.self) { name in
        Text(name).swipeActions { Button("Pin") { log.entries.append(name) } }
          .accessibilityIdentifier("row \(name)")
      })
    try screen.within("row b").tap("Pin")
    #expect(log.take() == ["b"])
  }

  @Test func aViewThatIsCoveredOrGoneTakesNoInput() throws {
    let screen = TestScreen(
      With(false) { isOpen in
        Button("Open") { isOpen.wrappedValue = true }.accessibilityIdentifier("behind")
          .sheet(isPresented: isOpen) { Counter(name: "Count").accessibilityIdentifier("front") }
      })
    let behind = try screen.within("behind")
    try behind.tap("Open")
    let front = try screen.within("front")
    #expect(behind.texts == ["Open"])
    #expect(
      #expect(throws: TestScreenError.self) { try behind.tap("Open") }?.description.contains(
        "behind") == true)
    try screen.press(.escape)
    #expect(front.texts.isEmpty)
    #expect(throws: TestScreenError.self) { try front.tap("Count 0") }
  }

  @Test func gesturesLinksAndOtherControlsAreReached() throws {
    let color = Box(Color.red)
    let screen = TestScreen(
      With(false) { isOn in
        Text("held").onLongPressGesture { log.entries.append("held") }.onHover {
          log.entries.append("\($0)")
        }
        Text("pulled").gesture(
          DragGesture().onEnded { log.entries.append("\($0.translation.width)") })
        Text("stars").accessibilityAdjustableAction { log.entries.append("\($0)") }
        Toggle("Lit", isOn: isOn)
        ColorPicker("Ink", selection: Bindable(color).value)
      })
    try screen.longPress("held")
    try screen.hover(over: "held")
    try screen.drag("pulled", by: CGSize(width: 2, height: 0))
    try screen.drag("pulled", by: CGSize(width: 40, height: 0))
    try screen.decrement("stars")
    try screen.tap("Lit")
    try screen.set("Ink", to: Color.blue)
    #expect(log.take() == ["held", "true", "40.0", "decrement"])
    #expect(try screen.isOn("Lit") && color.value == .blue)
  }

  @Test func aSelectionHasAMenuAndAPrimaryAction() throws {
    let screen = TestScreen(
      With(Set<Int>()) { selection in
        List(1...3, id: \.self, selection: selection) { Text("\($0)") }
          .contextMenu(forSelectionType: Int.self) { numbers in
            Button("Note") { log.entries.append("\(numbers.sorted())") }
          } primaryAction: {
            log.entries.append("open \($0)")
          }
      })
    try screen.selectRows([0, 1])
    try screen.tap("Note", inMenuOfRow: 1)
    try screen.tap("Note", inMenuOfRow: 2)
    try screen.openRow(0)
    #expect(log.take() == ["[1, 2]", "[3]", "open [1]"])
  }
}
