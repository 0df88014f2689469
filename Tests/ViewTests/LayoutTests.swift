import QuireTesting
import QuireViews
import SwiftUI
import Testing

@MainActor struct LayoutTests {
  private let a = Text("A")
  private let b = Text("B")
  private let unlimited = Extent(maximum: .infinity)

  private func padding(_ top: CGFloat, _ leading: CGFloat, _ bottom: CGFloat, _ trailing: CGFloat)
    -> Effect
  {
    .padding(EdgeInsets(top: top, leading: leading, bottom: bottom, trailing: trailing))
  }

  private func exactly(_ length: CGFloat) -> Extent { Extent(minimum: length, maximum: length) }

  @Test func paddingGoesOnTheEdgesThatAreNamed() {
    check(a.padding(), \.effects, [padding(16, 16, 16, 16)])
    check(a.padding(3), \.effects, [padding(3, 3, 3, 3)])
    check(a.padding(.horizontal), \.effects, [padding(0, 16, 0, 16)])
    check(a.padding(.vertical, 2), \.effects, [padding(2, 0, 2, 0)])
    check(a.padding([.top, .trailing], 5), \.effects, [padding(5, 0, 0, 5)])
    check(a.padding(Edge.Set(Edge.bottom), 1), \.effects, [padding(0, 0, 1, 0)])
    check(a.padding(EdgeInsets()), \.effects, [padding(0, 0, 0, 0)])
    check(a.safeAreaPadding(4), \.effects, [padding(4, 4, 4, 4)])
    check(a.safeAreaPadding(.leading, 7), \.effects, [padding(0, 7, 0, 0)])
  }

  @Test func frameSetsTheLimitsThatAreGiven() {
    check(a.frame(width: 9), \.effects, [.frame(exactly(9), Extent(), .center)])
    check(a.frame(height: 4, alignment: .top), \.effects, [.frame(Extent(), exactly(4), .top)])
    let width = Extent(minimum: 1, ideal: 2, maximum: 3)
    check(
      a.frame(minWidth: 1, idealWidth: 2, maxWidth: 3), \.effects,
      [.frame(width, Extent(), .center)])
    check(
      a.frame(minHeight: 1, idealHeight: 2, maxHeight: 3), \.effects,
      [.frame(Extent(), width, .center)])
  }

  @Test func modifiersKeepTheirOrderAndReachEachViewOfAGroup() {
    let group = Group {
      a
      b
    }
    let stack = element(of: VStack { group.padding(1).fixedSize() })
    let expected = [padding(1, 1, 1, 1), .fixedSize([.horizontal, .vertical])]
    #expect(stack.children.map(\.effects) == [expected, expected])
  }

  @Test func viewsAskForTheirSizeAndProportions() {
    check(a.fixedSize(horizontal: false, vertical: true), \.effects, [.fixedSize(.vertical)])
    check(a.aspectRatio(1.5, contentMode: .fill), \.effects, [.aspectRatio(1.5, .fill)])
    let size = CGSize(width: 8, height: 2)
    check(a.aspectRatio(size, contentMode: .fit), \.effects, [.aspectRatio(4, .fit)])
    check(a.scaledToFit(), \.effects, [.aspectRatio(nil, .fit)])
    check(a.scaledToFill(), \.effects, [.aspectRatio(nil, .fill)])
    check(a.layoutPriority(2), \.layoutPriority, 2)
    check(a, \.layoutPriority, nil)
    check(a.zIndex(3), \.effects, [.zIndex(3)])
  }

  @Test func positionMovesTheCentreFromTheTopLeft() {
    let expected: [Effect] = [
      .fixedSize([.horizontal, .vertical]), .frame(exactly(0), exactly(0), .center),
      .transform(offset: CGSize(width: 3, height: 4)), .frame(unlimited, unlimited, .topLeading),
    ]
    check(a.position(x: 3, y: 4), \.effects, expected)
    check(a.position(CGPoint(x: 3, y: 4)), \.effects, expected)
  }

