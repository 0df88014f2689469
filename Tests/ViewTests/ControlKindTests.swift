import QuireTesting
import QuireViews
import SwiftUI
import Testing

extension Element {
  fileprivate var field: Field? { if case .field(let field) = control { field } else { nil } }

  fileprivate var fractions: [Double?] {
    descendants.flatMap { if case .progress(let value) = $0.kind { [value] } else { [Double?]() } }
  }
}

@MainActor struct ControlKindTests {
  private let title = "A"
  private let text = Binding.constant("")
  private let url = URL(filePath: "/page")

  @Test func titlesMayBeStringsAndHaveImages() {
    let (flag, number) = (Binding.constant(true), Binding.constant(1))
    func expect(
      _ view: any View, _ images: [String] = [], at location: SourceLocation = #_sourceLocation
    ) {
      check(view, \.name, "A", sourceLocation: location)
      check(view, \.imageNames, images, sourceLocation: location)
    }
    expect(Label("A", image: "b"), ["b"])
    expect(Label(title, image: "b"), ["b"])
    expect(Button(title, systemImage: "b") {}, ["b"])
    expect(Button("A", image: "b") {}, ["b"])
    expect(Button(title, image: "b") {}, ["b"])
    expect(Toggle("A", systemImage: "b", isOn: flag), ["b"])
    expect(Toggle(title, systemImage: "b", isOn: flag), ["b"])
    expect(Picker(title, selection: number) {})
    expect(Picker(selection: number, content: {}, label: { Text("A") }))
    expect(Picker("A", systemImage: "b", selection: number) {}, ["b"])
    expect(Picker(title, systemImage: "b", selection: number) {}, ["b"])
    expect(Menu("A", systemImage: "b") {}, ["b"])
    expect(Menu(title, systemImage: "b") {}, ["b"])
    expect(Stepper(title, value: number))
    expect(Stepper(title, onIncrement: nil, onDecrement: nil))
    expect(DatePicker(title, selection: .constant(.distantPast)))
    expect(ColorPicker(title, selection: .constant(.red)))
    expect(Link(title, destination: url))
    expect(ProgressView(title))
    expect(ProgressView(title, value: 0.5))
    expect(SecureField(title, text: text))
    expect(TextField(title, text: text))
    expect(TextField(title, text: text, onCommit: {}))
    expect(TextField(title, text: text, onEditingChanged: { _ in }))
    expect(TextField(title, value: number, format: .number))
    expect(TextField(title, value: Binding<Int?>.constant(nil), format: .number))
    expect(TextField(title, value: number, formatter: NumberFormatter()))
  }

  @Test func roleGivesAButtonItsTitle() {
    let titles: [ButtonRole: String] = [
      .destructive: "Delete", .cancel: "Cancel", .confirm: "Done", .close: "Close",
    ]
    for (role, title) in titles {
      check(Button(role: role) {}, shows: [title])
      check(Button(role: role) {}, \.action?.role, role)
    }
  }

  @Test func linkOpensItsURLUnlessAHandlerTakesIt() throws {
    let (opened, handled, result) = (Box([URL]()), Box([URL]()), Box(OpenURLAction.Result.handled))
    Desktop.open = { opened.value.append($0) }
    defer { Desktop.open = nil }
    let link = Link("A", destination: url)
    let action = OpenURLAction {
      handled.value.append($0)
      return result.value
    }
    let screen = TestScreen(link.environment(\.openURL, action))
    try screen.tap("A")
    #expect(handled.value == [url] && opened.value.isEmpty)
    result.value = .systemAction
    try screen.tap("A")
    try TestScreen(link).tap("A")
    #expect(opened.value == [url, url])
    check(link, \.styling.button, .link)
  }

  @Test func shareLinkCopiesItsMessageAndItem() throws {
    let copied = Box([String]())
    Desktop.copy = { copied.value.append($0) }
    defer { Desktop.copy = nil }
    try TestScreen(ShareLink(item: url)).tap("Copy")
    try TestScreen(ShareLink(title, item: "Item", message: Text("Look"))).tap("A")
    #expect(copied.value == ["file:///page", "Look\nItem"])
  }

