import Charts
import QuireTesting
import SwiftUI
import Testing

@MainActor
struct ChartAxisTests {
  private func days(_ count: Int) -> some View {
    Chart(1...count, id: \.self) {
      BarMark(x: .value("Day", chartDay($0), unit: .day), y: .value("Pages", $0))
    }.chartYAxis(.hidden)
  }

  private func labels(_ chart: some View) -> [String] {
    TestScreen(chart.inEnglish).texts.filter { !$0.contains(": ") }
  }

  private func yLabels(_ values: [some Plottable], _ change: (AnyView) -> some View = { $0 })
    -> [String]
  {
    labels(
      change(AnyView(Chart(values.indices, id: \.self) { RuleMark(y: .value("Y", values[$0])) })))
  }

  @Test func numbersGetRoundTicks() {
    #expect(yLabels([3, 87]) == ["0", "20", "40", "60", "80", "100"])
    #expect(yLabels([1]) == ["0", "1"])
    #expect(yLabels([-0.1, 0.3]) == ["-0.1", "0", "0.1", "0.2", "0.3"])
    #expect(yLabels([1_400_000]) == ["0", "500K", "1M", "1.5M"])
  }

  @Test func scalesChangeTheTicks() {
    #expect(
      yLabels([71, 73]) { $0.chartYScale(domain: .automatic(includesZero: false)) } == [
        "71", "72", "73",
      ])
    #expect(yLabels([5]) { $0.chartYScale(domain: 4...6) } == ["4", "5", "6"])
    #expect(yLabels([2, 700]) { $0.chartYScale(type: .log) } == ["1", "10", "100", "1,000"])
    #expect(
      yLabels([9]) { $0.chartYAxis { AxisMarks(values: .stride(by: 3)) } } == ["0", "3", "6", "9"])
    #expect(
      yLabels([100]) { $0.chartYAxis { AxisMarks(values: .automatic(desiredCount: 2)) } } == [
        "0", "50", "100",
      ])
  }

  @Test func datesAreMarkedInTheirUnit() {
    #expect(labels(days(3)) == ["Mar 1", "Mar 2", "Mar 3"])
    #expect(TestScreen(days(1).inEnglish).texts.first == "Day: Mar 1, 2031, Pages: 1")
    let weekly = days(20).chartXAxis {
      AxisMarks(values: .stride(by: .day, count: 7)) { _ in
        AxisGridLine()
        AxisValueLabel(format: .dateTime.day(), centered: true).font(.caption)
      }
    }
    #expect(labels(weekly) == ["1", "8", "15"])
  }

  @Test func labelsCanBeViews() {
    let custom = yLabels([1]) {
      $0.chartYAxis {
        AxisMarks(position: .leading, values: [0, 1, 2]) { value in
          if value.index > 0 { AxisValueLabel { Text("\(value.as(Int.self) ?? 0) kg") } }
        }
      }
    }
    #expect(custom == ["1 kg", "2 kg"])
  }

  @Test func crowdedLabelsAreThinnedEvenly() {
    let daily = labels(
      days(30).chartXAxis { AxisMarks(values: .stride(by: .day)) { AxisValueLabel() } })
    #expect(daily.prefix(3) == ["Mar 1", "Mar 4", "Mar 7"])
  }
}
