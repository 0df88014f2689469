import Charts
import SwiftUI

@testable import QuireViews

struct ChartSale: Identifiable {
  static let week = [
    ChartSale(day: "Mon", shop: "North", total: 10),
    ChartSale(day: "Mon", shop: "South", total: 30),
    ChartSale(day: "Tue", shop: "North", total: 20), ChartSale(day: "Tue", shop: "South", total: 5),
  ]

  let id = UUID()
  let day: String
  let shop: String
  let total: Double

  @MainActor var bar: BarMark { BarMark(x: .value("Day", day), y: .value("Total", total)) }
}

/// Noon on a day of March 2031, in the machine's time zone.
func chartDay(_ day: Int) -> Date {
  Calendar.current.date(from: DateComponents(year: 2031, month: 3, day: day, hour: 12))!
}

extension View {
  var inEnglish: some View { environment(\.locale, Locale(identifier: "en_US")) }

  /// What the chart draws without its axes, in a plot area of 600 by 300.
  var chartDiagram: Diagram {
    let bare = chartXAxis(.hidden).chartYAxis(.hidden)
    for element in Node.elements(of: bare, in: EnvironmentValues()).flatMap(\.descendants) {
      if case .diagram(let diagram) = element.kind { return diagram }
    }
    return Diagram()
  }

  var chartFrames: [CGRect] { chartDiagram.layers.map(\.frame) }
}

extension Diagram.Layer {
  var points: [CGPoint] { figure.path(frame).lines.flatMap(\.points) }

  var color: Color.Resolved { figure.style._paint(in: EnvironmentValues()).color }
}