  @Test func labeledContentShowsItsValueAfterItsLabel() {
    let style = IntegerFormatStyle<Int>(locale: Locale(identifier: "de_DE"))
    check(LabeledContent("A", value: "B"), shows: ["A", "B"])
    check(LabeledContent(title, value: "B"), shows: ["A", "B"])
    check(LabeledContent("A", value: 1234, format: style), shows: ["A", "1.234"])
    check(LabeledContent(title, value: 1234, format: style), shows: ["A", "1.234"])
  }

  @Test func hiddenLabelStillNamesItsControl() throws {
    let isOn = Box(false)
    let screen = TestScreen(Toggle("A", isOn: isOn.binding).labelsHidden())
    try screen.tap("A")
    #expect(screen.texts.isEmpty && isOn.value)
  }

  @Test func unavailableContentExplainsItself() throws {
    let detail = Text("B")
    check(ContentUnavailableView("A", systemImage: "b", description: detail), shows: ["A", "B"])
    check(ContentUnavailableView(title, systemImage: "b"), \.imageNames, ["b"])
    check(ContentUnavailableView("A", image: "b"), \.imageNames, ["b"])
    check(ContentUnavailableView.search, \.texts.first, "No Results")
    check(ContentUnavailableView.search(text: "owl"), \.texts.first, "No Results for “owl”")
    let screen = TestScreen(
      ContentUnavailableView(label: { detail }, actions: { Counter(name: "Retry") }))
    try screen.tap("Retry 0")
    #expect(screen.texts == ["B", "Retry 1"])
  }

  @Test func disclosureGroupOpensByItselfOrByItsBinding() throws {
    let own = TestScreen(DisclosureGroup("A") { Text("B") })
    #expect(own.texts == ["A"])
    try own.tap("A")
    #expect(own.texts == ["A", "B"])
    let isOpen = Box(true)
    let bound = TestScreen(DisclosureGroup(title, isExpanded: isOpen.binding) { Text("B") })
    #expect(bound.texts == ["A", "B"])
    try bound.tap("A")
    #expect(bound.texts == ["A"] && !isOpen.value)
  }

  @Test func progressIsAFractionFromZeroToOne() {
    check(ProgressView(), \.fractions, [nil])
    check(ProgressView("A"), shows: ["A"])
    check(ProgressView(value: 1, total: 4), \.fractions, [0.25])
    check(ProgressView(value: 7.0), \.fractions, [1])
    check(ProgressView(value: -1.0), \.fractions, [0])
    check(ProgressView(value: Double.nan), \.fractions, [0])
    check(ProgressView(value: 0, total: 0), \.fractions, [0])
    let gauge = Gauge(
      value: 15, in: 10...30, label: { Text("A") }, currentValueLabel: { Text("B") })
    check(gauge, \.fractions, [0.25])
    check(gauge, shows: ["A", "B"])
  }

  @Test func sliderReportsEditingAndShowsItsEnds() throws {
    let (level, edits) = (Box(0.0), Box([Bool]()))
    let bare = Slider(value: level.binding, in: 0...10) { edits.value.append($0) }
    try TestScreen(bare.accessibilityLabel("A")).set("A", to: 2.5)
    #expect(level.value == 2.5)
    #expect(edits.value == [true, false])
    let labelled = Slider(
      value: level.binding, label: { Text("A") }, minimumValueLabel: { Text("Low") },
      maximumValueLabel: { Text("High") })
    let screen = TestScreen(labelled)
    try screen.set("A", to: 7)
    #expect(level.value == 1)
    #expect(screen.texts == ["Low", "High"])
  }

  @Test func stepperRunsTheActionsThatItHas() throws {
    let count = Box(0)
    let screen = TestScreen(Stepper("A", onIncrement: nil, onDecrement: { count.value -= 5 }))
    try screen.decrement("A")
    #expect(throws: TestScreenError.self) { try screen.increment("A") }
    try TestScreen(Stepper("A", value: count.binding, step: 2)).decrement("A")
    #expect(count.value == -7)
  }

