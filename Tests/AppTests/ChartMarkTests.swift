import Charts
import QuireTesting
import SwiftUI
import Testing

@MainActor
struct ChartMarkTests {
  @Test func marksAxesAndLegendAreReadable() {
    let chart = Chart(ChartSale.week) { $0.bar.foregroundStyle(by: .value("Shop", $0.shop)) }
    #expect(
      TestScreen(chart.chartYAxisLabel("Euros").inEnglish).texts == [
        "Euros", "Day: Mon, Shop: North, Total: 10", "Day: Mon, Shop: South, Total: 30",
        "Day: Tue, Shop: North, Total: 20", "Day: Tue, Shop: South, Total: 5", "Mon", "Tue", "0",
        "10", "20", "30", "40", "North", "South",
      ])
    #expect(!TestScreen(chart.chartLegend(.hidden)).texts.contains("North"))
  }

  @Test func accessibilityModifiersReplaceTheDescription() {
    let chart = Chart {
      ChartSale.week[0].bar.accessibilityLabel("Monday").accessibilityValue("ten euros")
      ChartSale.week[1].bar.accessibilityHidden(true)
    }
    #expect(chart.chartDiagram.captions.map(\.text) == ["Monday, ten euros"])
  }

  @Test func barsStackUnlessPositioned() {
    let stacked = Chart(ChartSale.week) { $0.bar }.chartFrames
    #expect(stacked.map(\.height).prefix(2) == [75, 225])
    #expect(stacked[1].maxY == stacked[0].minY && stacked[1].minX == stacked[0].minX)

    let grouped = Chart(ChartSale.week) { $0.bar.position(by: .value("Shop", $0.shop)) }.chartFrames
    #expect(grouped.allSatisfy { $0.maxY == 300 } && grouped[0].maxX < grouped[1].minX)
  }

  @Test func normalizedStacksFillThePlot() {
    let frames = Chart(ChartSale.week) {
      BarMark(x: .value("Total", $0.total), y: .value("Day", $0.day), stacking: .normalized)
    }.chartFrames
    #expect(frames.map(\.width) == [150, 450, 480, 120])
  }

  @Test func negativeBarsHangFromZero() {
    let frames = Chart([10, -10], id: \.self) { BarMark(x: .value("", "A"), y: .value("", $0)) }
      .chartFrames
    #expect(frames.map(\.minY) == [0, 150])
  }

  @Test func eachSeriesIsOneLineInItsColour() {
    let layers = Chart(ChartSale.week) {
      LineMark(x: .value("Day", $0.day), y: .value("Total", $0.total))
        .foregroundStyle(by: .value("Shop", $0.shop)).lineStyle(StrokeStyle(lineWidth: 5))
    }.chartForegroundStyleScale(["South": .red, "North": Color.green]).chartDiagram.layers
    #expect(layers.map(\.color) == [Color.green, .red].map { $0.resolve(in: EnvironmentValues()) })
    #expect(layers[0].points == [CGPoint(x: 150, y: 200), CGPoint(x: 450, y: 100)])
    #expect(layers[0].figure.stroke?.lineWidth == 5)
  }

  @Test func interpolationShapesTheLine() {
    func points(_ method: InterpolationMethod) -> [CGPoint] {
      Chart {
        ForEach([(0, 0), (1, 10), (2, 10)], id: \.0) { x, y in
          LineMark(x: .value("", x), y: .value("", y))
        }.interpolationMethod(method)
      }.chartDiagram.layers[0].points
    }
    #expect(points(.stepEnd).contains(CGPoint(x: 300, y: 300)))
    #expect(points(.catmullRom).contains { $0.y < 0 })
    #expect(points(.monotone).count > 3 && points(.monotone).allSatisfy { $0.y >= 0 })
  }

  @Test func sectorsShareTheCircle() {
    let layers = Chart([1, 3], id: \.self) {
      SectorMark(angle: .value("Share", $0), innerRadius: .ratio(0.5))
    }.chartDiagram.layers
    #expect(layers[0].points.allSatisfy { $0.x > 299.9 && $0.y < 150.1 })
    #expect(layers[1].points.allSatisfy { (74.9...150.1).contains(hypot($0.x - 300, $0.y - 150)) })
  }

  @Test func customContentAndPlottableEnumsWork() {
    enum Mood: String, Plottable { case calm }
    struct Goal: ChartContent {
      let amount: Decimal?

      var body: some ChartContent {
        PointMark(x: .value("Mood", Mood.calm), y: .value("Score", 1)).symbol(.square)
          .foregroundStyle(amount == nil ? .red : .blue)
        if let amount {
          RuleMark(y: .value("Goal", amount)).annotation(position: .top) { Text("Aim") }
        }
      }
    }
    let texts = TestScreen(Chart { Goal(amount: 2.5) }.inEnglish).texts
    #expect(Set(texts).isSuperset(of: ["Mood: calm, Score: 1", "Goal: 2.5", "Aim"]))
  }

  @Test func aThousandMarksAreOneElement() {
    let chart = Chart(0..<1000, id: \.self) {
      PointMark(x: .value("X", $0), y: .value("Y", $0 % 7))
    }
    #expect(chart.chartDiagram.layers.count == 1000)
    #expect(TestScreen(chart).texts.contains("X: 999, Y: 5"))
  }

  @Test(
    arguments: [
      [], [0], [5], [5, 5], [-3, -8], [.nan], [1, .nan, .infinity, -.infinity, 2],
      [.greatestFiniteMagnitude, 9e299, -9e299], [.leastNonzeroMagnitude, 0], [1e17, 1e17 + 16],
    ] as [[Double]])
  func awkwardValuesDoNotTrap(values: [Double]) {
    let charts = ForEach(0..<6) { kind in
      Chart(values, id: \.self) { value in
        let date = Date(timeIntervalSinceReferenceDate: value)
        switch kind {
        case 0:
          BarMark(x: .value("X", value), y: .value("Y", value), width: .fixed(value)).cornerRadius(
            value)
        case 1: LineMark(x: .value("X", date), y: .value("Y", value)).interpolationMethod(.monotone)
        case 2:
          AreaMark(x: .value("X", date, unit: .month), y: .value("Y", value), stacking: .normalized)
        case 3: SectorMark(angle: .value("Y", value), angularInset: value).cornerRadius(value)
        case 4: RuleMark(x: .value("X", value)).offset(x: value).opacity(value)
        default:
          PointMark(x: .value("X", value), y: .value("Y", value)).symbolSize(value)
            .foregroundStyle(by: .value("Z", value))
        }
      }
    }
    let variants = VStack {
      charts
      charts.chartYScale(type: .log).chartXScale(domain: values)
      charts.chartYScale(domain: .automatic(includesZero: false)).chartScrollableAxes(.horizontal)
        .chartXVisibleDomain(length: values.first ?? 0)
        .chartXAxis { AxisMarks(values: .stride(by: .day, count: 0)) }
        .chartYAxis { AxisMarks(values: .stride(by: values.first ?? 0)) }
    }
    #expect(!TestScreen(variants).texts.contains { $0.contains("NaN") && $0.contains("Y:") })
  }
}
