import QuireTesting
import QuireViews
import SwiftUI
import Testing

@MainActor @Suite struct AppearanceTests {
  private let a = Text("A b")

  @Test func redactedTextShowsNoWords() {
    check(
      VStack {
        a
        a.unredacted()
      }.redacted(reason: .placeholder), shows: ["▆ ▆", "A b"])
    check(
      Reading(\.redactionReasons) { Text("\($0.rawValue)").unredacted() }.redacted(
        reason: .placeholder), shows: ["1"])
  }

  @Test func secondaryTextIsSmaller() {
    let views: [any View] = [
      a.textScale(.secondary), Group { a }.textScale(.secondary),
      a.textScale(.secondary, isEnabled: false),
    ]
    #expect(
      views.map { element(of: AnyView($0).font(.system(size: 20))).runs[0].typography.size } == [
        17, 17, 20,
      ])
  }

  @Test func aRangeOfDatesShowsBothTimes() throws {
    let start = Date(timeIntervalSince1970: 1_800_000_000 + 60 * 7)
    let text = try #require(element(of: Text(start...start + 60 * 4)).string)
    #expect(text.matches(of: /:\d\d/).count == 2)
  }

  @Test func effectsAreThoseOfAViewAtRest() {
    check(
      a.scrollTransition { $0.opacity($1.isIdentity ? 0.5 : 0).blur(radius: $1.value) }, \.effects,
      [.opacity(0.5), .blur(0)])
    check(a.phaseAnimator([0.25, 1]) { $0.opacity($1) }, \.effects, [.opacity(0.25)])
  }

  @Test func aVisualEffectFollowsTheSize() {
    let rendering = Rendering(a.visualEffect { $0.offset(x: $1.size.width) })
    for case .measured(let report) in rendering.content.descendants.map(\.kind) {
      report(CGSize(width: 7, height: 1))
    }
    #expect(rendering.content.effects.first == .transform(offset: CGSize(width: 7, height: 0)))
  }

  @Test func aContainerBackgroundFillsThePage() {
    check(a.containerBackground(Color.pureRed, for: .navigation), \.fills, ["FF0000"])
  }

  @Test func anUnsizedCellAsksForNoRoom() {
    #expect(
      element(of: Divider().gridCellUnsizedAxes(.horizontal)).wrappings.contains {
        if case .unsized(.horizontal) = $0 { true } else { false }
      })
  }

  @Test func aGaugeIsARingOrABarBetweenItsBounds() {
    let gauge = Gauge(value: 3, in: 2...6) {
      a
    } currentValueLabel: {
      Text("3")
    } minimumValueLabel: {
      Text("2")
    } maximumValueLabel: {
      Text("6")
    }
    check(gauge, shows: ["2", "A b", "3", "6"])
    let ring = gauge.gaugeStyle(.accessoryCircularCapacity)
    check(ring, shows: ["3"])
    #expect(element(of: ring).outlines.last == Circle().trim(to: 0.25).path(in: .sample))
  }

  @Test func olderSpellingsReachAScreenReader() {
    let view = a.accessibility(label: Text("L")).accessibility(hint: Text("H")).accessibility(
      value: Text("V")
    )
    .accessibility(identifier: "I").accessibility(hidden: true).accessibilityHeading(.h2)
    let told = element(of: view).accessibility
    #expect([told.label, told.hint, told.value, told.identifier] == ["L", "H", "V", "I"])
    #expect(told.isHidden && told.traits == .isHeader)
  }

  @Test func settingsThatADesktopLacksHaveDefaults() {
    check(Reading(\.accessibilityReduceTransparency), shows: ["false"])
    check(Reading(\.accessibilityDifferentiateWithoutColor), shows: ["false"])
    check(Reading(\.displayScale), shows: ["1.0"])
  }

  @Test func blendingReachesTheRenderer() {
    guard case let wrappings = element(of: a.blendMode(.screen).colorMultiply(.pureRed)).wrappings,
      case .blend(.screen) = wrappings[0], case .multiply(.pureRed) = wrappings[1]
    else { return #expect(Bool(false)) }
    #expect(hex(AnyShapeStyle.opacity(0.5)).hasSuffix("/50"))
  }

  @Test func onlyPinnedHeadersArePinned() {
    func pinned(_ view: some View) -> [String] {
      element(of: view).descendants.filter {
        $0.wrappings.contains { if case .pinned = $0 { true } else { false } }
      }.flatMap(\.texts)
    }
    let section = Section("Head") { a }
    #expect(pinned(LazyVStack(pinnedViews: .sectionHeaders) { section }) == ["Head"])
    #expect(
      pinned(LazyHGrid(rows: [GridItem()], pinnedViews: [.sectionHeaders]) { section }) == ["Head"])
    #expect(pinned(LazyVStack { section }) == [])
  }

  @Test func aViewMayBeMirroredOrDark() {
    let mirrored = a.flipsForRightToLeftLayoutDirection(true).environment(
      \.layoutDirection, .rightToLeft)
    check(mirrored, \.effects, [.transform(scale: CGSize(width: -1, height: 1))])
    check(Reading(\.colorScheme).colorScheme(.dark), shows: ["dark"])
  }

  @Test func aGroupBoxTakesAStyleOrABackground() {
    struct Reversed: GroupBoxStyle {
      func makeBody(configuration: Configuration) -> some View {
        configuration.content
        configuration.label
      }
    }
    check(GroupBox("Head") { a }.groupBoxStyle(Reversed()), shows: ["A b", "Head"])
    check(GroupBox { a }.backgroundStyle(Color.pureRed), \.fills, ["FF0000"])
  }

  @Test func aLayoutMayBeChosen() {
    check(
      AnyLayout(HStackLayout(spacing: 2)) { a }, \.arrangement,
      .stack(.horizontal, .center, spacing: 2))
    check(
      AnyLayout(VStackLayout(alignment: .leading)) { a }, \.arrangement,
      .stack(.vertical, .leading, spacing: nil))
  }

  @Test func tabsMayHaveAnAccessory() {
    #expect(
      TestScreen(TabView { a.tabItem { Text("Tab") } }.tabViewBottomAccessory { Text("Now") }).texts
        .last == "Now")
  }

  @Test func shapesHaveOtherSpellings() {
    check(a.clipShape(.buttonBorder), \.effects, [.clip([6])])
    check(a.clipShape(.rect(cornerRadii: .init(topLeading: 3))), \.effects, [.clip([3, 0, 0, 0])])
    check(Circle().fill(.red, style: FillStyle(eoFill: true)), \.figures[0].fill.isEOFilled, true)
    let arc = Path {
      $0.addRelativeArc(center: .zero, radius: 1, startAngle: .zero, delta: .degrees(-180) / 2)
    }
    #expect(arc.currentPoint?.y == -1)
    #expect(element(of: a.tint(.red.gradient)).tint == hex(Color.red.gradient))
  }

  @Test func aResourceIsATitle() {
    let title = LocalizedStringResource("Sow")
    check(
      Section(title) {
        Button(title) {}
        Label(title, systemImage: "leaf")
      }, shows: ["Sow", "Sow", "Sow"])
    check(a.navigationTitle(title), window: \.page?.title, "Sow")
  }

  @Test func aMenuMayHaveAnActionOfItsOwn() throws {
    let log = Log()
    let menu = Menu("Add", systemImage: "plus") {
      Button("Two") {}
    } primaryAction: {
      log.entries.append("one")
    }
    let stepper = Stepper("Count", value: .constant(1)) { log.entries.append("\($0)") }
    let screen = TestScreen(
      VStack {
        menu
        stepper
      })
    try screen.tap("Add")
    try screen.increment("Count")
    #expect(log.take() == ["one", "true", "false"])
  }

  @Test func smallSettingsReachTheRenderer() {
    check(ScrollView {}.scrollClipDisabled(), \.styling.scrolling.clips, false)
    check(a.labelsVisibility(.hidden), \.styling.hidesLabels, true)
    check(a.baselineOffset(2), \.runs[0].typography.baselineOffset, 2)
    check(a.presentationBackground { Color.pureRed }, \.fills, ["FF0000"])
    check(Reading(\.sizeCategory), shows: ["large"])
  }
}