  @Test func stacksHaveAnAxisAnAlignmentAndASpacing() {
    check(VStack { a }, \.arrangement, .stack(.vertical, .center, spacing: nil))
    check(
      VStack(alignment: .trailing, spacing: 2) { a }, \.arrangement,
      .stack(.vertical, .trailing, spacing: 2))
    check(
      HStack(alignment: .bottom, spacing: 3) { a }, \.arrangement,
      .stack(.horizontal, .bottom, spacing: 3))
    check(
      HStack(alignment: .firstTextBaseline) { a }, \.arrangement,
      .stack(.horizontal, .top, spacing: nil))
    check(
      ZStack(alignment: .bottomLeading) { a }, \.arrangement,
      .stack(nil, .bottomLeading, spacing: nil))
    check(
      HStack(alignment: .lastTextBaseline) { a }, \.arrangement,
      .stack(.horizontal, .bottom, spacing: nil))
    check(LazyVStack { a }, \.arrangement, .stack(.vertical, .center, spacing: nil))
    check(LazyHStack { a }, \.arrangement, .stack(.horizontal, .center, spacing: nil))
    check(ControlGroup { a }, \.arrangement, .stack(.horizontal, .center, spacing: 2))
    check(Spacer(minLength: 5), \.arrangement, .spacer(5))
    check(Divider(), \.arrangement, .divider)
  }

  @Test func alignmentsAndUnitPointsNameTheSamePlaces() {
    let alignments: [Alignment] = [
      .topLeading, .top, .topTrailing, .leading, .center, .trailing, .bottomLeading, .bottom,
      .bottomTrailing,
    ]
    let points: [UnitPoint] = [
      .topLeading, .top, .topTrailing, .leading, .center, .trailing, .bottomLeading, .bottom,
      .bottomTrailing,
    ]
    let places: [Placement] = [.start, .center, .end]
    for index in 0..<9 {
      let horizontal: HorizontalAlignment = alignments[index].horizontal
      let vertical: VerticalAlignment = alignments[index].vertical
      #expect(horizontal.placement == places[index % 3])
      #expect(vertical.placement == places[index / 3])
      let expected = UnitPoint(x: CGFloat(index % 3) / 2, y: CGFloat(index / 3) / 2)
      #expect(points[index] == expected)
    }
  }

  @Test func insetsGoOnTheirSideOfTheView() {
    let below = a.safeAreaInset(edge: VerticalEdge.bottom, alignment: .leading, spacing: 4) { b }
    check(below, \.texts, ["A", "B"])
    check(below, \.arrangement, .stack(.vertical, .leading, spacing: 4))
    check(a.safeAreaBar(edge: .top) { b }, \.texts, ["B", "A"])
    let beside = a.safeAreaInset(edge: HorizontalEdge.leading) { b }
    check(beside, \.texts, ["B", "A"])
    check(beside, \.arrangement, .stack(.horizontal, .center, spacing: 0))
    check(a.safeAreaInset(edge: .trailing) { b }, \.texts, ["A", "B"])
  }

  @Test func viewThatFitsOffersEveryViewAndShowsOne() {
    let view = ViewThatFits(in: .horizontal) {
      a
      b
    }
    check(view, \.arrangement, .alternatives(.horizontal))
    check(view, \.children.count, 2)
    check(view, shows: ["A"])
  }

  @Test func scrollViewStacksItsContentAlongItsAxis() {
    check(ScrollView { a }, \.arrangement, .scroll(.vertical))
    check(ScrollView { a }, \.children[0].arrangement, .stack(.vertical, .center, spacing: nil))
    check(ScrollView(.horizontal) { a }, \.arrangement, .scroll(.horizontal))
    check(
      ScrollView(.horizontal) { a }, \.children[0].arrangement,
      .stack(.horizontal, .center, spacing: nil))
  }

  @Test func scrollingCanBeHiddenOrTurnedOff() {
    let view = ScrollView { a }
    check(view, \.styling.scrollIndicators, .automatic)
    check(ScrollView(showsIndicators: false) { a }, \.styling.scrollIndicators, .hidden)
    check(
      view.scrollIndicators(ScrollIndicatorVisibility.never), \.styling.scrollIndicators, .hidden)
    check(
      view.scrollIndicators(.automatic).scrollIndicators(.hidden), \.styling.scrollIndicators,
      .automatic)
    check(view.scrollContentBackground(.hidden), \.styling.scrollBackground, .hidden)
    check(view.scrollDisabled(false), \.environment.isScrollEnabled, true)
    check(view.scrollDisabled(false).scrollDisabled(true), \.environment.isScrollEnabled, false)
  }