  @Test func datePickerKeepsToEachKindOfRange() throws {
    let (start, end) = (Date(timeIntervalSince1970: 0), Date(timeIntervalSince1970: 100))
    let date = Box(start)
    func choose(_ wanted: Date, in range: some RangeExpression<Date>) throws -> Date {
      try TestScreen(DatePicker("A", selection: date.binding, in: range)).set("A", to: wanted)
      return date.value
    }
    #expect(try choose(.distantFuture, in: start...end) == end)
    #expect(try choose(.distantPast, in: start..<end) == start)
    #expect(try choose(start, in: end...) == end)
    #expect(try choose(.distantFuture, in: ..<start) <= start)
    var shown: DatePickerComponents?
    let picker = DatePicker("A", selection: date.binding, displayedComponents: .hourAndMinute)
    if case .date(_, let components) = element(of: picker).control { shown = components }
    #expect(shown == .hourAndMinute)
  }

  @Test func colourPickerEditsItsColour() {
    let color = Box(Color.red)
    let picker = ColorPicker("A", selection: color.binding, supportsOpacity: false)
    if case .color(let input, supportsOpacity: false) = element(of: picker).control {
      #expect(input.value == .red)
      input.set(.blue)
    }
    #expect(color.value == .blue)
  }

  @Test func fieldsHaveAFormAndAPrompt() throws {
    check(TextField("A", text: text), \.field?.form, .line)
    check(TextField("A", text: text, axis: .vertical), \.field?.form, .growing)
    check(TextField("A", text: text, prompt: Text("B")), \.field?.prompt, "B")
    check(SecureField("A", text: text), \.field?.form, .secret)
    check(SecureField("A", text: text, prompt: Text("B")), \.field?.prompt, "B")
    check(TextEditor(text: text), \.field?.form, .editor)
    let notes = Box("")
    try TestScreen(TextEditor(text: notes.binding)).type("One\nTwo", into: "")
    #expect(notes.value == "One\nTwo")
  }

  @Test func emptyingAFieldClearsOnlyAnOptionalValue() throws {
    let (optional, required) = (Box<Int?>(1), Box(1))
    try TestScreen(TextField("A", value: optional.binding, format: .number)).type("", into: "A")
    try TestScreen(TextField("A", value: required.binding, format: .number)).type("", into: "A")
    #expect(optional.value == nil)
    #expect(required.value == 1)
  }

  @Test func formattersParseNumbersAndDates() throws {
    let (count, day) = (Box(1), Box(Date.distantPast))
    let numbers = TestScreen(TextField("A", value: count.binding, formatter: NumberFormatter()))
    #expect(try numbers.text(in: "A") == "1")
    try numbers.type("42", into: "A")
    try numbers.type("many", into: "A")
    #expect(count.value == 42)
    let formatter = DateFormatter()
    formatter.locale = Locale(identifier: "en_US_POSIX")
    formatter.timeZone = .gmt
    formatter.dateFormat = "yyyy-MM-dd"
    try TestScreen(TextField("A", value: day.binding, formatter: formatter)).type(
      "1970-01-02", into: "A")
    #expect(day.value == Date(timeIntervalSince1970: 86_400))
  }

  @Test func menuReadsEachKindOfViewAsAnItem() throws {
    func outline(_ items: [MenuItem]) -> String {
      items.map { item in
        switch item.content {
        case .action: item.isEnabled ? item.title : "-\(item.title)"
        case .check(let isOn, _), .choice(let isOn, _): isOn ? "+\(item.title)" : item.title
        case .submenu(let inner): "\(item.title)>(\(outline(inner)))"
        case .section(let inner): "\(item.title)[\(outline(inner))]"
        }
      }.joined(separator: " ")
    }
    let isOn = Box(true)
    let picker = Picker("Size", selection: .constant(1)) {
      Text("S").tag(0)
      Section { Text("L").tag(1) }
    }
    let menu = Menu("A") {
      Text("Note")
      Toggle("Wrap", isOn: isOn.binding)
      Divider()
      Section("More") { ControlGroup { Button("Cut") {} } }
      picker
      picker.pickerStyle(.menu)
    }
    let expected = "[-Note +Wrap] [More[Cut] Size[S +L] Size>(S +L)]"
    #expect(outline(element(of: menu).menuItems) == expected)
    try TestScreen(menu).tap("Wrap")
    #expect(!isOn.value)
  }
}
