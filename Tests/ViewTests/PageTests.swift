import QuireTesting
import QuireViews
import SwiftUI
import Testing

@MainActor struct PageTests {
  private let a = Text("A")
  private let b = Text("B")
  private let c = Text("C")
  private let title = "T"

  private func places(_ view: any View) -> [ToolbarItemPlacement.Place] {
    Rendering(view).window.page?.toolbar.map(\.placement.place) ?? []
  }

  @Test func innermostTitleAndSubtitleComeFirst() {
    check(a.navigationTitle("T").navigationTitle("U"), shows: ["T", "A"])
    check(a.navigationBarTitle("T", displayMode: .inline), shows: ["T", "A"])
    check(a.navigationBarTitle(title), shows: ["T", "A"])
    check(a.navigationBarTitle(b), shows: ["B", "A"])
    check(a.navigationSubtitle("S").navigationTitle("T"), shows: ["T", "S", "A"])
    check(a.navigationSubtitle(title).navigationSubtitle("S"), window: \.page?.subtitle, "T")
  }

  @Test func toolbarItemsGoToTheirPlaces() {
    let expected: [ToolbarItemPlacement.Place: [ToolbarItemPlacement]] = [
      .start: [.cancellationAction, .navigation, .topBarLeading, .navigationBarLeading],
      .end: [
        .automatic, .primaryAction, .secondaryAction, .destructiveAction, .confirmationAction,
        .topBarTrailing, .navigationBarTrailing,
      ],
      .title: [.principal], .bottom: [.bottomBar, .status],
    ]
    for (place, placements) in expected {
      for placement in placements {
        #expect(places(a.toolbar { ToolbarItem(placement: placement) { b } }) == [place])
      }
    }
    check(a.toolbar { ToolbarItem(placement: .keyboard) { b } }, shows: ["A"])
    check(
      a.toolbar { ToolbarItem(placement: .confirmationAction) { b } },
      window: \.page?.toolbar.first?.placement.isSuggested, true)
    #expect(places(a.navigationBarItems(leading: b, trailing: c)) == [.start, .end])
    #expect(places(a.toolbar { b }) == [.end])
  }

  @Test func appsOwnToolbarContentHasGroupsAndSpacers() {
    struct Items: ToolbarContent {
      @ToolbarContentBuilder var body: some ToolbarContent {
        ToolbarItemGroup(placement: .bottomBar) { ForEach(0..<2) { Text("\($0)") } }
        ToolbarSpacer(SpacerSizing.fixed)
        ToolbarSpacer(placement: .navigation)
      }
    }
    let view = a.toolbar { Items() }
    #expect(places(view) == [.bottom, .bottom, .end, .start])
    let spacers = Rendering(view).window.page?.toolbar.suffix(2).map(\.effects)
    #expect(spacers == [[.fixedSize([.horizontal, .vertical])], [.fixedSize(.vertical)]])
  }

  @Test func hidingTheHeaderBarEmptiesIt() {
    let page = a.navigationTitle("T").toolbar { b }
    check(page.navigationBarHidden(true), shows: ["", "A"])
    check(page.toolbar(.hidden), shows: ["", "A"])
    check(page.toolbarVisibility(.hidden, for: ToolbarPlacement.navigationBar), shows: ["", "A"])
    check(page.toolbar(.visible), shows: ["T", "A", "B"])
    check(page.toolbar(.hidden, for: .tabBar), shows: ["T", "A", "B"])
    check(page.toolbar(removing: ToolbarDefaultItemKind.title), shows: ["", "A", "B"])
  }

  @Test(arguments: [true, false]) func backButtonCanBeHidden(isHidden: Bool) throws {
    let screen = TestScreen(
      NavigationStack { NavigationLink("A") { b.navigationBarBackButtonHidden(isHidden) } })
    try screen.tap("A")
    try? screen.press(.leftArrow, modifiers: .option)
    #expect(screen.texts == [isHidden ? "B" : "A"])
  }

  @Test func linksMayHaveStringsOrViewsForLabels() throws {
    let links: [any View] = [
      NavigationLink(title, destination: b), NavigationLink(title, value: 1),
      NavigationLink(destination: { b }, label: { Text("T") }),
    ]
    for link in links {
      let screen = TestScreen(
        NavigationStack { AnyView(link).navigationDestination(for: Int.self) { _ in b } })
      try screen.tap("T")
      #expect(screen.texts == ["B"])
    }
    #expect(try !TestScreen(NavigationLink("A", value: Int?.none)).isEnabled("A"))
  }