  @Test func readerAsksAScrollViewForTheViewWithAnID() throws {
    let view = ScrollViewReader { (proxy: ScrollViewProxy) in
      ScrollView {
        a.id(1)
        b.id(2)
        Button("Jump") { proxy.scrollTo(2, anchor: .top) }
      }
    }
    let rendering = Rendering(view)
    try #require(rendering.content.descendants.compactMap(\.action).first).perform()
    let wanted = rendering.content.descendants.filter { $0.scrollRequest != nil }
    #expect(wanted.map(\.string) == ["B"])
    #expect(wanted.first?.scrollRequest?.anchor == .top)
  }

  @Test func geometryReaderPassesOnTheSizeThatItIsTold() {
    let view = GeometryReader { (proxy: GeometryProxy) in
      Text(verbatim: "\(proxy.size.width) \(proxy.size.height) \(proxy.safeAreaInsets.top)")
    }
    let rendering = Rendering(view)
    if case .measured(let report) = rendering.content.kind { report(CGSize(width: 7, height: 9)) }
    #expect(rendering.content.texts == ["7.0 9.0 0.0"])
  }

  @Test func groupBoxPutsItsLabelOverItsContentOnACard() {
    check(GroupBox("A") { b }, shows: ["A", "B"])
    check(GroupBox("A" as String) { b }, shows: ["A", "B"])
    check(GroupBox(content: { b }, label: { a }), shows: ["A", "B"])
    check(GroupBox { b }, \.effects, [padding(12, 12, 12, 12), .background(.center)])
    check(GroupBox { b }, \.fills, [hex(HierarchicalShapeStyle.quinary)])
  }

  @Test func lazyGridsTakeTheirTracksFromTheirItems() {
    let items = [GridItem(.fixed(20), spacing: 1), GridItem()]
    let tracks = GridLayout.Columns.fixed([.fixed(20), .flexible()])
    let (wide, tall) = (CGSize(width: 5, height: 1), CGSize(width: 1, height: 5))
    check(
      LazyVGrid(columns: items, alignment: .leading, spacing: 5) { a }, \.arrangement,
      .grid(tracks, .leading, spacing: tall, .vertical))
    check(
      LazyHGrid(rows: items, alignment: .top, spacing: 5) { a }, \.arrangement,
      .grid(tracks, .top, spacing: wide, .horizontal))
    let adaptive = LazyVGrid(columns: [GridItem(.adaptive(minimum: 80), alignment: .bottom)]) { a }
    let standard = CGSize(width: 8, height: 8)
    check(
      adaptive, \.arrangement, .grid(.adaptive(minimum: 80), .bottom, spacing: standard, .vertical))
    check(adaptive, shows: ["A"])
  }

  @Test func gridHasRowsOfCells() {
    let grid = Grid(alignment: .top, horizontalSpacing: 1, verticalSpacing: 2) {
      GridRow {
        a.gridCellColumns(2)
        b.gridColumnAlignment(.trailing)
      }
      Divider()
    }
    check(grid, \.arrangement, .grid(.rows, .top, spacing: CGSize(width: 1, height: 2), .vertical))
    let rows = element(of: grid).children
    #expect(rows.map(\.effects) == [[.gridRow], []])
    #expect(rows[0].children.map(\.effects) == [[.columnSpan(2)], [.columnAlignment(.trailing)]])
  }

  @Test func inspectorTakesTheWidthThatItAsksFor() {
    let fixed = a.inspector(isPresented: .constant(true)) { b.inspectorColumnWidth(300) }
    check(fixed, \.descendants.last?.effects, [.frame(exactly(300), Extent(), .center)])
    let loose = a.inspector(isPresented: .constant(true)) {
      b.inspectorColumnWidth(min: 1, ideal: 2, max: 3)
    }
    let width = Extent(minimum: 1, ideal: 2, maximum: 3)
    check(loose, \.descendants.last?.effects, [.frame(width, Extent(), .center)])
  }
}
