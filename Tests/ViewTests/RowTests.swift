import QuireTesting
import QuireViews
import SwiftUI
import Testing

private struct Plant: Identifiable, Hashable {
  let id: String
  var height = 1
}

@MainActor struct RowTests {
  private let a = Text("A")
  private let b = Text("B")
  private let c = Text("C")
  private let plants = [Plant(id: "Ash"), Plant(id: "Box")]

  private func effects(of row: some View) -> [Effect] {
    Rendering(List { row }).lines.flatMap(\.elements).flatMap(\.effects)
  }

  @Test func rowsHaveInsetsAndSeparators() {
    let insets = EdgeInsets(top: 1, leading: 2, bottom: 3, trailing: 4)
    #expect(effects(of: a.listRowInsets(insets)) == [.rowInsets(insets)])
    #expect(effects(of: a.listRowSeparator(Visibility.hidden)) == [.rowSeparator(.hidden)])
    #expect(effects(of: a.listRowSeparator(.hidden, edges: .top)) == [.rowSeparator(.automatic)])
    #expect(effects(of: a.listRowSeparatorTint(.red)) == [.separatorTint(.red)])
    check(
      List { a }.environment(\.defaultMinListRowHeight, 60), \.environment.defaultMinListRowHeight,
      60)
  }

  @Test func backgroundOfASectionOrForEachReachesEachRow() {
    let list = List {
      Section("Header") { a }.listRowBackground(Color.pureRed)
      ForEach(plants) { Text($0.id) }.listRowBackground(Color.pureBlue)
      b
    }
    let fills = Rendering(list).lines.map { line in
      line.decoration { if case .rowBackground(let layer) = $0 { layer.fills.first } else { nil } }
    }
    #expect(fills == [nil, "FF0000", "0000FF", "0000FF", nil])
  }

  @Test func badgeFollowsItsRowOrTab() {
    check(List { a.badge(3) }, shows: ["A", "3"])
    check(List { a.badge(0) }, shows: ["A"])
    check(List { a.badge("New") }, shows: ["A", "New"])
    check(List { a.badge("New" as String?) }, shows: ["A", "New"])
    check(List { a.badge(Text?.none) }, shows: ["A"])
    check(TabView { a.tabItem { b }.badge(2) }, shows: ["A", "B", "(2)"])
  }

