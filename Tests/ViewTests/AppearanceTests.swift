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
}
