import QuireTesting
import QuireViews
import SwiftUI
import Testing

@MainActor struct ListTests {
  private final class Item: Identifiable {
    var id: Int

    init(id: Int) { self.id = id }
  }

  @Test func longListEvaluatesOnlyTheRowsOnShow() throws {
    let log = Log()
    let screen = TestScreen(
      With(Array(0..<100_000)) { $numbers in
        List {
          ForEach(numbers, id: \.self) { number in
            log.note("\(number)")
            Text("\(number)")
          }
          .onMove { numbers.move(fromOffsets: $0, toOffset: $1) }
        }
      })
    try screen.moveRows([1], to: 100_000)
    #expect(screen.texts.prefix(2) == ["0", "2"])
    try screen.scroll(toRow: 99_999)
    #expect(screen.texts.suffix(2) == ["99999", "1"])
    #expect(Set(log.entries).count < 110)
  }

  @Test func readerScrollsToARow() throws {
    let screen = TestScreen(
      ScrollViewReader { proxy in
        List(0..<5000, id: \.self) { Text("\($0)") }
        Button("Jump") { proxy.scrollTo(4000) }
      })
    try screen.tap("Jump")
    #expect(screen.texts.first == "4000")
  }

  @Test func rowsThatScrollAwayDisappear() throws {
    let log = Log()
    let screen = TestScreen(
      List(0..<5000) { number in Text("\(number)").onDisappear { log.entries.append("\(number)") } }
    )
    try screen.scroll(toRow: 10)
    #expect(Set(log.entries) == Set((1..<10).map(String.init)))
  }

  @Test func sectionsInAForEachStayVirtual() {
    let log = Log()
    let screen = TestScreen(
      List {
        ForEach(["A", "B"], id: \.self) { name in
          Section(name) {
            ForEach(0..<50_000) { number in
              log.note("\(name)\(number)")
              Text("\(number)")
            }
          }
        }
      })
    #expect(screen.texts.prefix(3) == ["A", "0", "1"])
    #expect(Set(log.entries).count < 60)
  }

  @Test func objectsKeepTheirRowsWhenTheirIdentifierChanges() throws {
    let items = Box([Item(id: 1)])
    let screen = TestScreen(Inline { List(items.value) { _ in Counter(name: "Row") } })
    try screen.tap("Row 0")
    items.value[0].id = 2
    items.value.insert(Item(id: 1), at: 0)
    #expect(screen.texts == ["Row 0", "Row 1"])
  }

  @Test func equalIdentifiersEachGetARow() {
    #expect(TestScreen(List(["a", "a", "b"], id: \.self) { Text($0) }).texts == ["a", "a", "b"])
  }

  @Test func offsetsAreThoseOfEachForEach() throws {
    let log = Log()
    let screen = TestScreen(
      List {
        Text("Fixed")
        ForEach(["A", "B"], id: \.self) { name in
          Section(name) {
            ForEach(0..<2) { Text("\($0)").deleteDisabled(name == "A" && $0 == 0) }
              .onDelete { log.entries.append("\(name) \(Array($0))") }
              .onMove { log.entries.append("\(name) \(Array($0)) to \($1)") }
          }
        }
      })
    try screen.deleteRows([4])
    try screen.moveRows([1], to: 3)
    try screen.moveRows([4], to: 3)
    #expect(log.take() == ["B [1]", "A [0] to 2", "B [1] to 0"])
    #expect(throws: TestScreenError.self) { try screen.deleteRows([0]) }
    #expect(throws: TestScreenError.self) { try screen.deleteRows([1]) }
    #expect(throws: TestScreenError.self) { try screen.deleteRows([5]) }
    #expect(throws: TestScreenError.self) { try screen.moveRows([1], to: 5) }
    #expect(log.entries.isEmpty)
  }