  @Test func sectionsHaveHeadersAndFooters() {
    func roles(_ section: some View) -> [String] {
      Rendering(List { section }).lines.map { "\($0.role) \($0.elements[0].plainText)" }
    }
    #expect(
      roles(Section(content: { b }, header: { a }, footer: { c })) == [
        "header A", "row B", "footer C",
      ])
    #expect(roles(Section(content: { b }, header: { a })) == ["header A", "row B"])
    #expect(roles(Section(content: { b }, footer: { c })) == ["row B", "footer C"])
    #expect(roles(Section(footer: c) { b }) == ["row B", "footer C"])
    #expect(roles(Section("A" as String, isExpanded: .constant(false)) { b }) == ["header A"])
  }

  @Test func linesKnowWhereTheirGroupStartsAndEnds() {
    let form = Form {
      a
      Section("Header") { ForEach(plants) { Text($0.id) } }
    }
    let rows = Rendering(form).lines.filter { $0.role == .row }
    #expect(rows.map(\.startsGroup) == [true, true, false])
    #expect(rows.map(\.endsGroup) == [true, false, true])
    #expect(rows.map(\.followsHeader) == [false, true, false])
    check(form, \.list?.isForm, true)
    check(form, \.list?.keys.count, 4)
  }

  @Test func rowCanBeExemptFromMoving() {
    let rows: any DynamicViewContent = ForEach(plants) { Text($0.id).moveDisabled($0.id == "Ash") }
      .onMove { _, _ in }
    let lines = Rendering(List { AnyView(erasing: rows) }).lines
    #expect(lines.map(\.canMove) == [false, true])
    #expect(lines.map(\.hasMenu) == [false, false])
  }

  @Test func editButtonPutsListsIntoEditMode() throws {
    let view = VStack {
      EditButton()
      List { a }
      Reading(\.editMode) { Text(verbatim: "\($0?.wrappedValue == EditMode.active)") }
    }
    let rendering = Rendering(view)
    for (texts, isEditing) in [
      (["Edit", "false"], false), (["Done", "true"], true), (["Edit", "false"], false),
    ] {
      #expect(rendering.content.texts == texts)
      #expect(rendering.content.children[1].list?.isEditing == isEditing)
      rendering.content.children[0].action?.perform()
    }
  }

  @Test func listAllowsOnlyTheEditsThatItNames() throws {
    let screen = TestScreen(
      With(plants) { List($0, editActions: EditActions.move) { Text($0.id as String) } })
    #expect(throws: TestScreenError.self) { try screen.deleteRows([0]) }
    try screen.moveRows([1], to: 0)
    #expect(screen.texts == ["Box", "Ash"])
  }

  @Test func listsOfDataSelectOneOrMany() throws {
    let (optional, required, many) = (Box<String?>(nil), Box("Ash"), Box(Set<String>()))
    func select(_ row: Int, in list: any View) throws {
      try TestScreen(AnyView(list)).selectRow(row)
    }
    try select(1, in: List(plants, selection: optional.binding) { _ in a })
    #expect(optional.value == "Box")
    try select(1, in: List(plants, selection: required.binding) { _ in a })
    #expect(required.value == "Box")
    try select(0, in: List(plants, id: \.id, selection: required.binding) { _ in a })
    #expect(required.value == "Ash")
    try select(1, in: List(plants, selection: many.binding) { _ in a })
    #expect(many.value == ["Box"])
    try select(0, in: List(plants, id: \.id, selection: many.binding) { _ in a })
    #expect(many.value == ["Ash"])
  }

  @Test func rowsOfABindingEditTheirElement() throws {
    let names = Box(plants)
    let screen = TestScreen(
      List(names.binding, id: \.id) { Stepper($0.wrappedValue.id, value: $0.height) })
    try screen.increment("Box")
    #expect(names.value.map(\.height) == [1, 2])
  }

  @Test func refreshRunsOnceAtATime() async throws {
    let (runs, mayEnd) = (Box(0), Box(false))
    let screen = TestScreen(
      List { a }.refreshable {
        runs.value += 1
        while !mayEnd.value, !Task.isCancelled { try? await Task.sleep(for: .milliseconds(1)) }
      })
    await screen.settle()
    try screen.press("r", modifiers: .command)
    try await screen.settle { runs.value == 1 }
    #expect(try !screen.isEnabled("Refresh"))
    mayEnd.value = true
    try await screen.settle { (try? screen.isEnabled("Refresh")) == true }
    #expect(runs.value == 1)
  }

  @Test(arguments: [true, false]) func tableHasTheColumnsWhoseConditionsHold(flag: Bool) throws {
    let selection = Box(Set<String>())
    @TableColumnBuilder<Plant> @MainActor func columns() -> [TableColumn<Plant>] {
      if flag { TableColumn<Plant>("Name") { Text($0.id) }.width(min: 10, max: 30) }
      if flag { TableColumn<Plant>("Yes") { _ in } } else { TableColumn<Plant>("No") { _ in } }
    }
    let table = Table(plants, selection: selection.binding, columns: columns)
    check(table, shows: flag ? ["Name", "Yes", "Ash", "Box"] : ["No"])
    let width =
      flag
      ? Extent(minimum: 10, ideal: 10, maximum: 30)
      : Extent(minimum: 40, ideal: 40, maximum: .infinity)
    #expect(
      Rendering(table).lines.first?.elements[0].children[0].effects == [
        .frame(width, Extent(), .leading)
      ])
    try TestScreen(table).selectRows([0, 1])
    #expect(selection.value == ["Ash", "Box"])
  }

  @Test func anOpenMenuDeletesItsRowWhereverThatHasGone() throws {
    struct Crops: View {
      let names: Box<[String]>

      var body: some View {
        List {
          ForEach(names.value, id: \.self) { Text($0) }.onDelete {
            names.value.remove(atOffsets: $0)
          }
        }
      }
    }
    let names = Box(["Oat", "Rye"])
    let rendering = Rendering(Crops(names: names))
    let menu = try #require(rendering.content.list).menu(at: 1) { rendering.content.list }
    names.value.insert("Pea", at: 0)
    menu.flatMap(\.leaves).first?.perform?()
    #expect(names.value == ["Pea", "Oat"])
  }
}
