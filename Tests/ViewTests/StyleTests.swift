import QuireTesting
import SwiftUI
import Testing

@MainActor struct StyleTests {
  private struct Twice: PrimitiveButtonStyle {
    func makeBody(configuration: Configuration) -> some View {
      Button(configuration)
      Button("Twice") { for _ in 0..<2 { configuration.trigger() } }
    }
  }

  private struct Starred: TextFieldStyle {
    func _body(configuration: TextField<Self._Label>) -> some View {
      Text("*")
      configuration
    }
  }

  private struct Fraction: ProgressViewStyle {
    func makeBody(configuration: Configuration) -> some View {
      configuration.label
      Text("\(configuration.fractionCompleted ?? -1)")
    }
  }

  @Test func primitiveStyleDecidesWhenItsButtonIsPressed() throws {
    let screen = TestScreen(Counter(name: "Count").buttonStyle(Twice()))
    try screen.tap("Twice")
    try screen.tap("Count 2")
    #expect(screen.texts == ["Count 3", "Twice"])
  }

  @Test func standardStyleReplacesAnAppsOwn() {
    let screen = TestScreen(Button("A") {}.buttonStyle(PlainButtonStyle()).buttonStyle(Twice()))
    #expect(screen.texts == ["A"])
  }

  @Test func fieldInAnAppsOwnStyleStillEdits() throws {
    let count = Box(1)
    let screen = TestScreen(
      TextField(value: Bindable(count).value, format: .number) { Text("Count") }
        .textFieldStyle(Starred()))
    try screen.type("012", into: "Count")
    #expect(screen.texts == ["*"])
    #expect(try screen.text(in: "Count") == "012")
    #expect(count.value == 12)
  }

  @Test func progressStyleGetsTheFractionAndTheLabel() {
    let screen = TestScreen(ProgressView("Read", value: 1, total: 4).progressViewStyle(Fraction()))
    #expect(screen.texts == ["Read", "0.25"])
  }

  @Test func colourGivesItsComponents() {
    var (red, alpha): (CGFloat, CGFloat) = (0, 0)
    UIColor(Color.black.mix(with: .white, by: 0.25).opacity(0.5)).getRed(
      &red, green: nil, blue: nil, alpha: &alpha)
    #expect(red == 0.25 && alpha == 0.5)
  }

  @Test func symbolInsideTextShowsItsLikeness() {
    let screen = TestScreen(Text("4 \(Image(systemName: "star.fill"))\(Image(systemName: "zz"))"))
    #expect(screen.texts == ["4 ★◇"])
  }
}