  @Test func selectionFollowsItsRowEvenOffScreen() throws {
    let (numbers, selection) = (Box(Array(0..<3000)), Box<Int?>(2500))
    let screen = TestScreen(
      Inline {
        List(numbers.value, id: \.self, selection: Bindable(selection).value) { Text("\($0)") }
      })
    numbers.value.removeFirst()
    #expect(screen.selectedRows == [2499])
    try screen.selectRow(0)
    #expect(selection.value == 1)
  }

  @Test func menuDeletesTheWholeSelection() throws {
    let (names, selection) = (Box(["A", "B", "C"]), Box(Set<String>()))
    let screen = TestScreen(
      Inline {
        List(selection: Bindable(selection).value) {
          ForEach(names.value, id: \.self) { name in
            Text(name).swipeActions { Button("Copy") { names.value.append(name + "2") } }
          }
          .onDelete { names.value.remove(atOffsets: $0) }
        }
      })
    try screen.tap("Copy", inMenuOfRow: 1)
    try screen.selectRows([0, 2])
    try screen.tap("Delete", inMenuOfRow: 2)
    #expect(screen.texts == ["B", "B2"])
  }

  @Test func rowsEditTheirElementsThroughBindings() throws {
    struct Chore: Identifiable {
      let id: String
      var isDone = false
    }
    let screen = TestScreen(
      With([Chore(id: "Wash"), Chore(id: "Dry")]) { $chores in
        List($chores) { $chore in Toggle(chore.id, isOn: $chore.isDone) }
        Button("Clear") { chores.removeAll(where: \.isDone) }
      })
    try screen.tap("Wash")
    try screen.tap("Clear")
    #expect(screen.texts == ["Dry", "Clear"])
  }

  @Test func editActionsChangeTheArray() throws {
    let screen = TestScreen(
      With(["A", "B", "C"]) { List($0, id: \.self, editActions: .all) { Text($0.wrappedValue) } })
    try screen.moveRows([2], to: 0)
    try screen.deleteRows([1])
    #expect(screen.texts == ["C", "B"])
  }

  @Test func sectionFoldsAway() throws {
    let screen = TestScreen(
      With(true) { $isOpen in List { Section("Title", isExpanded: $isOpen) { Text("Row") } } })
    #expect(screen.texts == ["Title", "Row"])
    try screen.tap("Title")
    #expect(screen.texts == ["Title"])
  }

  @Test func movingOneRowTouchesOneRow() {
    let old = Array(0..<100_000)
    #expect(
      Splice.steps(from: old, to: old.dropFirst() + [0]).map { $0.removed + $0.inserted } == [1, 1])
    #expect(
      Splice.steps(from: old, to: [99_999] + old.dropLast()).map { $0.removed + $0.inserted } == [
        1, 1,
      ])
  }

  @Test func splicesTurnAnyListIntoAnyOther() {
    var seed: UInt64 = 7
    func next(_ bound: Int) -> Int {
      seed = seed &* 6_364_136_223_846_793_005 &+ 1
      return Int(seed >> 33) % bound
    }
    for _ in 0..<500 {
      let old = (0..<next(30)).map { _ in next(40) }
      var new = old
      for _ in 0..<next(8) {
        let value = next(2) == 0 && !new.isEmpty ? new.remove(at: next(new.count)) : next(60)
        if next(3) > 0 { new.insert(value, at: next(new.count + 1)) }
      }
      var result = old
      for step in Splice.steps(from: old, to: new) {
        result.replaceSubrange(
          step.position..<step.position + step.removed,
          with: new.dropFirst(step.position).prefix(step.inserted))
      }
      #expect(result == new)
    }
  }

  @Test func offsetsSkipRowsThatShowNothing() throws {
    let numbers = Box([1, 2, 3, 4])
    let screen = TestScreen(
      Inline {
        List {
          ForEach(numbers.value, id: \.self) { if $0.isMultiple(of: 2) { Text("\($0)") } }
            .onDelete { numbers.value.remove(atOffsets: $0) }
        }
      })
    try screen.deleteRows([1])
    #expect(numbers.value == [1, 2, 3])
  }
}
