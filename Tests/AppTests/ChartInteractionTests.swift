import Charts
import QuireTesting
import SwiftUI
import Testing

@MainActor
struct ChartInteractionTests {
  private struct Holder<Value, Content: View>: View {
    @State var value: Value
    let content: (Binding<Value>) -> Content

    var body: some View {
      Text(verbatim: "\(value)")
      content($value)
    }
  }

  private var bars: some View { Chart(ChartSale.week) { $0.bar } }

  private var points: some View {
    Chart(0...60, id: \.self) { PointMark(x: .value("X", $0), y: .value("Y", 1)) }
  }

  @Test func thePointerSelectsUntilItLeaves() throws {
    let screen = TestScreen(Holder(value: String?.none) { bars.chartXSelection(value: $0) })
    try screen.drag("Chart", by: CGSize(width: 400, height: 0))
    #expect(screen.texts.first == #"Optional("Tue")"#)
    try screen.hover(over: "Chart", false)
    #expect(screen.texts.first == "nil")
  }

  @Test func aDragSelectsARange() throws {
    let screen = TestScreen(
      Holder(value: ClosedRange<Int>?.none) { points.chartXSelection(range: $0) })
    try screen.drag("Chart", by: CGSize(width: 300, height: 0))
    #expect(screen.texts.first == "Optional(ClosedRange(0...30))")
  }

  @Test func anAngleSelectsARunningTotal() throws {
    let pie = Chart([10, 30], id: \.self) { SectorMark(angle: .value("Share", $0)) }
    let screen = TestScreen(Holder(value: Int?.none) { pie.chartAngleSelection(value: $0) })
    try screen.drag("Chart", by: CGSize(width: 300, height: 250))
    #expect(screen.texts.first == "Optional(20)")
  }

  @Test func scrollingMovesTheVisibleDomain() throws {
    let screen = TestScreen(
      Holder(value: 20) {
        points.chartScrollableAxes(.horizontal).chartXVisibleDomain(length: 10).chartScrollPosition(
          x: $0)
      })
    #expect(screen.texts.filter { $0.hasPrefix("X: ") } == (20...30).map { "X: \($0), Y: 1" })
    try screen.increment("Scroll horizontally")
    #expect(screen.texts.prefix(2) == ["30", "X: 30, Y: 1"])
    try screen.drag("Chart", by: CGSize(width: -6000, height: 0))
    #expect(screen.texts.first == "50")
  }

  @Test func layersGetAProxy() {
    let chart = bars.chartOverlay { proxy in
      GeometryReader { geometry in
        let width = geometry[proxy.plotAreaFrame].width
        Text(verbatim: "\(proxy.position(forY: 10) ?? 0) \(proxy.value(atX: width - 1) ?? "")")
      }
    }.chartBackground { _ in Text("Behind") }.chartPlotStyle { $0.overlay { Text("Over") } }
    #expect(Set(TestScreen(chart).texts).isSuperset(of: ["225.0 Tue", "Behind", "Over"]))
  }
}
