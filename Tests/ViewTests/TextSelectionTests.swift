import QuireTesting
import QuireViews
import SwiftUI
import Testing

@MainActor @Suite struct TextSelectionTests {
  private let text = Box("e\u{301}pi corn")
  private let selection = Box(TextSelection?.none)

  private func offsets(of view: some View) -> Input<Range<Int>?>? {
    if case .field(let field) = element(of: view).control { field.selection } else { nil }
  }

  @Test func aSelectionGoesBothWaysInScalars() {
    let field = TextField("Crop", text: text.binding, selection: selection.binding)
    offsets(of: field)?.set(5..<9)
    #expect(selection.value == text.value.range(of: "corn").map(TextSelection.init))
    selection.value = TextSelection(insertionPoint: text.value.index(after: text.value.startIndex))
    #expect(offsets(of: field)?.value == 2..<2 && selection.value?.isInsertion == true)
  }

  @Test func oneThatWasMadeForALongerTextStopsAtTheEnd() {
    let editor = TextEditor(text: text.binding, selection: selection.binding)
    offsets(of: editor)?.set(1..<99)
    text.value = "ab"
    #expect(offsets(of: editor)?.value == 1..<2)
  }

  @Test func aSearchIsPresentedWhileItHasText() throws {
    let (query, isPresented) = (Box(""), Box(false))
    let screen = TestScreen(
      Text("A").searchable(text: query.binding, isPresented: isPresented.binding))
    try screen.type("oat", into: "Search")
    #expect(isPresented.value)
    isPresented.value = false
    #expect(screen.texts == ["A"] && query.value.isEmpty)
  }
}
