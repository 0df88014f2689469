import Combine
import QuireTesting
import QuireViews
import SwiftUI
import Testing

/// Ordinary controls and modifiers, in the combinations that are easy to get wrong.
@MainActor @Suite struct EdgeTests {
  let log = Log()

  @Test func aStepperStopsAtWhatItsTypeHolds() throws {
    let (small, large) = (Box<UInt>(1), Box<Int8>(126))
    let screen = TestScreen(
      Inline {
        Stepper("Small", value: small.binding, in: 0...10, step: 2)
        Stepper("Large", value: large.binding, step: 5)
      })
    try screen.decrement("Small")
    try screen.increment("Large")
    #expect(small.value == 0 && large.value == 126)
  }

  @Test func aFormatterFillsAnyKindOfNumber() throws {
    let (price, share, formatter) = (Box<Decimal>(0), Box<Float>(0), NumberFormatter())
    (formatter.numberStyle, formatter.locale) = (.decimal, Locale(identifier: "en_US"))
    let screen = TestScreen(
      Inline {
        TextField("Price", value: price.binding, formatter: formatter)
        TextField("Share", value: share.binding, formatter: formatter)
      })
    try screen.type("7.1", into: "Price")
    try screen.type("0.1", into: "Share")
    #expect(price.value == Decimal(string: "7.1") && share.value == 0.1)
  }

  @Test func aButtonStyleStaysOutOfAlertsAndMenus() throws {
    struct Arrow: ButtonStyle {
      func makeBody(configuration: Configuration) -> some View { Text("Arrow") }
    }
    let screen = TestScreen(
      Menu("More") { Button("Pin") { log.entries.append("pinned") } }
        .alert("Sure?", isPresented: .constant(log.entries.isEmpty)) { Button("Go") {} }
        .buttonStyle(Arrow()))
    #expect(screen.texts == ["More", "Sure?", "Go"])
    try TestScreen(
      Menu("More") { Button("Pin") { log.entries.append("pinned") } }.buttonStyle(Arrow())
    ).tap("Pin")
    #expect(log.take() == ["pinned"])
  }

  @Test func onReceiveFollowsAnotherSource() async {
    final class Named: ObservableObject {
      @Published var name: String

      init(_ name: String) { self.name = name }
    }
    let source = Box(Named("one"))
    let screen = TestScreen(
      Inline {
        Text("").onReceive(source.value.$name) { log.entries.append($0) }
          .onReceive(Just(source.value.name)) { log.entries.append($0.uppercased()) }
      })
    await screen.settle()
    source.value = Named("two")
    await screen.settle()
    #expect(log.take().sorted() == ["ONE", "TWO", "one", "two"])
  }

  @Test func eachBarIsHiddenAlone() {
    func page(hiding bar: ToolbarPlacement) -> some View {
      Color.clear.toolbar(.hidden, for: bar).toolbar {
        Text("Top")
        ToolbarItem(placement: .bottomBar) { Text("Bottom") }
      }
    }
    check(page(hiding: .navigationBar), shows: ["", "Bottom"])
    check(page(hiding: .bottomBar), shows: ["Top"])
  }

  @Test func aGestureRunsEachOfItsActions() throws {
    let gesture = TapGesture().onEnded { log.entries.append("a") }.onEnded {
      log.entries.append("b")
    }
    try TestScreen(Text("Tap").gesture(gesture)).tap("Tap")
    #expect(log.take() == ["a", "b"])
  }

  @Test func aPathGoesRoundAndOnFromWhereItClosed() {
    var ring = Path()
    ring.addArc(
      center: .zero, radius: 1, startAngle: .zero, endAngle: .degrees(360), clockwise: true)
    #expect(ring.lines[0].points.contains { $0.x < -0.99 })
    var flag = Path(CGRect.sample)
    flag.addLine(to: CGPoint(x: 5, y: 5))
    #expect(flag.lines[1].points == [.zero, CGPoint(x: 5, y: 5)])
  }

  @Test func formatsFollowTheLocaleAndTimeZone() {
    let texts = Group {
      Text(1234.5, format: .number)
      Text(Date(timeIntervalSince1970: 0), style: .time)
    }
    check(
      texts.environment(\.locale, Locale(identifier: "de_DE")).environment(
        \.timeZone, TimeZone(secondsFromGMT: 46800)!),
      shows: ["1.234,5", "13:00"])
  }
}