  @Test func pathHoldsValuesOfSeveralTypes() throws {
    let path = Box(NavigationPath([1]))
    let root = a.navigationDestination(for: Int.self) { Text("Number \($0)") }
      .navigationDestination(for: String.self) { Text("Word \($0)") }
    let screen = TestScreen(NavigationStack(path: path.binding) { root })
    path.value.append("owl")
    #expect(screen.texts == ["Word owl"])
    path.value.append(1.5)
    #expect(screen.texts == ["No 'navigationDestination' takes a Double."])
    path.value.removeLast(2)
    #expect(screen.texts == ["Number 1"] && path.value.count == 1)
    try screen.tap("Back")
    #expect(path.value.isEmpty)
  }

  @Test func pageOfAnItemFollowsItAndClearsIt() throws {
    let item = Box<Int?>(1)
    let screen = TestScreen(
      NavigationStack { a.navigationDestination(item: item.binding) { Text("Page \($0)") } })
    #expect(screen.texts == ["Page 1"])
    item.value = 2
    #expect(screen.texts == ["Page 2"])
    try screen.tap("Back")
    #expect(screen.texts == ["A"] && item.value == nil)
  }

  @Test func splitViewShowsTheColumnsThatAreAskedFor() {
    func split(_ visibility: NavigationSplitViewVisibility) -> some View {
      NavigationSplitView(
        columnVisibility: .constant(visibility), sidebar: { a }, content: { b }, detail: { c })
    }
    check(split(.all), shows: ["A", "B", "C"])
    check(split(.doubleColumn), shows: ["B", "C"])
    check(split(.detailOnly), shows: ["C"])
    let fixed = NavigationSplitView(
      sidebar: { a.navigationSplitViewColumnWidth(200) }, detail: { b })
    check(fixed, \.page?.columnWidth, Extent(minimum: 200, ideal: 200, maximum: 200))
    let loose = NavigationSplitView(
      sidebar: { a.navigationSplitViewColumnWidth(min: 1, ideal: 2) }, detail: { b })
    check(loose, \.page?.columnWidth, Extent(minimum: 1, ideal: 2))
  }

  @Test func navigationViewHasColumnsUnlessItIsAStack() {
    let view = NavigationView {
      a
      b
    }
    check(view.navigationViewStyle(.automatic as DefaultNavigationViewStyle), shows: ["A", "B"])
    check(view.navigationViewStyle(.columns as DoubleColumnNavigationViewStyle), shows: ["A", "B"])
    check(view.navigationViewStyle(.stack), shows: ["A"])
  }

  @Test func tabsWithoutValuesSwitchAndKeepTheirState() throws {
    let tabs = TabView {
      Tab("One", systemImage: "star") { Counter(name: "A") }
      Tab(title, systemImage: "star", role: TabRole.search) { b }
    }
    let screen = TestScreen(tabs.toolbar { c })
    try screen.tap("A 0")
    try screen.tap("T")
    #expect(screen.texts == ["B", "C", "One", "T"])
    try screen.tap("One")
    #expect(screen.texts == ["A 1", "C", "One", "T"])
    let chosen = TabView(selection: .constant(2)) {
      a
      Tab(title, systemImage: "star", value: 2) { b }
    }
    check(chosen, shows: ["B", "•", "T"])
  }

  @Test func searchFieldHasAPrompt() {
    let text = Binding.constant("")
    check(a.searchable(text: text, prompt: "Find"), window: \.page?.search?.prompt, "Find")
    check(a.searchable(text: text, prompt: title), window: \.page?.search?.prompt, "T")
    check(a.searchable(text: text).searchSuggestions { b }, shows: ["A", "B"])
    check(a.searchSuggestions { b }, shows: ["A"])
  }

  @Test func viewsKnowOfASearchAndCanEndIt() throws {
    let content = VStack {
      Reading(\.isSearching)
      Reading(\.dismissSearch) { (dismiss: DismissSearchAction) in Button("End") { dismiss() } }
    }
    let screen = TestScreen(With("") { content.searchable(text: $0) })
    try screen.type("owl", into: "Search")
    #expect(screen.texts == ["true", "End"])
    try screen.tap("End")
    #expect(screen.texts == ["false", "End"])
    #expect(try screen.text(in: "Search") == "")
  }

  @Test func scopesAreChosenUnderTheSearchField() throws {
    let scope = Box(0)
    let view = a.searchable(text: .constant("owl")).searchScopes(scope.binding) {
      b.tag(0)
      c.tag(1)
    }
    try TestScreen(view).tap("C")
    #expect(scope.value == 1)
    #expect(places(view) == [.search])
  }
}
