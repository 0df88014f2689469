import QuireTesting
import QuireViews
import SwiftUI
import Testing

@MainActor @Suite struct FormTests {
  let log = Log()

  private func sheet(_ content: some View) -> TestScreen {
    TestScreen(Text("").sheet(isPresented: .constant(true)) { NavigationStack { content } })
  }

  @Test func returnPressesTheConfirmingButtonOfASheet() throws {
    let screen = sheet(
      With("") { name in
        Form {
          TextField("Name", text: name)
          TextField("Tag", text: name).onSubmit { log.entries.append("submitted") }
          Button("Clear") { log.entries.append("cleared") }.keyboardShortcut("k")
        }
        .toolbar {
          ToolbarItem(placement: .confirmationAction) {
            Button("Keep") { log.entries.append("kept") }.disabled(name.wrappedValue.isEmpty)
          }
        }
      })
    try screen.submit("Name")
    try screen.type("Jug", into: "Name")
    try screen.submit("Tag")
    try screen.submit("Name")
    try screen.press("k", modifiers: .command)
    #expect(log.take() == ["submitted", "kept", "cleared"])
  }

  @Test(arguments: [
    ("en_US", "2031-03-04", 3), ("en_US", "3/4/31", 3), ("en_GB", "3/4/2031", 4),
    ("de_DE", "3.4.2031", 4),
    ("en_US", " March 4, 2031 ", 3), ("en_US", "2/30/2031", 1), ("en_US", "3/4/203", 1),
    ("en_US", "soon", 1),
  ])
  func aDateCanBeTyped(locale: String, text: String, month: Int) throws {
    let date = Box(Date(timeIntervalSince1970: 3600))
    let screen = TestScreen(
      DatePicker("Due", selection: Bindable(date).value)
        .environment(\.locale, Locale(identifier: locale)).environment(\.timeZone, .gmt))
    try screen.type(text, into: "Due")
    let parts = Calendar(identifier: .gregorian).dateComponents(in: .gmt, from: date.value)
    #expect([parts.year, parts.month, parts.hour] == [month == 1 ? 1970 : 2031, month, 1])
  }

  @Test func aRowsBindingStaysWithItsElement() {
    struct Note: Identifiable {
      let id: Int
      var text = ""
    }
    let notes = Box((1...3).map { Note(id: $0) })
    var rows: [Int: Binding<Note>] = [:]
    let screen = TestScreen(
      Inline {
        ForEach(Bindable(notes).value.filter { $0.id > 0 }) { note in
          rows[note.id] = rows[note.id] ?? note
          return Text(note.wrappedValue.text)
        }
      })
    notes.value = [notes.value[2], notes.value[1]]
    (rows[1]!.wrappedValue.text, rows[3]!.wrappedValue.text) = ("gone", "moved")
    #expect(screen.texts == ["moved", ""] && rows[1]!.wrappedValue.id == 1)
  }

  @Test func aRowsBindingFollowsAnEditOfItsIdentifier() {
    let words = Box(["a", "b"])
    var first: Binding<String>?
    _ = TestScreen(
      ForEach(Bindable(words).value, id: \.self) { word in
        first = first ?? word
        return EmptyView()
      })
    for text in ["ab", "abc"] { first?.wrappedValue = text }
    #expect(words.value == ["abc", "b"])
  }

  @Test func aNestedStackCanHideTheBackButton() throws {
    let screen = TestScreen(
      NavigationStack {
        NavigationLink("Open") { NavigationStack { Text("In").navigationBarBackButtonHidden() } }
      })
    try screen.tap("Open")
    #expect(throws: TestScreenError.self) { try screen.tap("Back") }
  }

  @Test(arguments: [true, false])
  func everyVariantOfASymbolIsDrawnItsOwnWay(hasBootstrapIcons: Bool) {
    let variants = [
      "", ".fill", ".slash", ".slash.fill", ".circle", ".circle.fill", ".square", ".badge.plus",
    ]
    for base in ["star", "bell", "pin", "heart", "checkmark", "7", "unheard.of"] {
      let drawings = variants.map { variant in
        SymbolDrawing(base + variant) {
          if case .bootstrap(let name) = $0 {
            hasBootstrapIcons && ["star", "star-fill", "check-lg", "check-circle"].contains(name)
          } else {
            true
          }
        }
      }
      #expect(Set(drawings).count == variants.count, "\(base)")
      #expect(drawings[0].isKnown == (base != "unheard.of"))
    }
    #expect(
      ["plus", "trash.fill", "bolt.slash"].map { Image(systemName: $0).spokenName } == [
        "Add", "Delete", "Bolt slash",
      ])
  }
}
