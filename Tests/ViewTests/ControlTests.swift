import QuireTesting
import SwiftUI
import Testing

@MainActor struct ControlTests {
  @Test func missListsTheLabelsAndDisabledButtonRefuses() {
    let screen = TestScreen(
      HStack {
        Button("Add", systemImage: "plus") {}
        Button("Save") { Issue.record("A disabled button ran.") }.disabled(true)
      })
    let miss = #expect(throws: TestScreenError.self) { try screen.tap("Ad") }
    #expect(miss?.description.contains(#"["Add", "Save"]"#) == true)
    let refusal = #expect(throws: TestScreenError.self) { try screen.tap("Save") }
    #expect(refusal?.description.contains("disabled") == true)
  }

  @Test func rangeTagsItsRowsByOffset() throws {
    let rating = Box(3)
    let screen = TestScreen(
      Picker("Rating", selection: Bindable(rating).value) { ForEach(1..<6) { Text(String($0)) } })
    #expect(try screen.selection(in: "Rating") == "4")
    try screen.pick("1", in: "Rating")
    #expect(rating.value == 0)
  }

  @Test func optionalSelectionTakesPlainOptionalAndNilTags() throws {
    let choice = Box<String?>(nil)
    let screen = TestScreen(
      Picker("Pet", selection: Bindable(choice).value) {
        Text("None").tag(nil as String?)
        Divider()
        Text("Cat").tag("cat")
        Text("Dog").tag(Optional("dog"))
      })
    #expect(try screen.selection(in: "Pet") == "None")
    for (option, value) in [("Cat", "cat"), ("Dog", "dog"), ("None", nil)] {
      try screen.pick(option, in: "Pet")
      #expect(choice.value == value)
      #expect(try screen.selection(in: "Pet") == option)
    }
  }

  @Test func sortDescriptorsAreTagsInAMenu() throws {
    struct Place {
      let name: String
      let rank: Int
    }
    let order = Box([SortDescriptor(\Place.name)])
    let screen = TestScreen(
      Menu("Sort") {
        Picker("By", selection: Bindable(order).value) {
          Text("Name").tag([SortDescriptor(\Place.name)])
          Text("Rank").tag([SortDescriptor(\Place.rank, order: .reverse)])
        }
      })
    try screen.tap("Rank")
    #expect(order.value.first?.keyPath == \Place.rank)
    #expect(try screen.selection(in: "By") == "Rank")
  }

  @Test func valueFieldKeepsWhatIsTypedUntilEditingEnds() throws {
    let amount = Box(1.0)
    let style = FloatingPointFormatStyle<Double>(locale: Locale(identifier: "en_US"))
    let screen = TestScreen(TextField("Amount", value: Bindable(amount).value, format: style))
    try screen.type("2.50", into: "Amount")
    #expect(amount.value == 2.5)
    #expect(try screen.text(in: "Amount") == "2.50")
    try screen.type("two", into: "Amount")
    try screen.submit("Amount")
    #expect(try screen.text(in: "Amount") == "2.5")
    try screen.type("3.", into: "Amount")
    amount.value = 9
    #expect(try screen.text(in: "Amount") == "9")
  }

  @Test func valuesStayInTheirRanges() throws {
    let (count, level, day) = (Box(1), Box(0.0), Box(Date(timeIntervalSince1970: 0)))
    let limit = Date(timeIntervalSince1970: 100)
    let screen = TestScreen(
      Form {
        Stepper("Count", value: Bindable(count).value, in: 0...4, step: 2)
        Slider(value: Bindable(level).value, in: 0...10, step: 5) { Text("Level") }
        DatePicker("Day", selection: Bindable(day).value, in: ...limit)
      })
    try screen.increment("Count")
    try screen.increment("Count")
    #expect(throws: TestScreenError.self) { try screen.increment("Count") }
    try screen.set("Level", to: 6.1)
    try screen.set("Day", to: .distantFuture)
    #expect((count.value, level.value, day.value) == (4, 5, limit))
  }

  @Test func typingFocusesAndEnterSubmits() throws {
    struct Login: View {
      @FocusState private var focus: Int?

      var body: some View {
        TextField("Name", text: .constant("")).focused($focus, equals: 1).onSubmit { focus = 2 }
        SecureField("Password", text: .constant("")).focused($focus, equals: 2)
        Text("\(focus ?? 0)")
      }
    }
    let screen = TestScreen(Login())
    try screen.type("Ada", into: "Name")
    #expect(screen.texts == ["1"])
    try screen.submit("Name")
    #expect(screen.texts == ["2"])
  }

  @Test func shortcutsGesturesAndCustomStylesAct() throws {
    struct Bracketed: ButtonStyle {
      func makeBody(configuration: Configuration) -> some View {
        Text("[")
        configuration.label
      }
    }
    let log = Log()
    let screen = TestScreen(
      VStack {
        Button("New") { log.entries.append("new") }.keyboardShortcut("n").buttonStyle(Bracketed())
        Image(systemName: "star").onTapGesture { log.entries.append("star") }
      })
    try screen.press("n", modifiers: .control)
    try screen.tap("star")
    #expect(log.entries == ["new", "star"])
    #expect(screen.texts == ["[", "New"])
    #expect(throws: TestScreenError.self) { try screen.press("n") }
  }

  @Test func textInterpolatesAndInflects() {
    let screen = TestScreen(
      VStack {
        Text("\(1.234, specifier: "%.1f") and \(Text("*more*" as String)), 100%")
        Text("^[\(1) story](inflect: true), ^[\(2) story](inflect: true)")
        (Text("a").bold() + Text("b")).textCase(.uppercase)
      })
    #expect(screen.texts == ["1.2 and *more*, 100%", "1 story, 2 stories", "AB"])
  }

  @Test func olderFieldReportsEditingAndEscapeReachesItsCommand() throws {
    let log = Log()
    let screen = TestScreen(
      TextField("Name", text: .constant("")) {
        log.entries.append("editing \($0)")
      } onCommit: {
        log.entries.append("commit")
      }
      .onExitCommand { log.entries.append("exit") })
    try screen.type("A", into: "Name")
    try screen.submit("Name")
    try screen.press(.escape)
    #expect(log.entries == ["editing true", "commit", "exit"])
  }
}
