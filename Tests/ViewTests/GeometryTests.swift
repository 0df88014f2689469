import QuireTesting
import QuireViews
import SwiftUI
import Testing

/// Modifiers whose effect follows from sizes, which the window check measures for real.
@MainActor @Suite struct GeometryTests {
  let log = Log()

  @Test func aProxyHasTheFramesThatARendererReports() {
    let rendering = Rendering(
      GeometryReader {
        Text(
          "\($0.frame(in: .named("page")).minY) \($0.frame(in: .global).minY) \($0.frame(in: .local).minY)"
        )
      }
      .coordinateSpace(name: "page"))
    guard case .located(let report) = rendering.content.wrappings[0],
      case .coordinateSpace(let space) = rendering.content.wrappings[1], space == .named("page")
    else { return #expect(Bool(false)) }
    report([.global: CGPoint(x: 0, y: 50), .named("page"): CGPoint(x: 0, y: 5)])
    #expect(rendering.content.texts == ["5.0 50.0 0.0"])
  }

  @Test func aChangeOfSizeIsReported() {
    let rendering = Rendering(
      Text("").onGeometryChange(for: CGFloat.self, of: \.size.width) { log.entries.append("\($0)") }
    )
    for case .measured(let report) in rendering.content.descendants.map(\.kind) {
      report(CGSize(width: 7, height: 1))
    }
    _ = rendering.content
    #expect(log.take() == ["400.0", "7.0"])
  }

  @Test func lengthsFollowFromTheContainerAndTheView() {
    let view = Text("").containerRelativeFrame(.horizontal, count: 3, span: 2, spacing: 10)
      .alignmentGuide(.top) { $0[VerticalAlignment.center] + $0.width }.alignmentGuide(
        .listRowSeparatorLeading
      ) { _ in 9 }
    guard case let wrappings = element(of: view).wrappings, wrappings.count == 2,
      case .containerFrame(.horizontal, _, let length) = wrappings[0],
      case .guide(.vertical, .start, let place) = wrappings[1]
    else { return #expect(Bool(false)) }
    #expect(
      length(320, .horizontal) == 210 && place(ViewDimensions(CGSize(width: 1, height: 8))) == 5)
  }

  @Test func scrollSettingsReachOneScrollView() {
    let outer = element(
      of: ScrollView { HStack { ScrollView {} }.scrollTargetLayout() }.scrollTargetBehavior(.paging)
        .contentMargins(.top, 9))
    let inner = outer.children[0].children[0]
    #expect(
      outer.styling.scrolling.behavior == .paging
        && inner.children[0].styling.scrolling.behavior == nil)
    #expect(
      outer.children[0].effects == [
        .padding(EdgeInsets(top: 9, leading: 0, bottom: 0, trailing: 0))
      ])
    #expect(inner.wrappings.contains { if case .scrollTargets = $0 { true } else { false } })
  }

  @Test func aLayoutOfYourOwnMeasuresAndPlaces() {
    struct Stairs: Layout {
      func sizeThatFits(proposal: ProposedViewSize, subviews: Subviews, cache: inout ()) -> CGSize {
        CGSize(
          width: proposal.replacingUnspecifiedDimensions().width,
          height: subviews[0].sizeThatFits(.unspecified).height)
      }

      func placeSubviews(
        in bounds: CGRect, proposal: ProposedViewSize, subviews: Subviews, cache: inout ()
      ) {
        subviews[0].place(
          at: CGPoint(x: bounds.maxX, y: 0), anchor: .topTrailing, proposal: .unspecified)
      }
    }
    var placed = CGRect.zero
    let subviews = [
      LayoutSubview(
        priority: 0, measure: { _ in CGSize(width: 4, height: 2) }, put: { placed = $0 })
    ]
    let stairs = element(of: Stairs { Text("step") })
    guard case .custom(let layout) = stairs.kind else { return #expect(Bool(false)) }
    layout.place(CGSize(width: 30, height: 2), subviews)
    #expect(layout.size(.unspecified, subviews) == CGSize(width: 10, height: 2))
    #expect(placed == CGRect(x: 26, y: 0, width: 4, height: 2) && stairs.texts == ["step"])
  }

  @Test func masksFiltersAndTurnsReachTheRenderer() {
    check(Color.pureRed.mask { Text("cut") }, \.texts, ["cut"])
    check(Text("").clipShape(Path(CGRect.sample)), \.outlines, [Path(CGRect.sample)])
    let filtered = Text("").brightness(0.5).contrast(2).hueRotation(.degrees(9)).colorInvert()
    let filters = element(of: filtered).wrappings.compactMap {
      if case .filter(let filter) = $0 { filter } else { nil }
    }
    #expect(filters == [.brightness(0.5), .contrast(2), .hueRotation(.degrees(9)), .invert])
    check(
      Text("").rotation3DEffect(.degrees(180), axis: (x: 0, y: 1, z: 0)), \.effects,
      [
        .transform(degrees: -90), .transform(scale: CGSize(width: 1, height: -1)),
        .transform(degrees: 90),
      ])
    check(Text("").fontWidth(.condensed), \.runs.first?.typography.width, .condensed)
  }

  @Test func shapesTurnAndTakeStyles() {
    let corner = Rectangle().rotation(.degrees(180)).path(in: .sample).lines[0].points[0]
    #expect(corner.x.rounded() == 100 && corner.y.rounded() == 40)
    #expect(
      CGPoint(x: 1, y: 1).applying(CGAffineTransform(scaleX: 2, y: 3).translatedBy(x: 1, y: 0))
        == CGPoint(x: 4, y: 3))
    let ring = Circle().stroke(style: StrokeStyle(lineWidth: 2, dash: [1], dashPhase: 3)).fill(
      Color.pureRed)
    check(ring, \.fills, ["FF0000"])
    #expect(element(of: ring).strokes.map(\.?.dashPhase) == [3])
    let wheel = AngularGradient(colors: [.pureRed, .pureBlue], center: .center).shadow(
      .inner(radius: 2)
    )._paint(in: EnvironmentValues())
    #expect(wheel.color(at: 0.25).red == 0.75 && wheel.shadows == [.inner(radius: 2)])
    #expect(hex(ForegroundStyle()) == hex(Color.primary))
  }

  @Test func olderAndNewerSpellingsNavigate() throws {
    enum Pane { case kites, reels }
    let (pane, tag, isAsking) = (Box(Pane.reels), Box<Int?>(nil), Box(true))
    let screen = TestScreen(
      Inline {
        TabView(selection: pane.binding) {
          Tab("Kites", systemImage: "wind", value: .kites) {
            NavigationStack {
              NavigationLink(destination: Text("Second"), tag: 2, selection: tag.binding) {
                Text("Go")
              }
            }
          }
          Tab("Reels", systemImage: "circle", value: .reels) {
            Text("Reel").modifier(EmptyModifier())
          }
        }
        .actionSheet(isPresented: isAsking.binding) {
          ActionSheet(
            title: Text("Which?"), buttons: [.default(Text("Kite")) { pane.value = .kites }])
        }
      })
    #expect(screen.texts == ["Reel", "Kites", "Reels", "Which?", "Kite", "Cancel"])
    try screen.tap("Kite")
    try screen.tap("Go")
    #expect(tag.value == 2 && screen.texts.first == "Second")
  }

  @Test func aScrollPositionGoesBothWays() {
    let position = Box(Optional(2))
    let view = ScrollView {}.scrollPosition(id: position.binding, anchor: .center)
      .defaultScrollAnchor(.bottom)
    let scrolling = element(of: view).styling.scrolling
    #expect(scrolling.position?.id.value == AnyHashable(2) && scrolling.position?.anchor == .center)
    #expect(scrolling.defaultAnchor == .bottom)
    scrolling.position?.id.set(5)
    #expect(position.value == 5)
  }

  @Test func aGridRowAlignsItsCells() {
    check(GridRow(alignment: .top) { Text("A") }, \.children[0].styling.rowAlignment, .top)
  }
}
