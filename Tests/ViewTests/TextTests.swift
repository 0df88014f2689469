import QuireTesting
import QuireViews
import SwiftUI
import Testing

extension Element {
  fileprivate var face: Typography? { runs.first?.typography }
  fileprivate var inks: [String?] { runs.map { $0.foreground.map { hex($0) } } }
}

@MainActor struct TextTests {
  private let a = Text("A")
  /// A text that takes the modifiers of views, not those of texts.
  private let view = AnyView(Text("A"))

  @Test func textStylesShrinkInOrderAroundTheDesktopsSize() {
    let fonts: [Font] = [
      .caption2, .caption, .footnote, .subheadline, .callout, .title3, .title2, .title, .largeTitle,
    ]
    let sizes = fonts.compactMap { element(of: a.font($0)).face?.size }
    #expect(sizes.count == fonts.count)
    #expect(sizes == Set(sizes).sorted())
    check(a.font(.body), \.face?.size, nil)
    check(a.font(.headline), \.face?.weight, .bold)
  }

  @Test func weightsRunFromOneHundredToNineHundred() {
    let weights: [Font.Weight] = [
      .ultraLight, .thin, .light, .regular, .medium, .semibold, .bold, .heavy, .black,
    ]
    let values = weights.map { element(of: a.fontWeight($0)).face?.weight?.value }
    #expect(values == [100, 200, 300, 400, 500, 600, 700, 800, 900])
  }

  @Test func fontsAreBuiltUpInSteps() {
    let system = a.font(.system(size: 9, weight: .light, design: .serif).bold().italic())
    check(system, \.face?.size, 9)
    check(system, \.face?.weight, .bold)
    check(system, \.face?.design, .serif)
    check(system, \.face?.isItalic, true)
    check(a.font(.system(.headline, design: .rounded, weight: .thin)), \.face?.weight, .thin)
    check(a.font(.custom("Futura", size: 8)), \.face?.family, "Futura")
    check(a.font(.custom("Futura", fixedSize: 8)), \.face?.size, 8)
    check(a.font(.body.monospaced()), \.face?.design, .monospaced)
    check(a.font(.body.monospacedDigit()), \.face?.hasMonospacedDigits, true)
    check(a.font(.body.smallCaps()), \.face?.hasSmallCaps, true)
  }

  @Test func modifiersOfTextsAndOfViewsHaveTheSameEffect() {
    func both<Value: Equatable>(
      _ text: Text, _ view: any View, _ reading: KeyPath<Element, Value>, _ expected: Value,
      at location: SourceLocation = #_sourceLocation
    ) {
      check(text, reading, expected, sourceLocation: location)
      check(view, reading, expected, sourceLocation: location)
    }
    both(a.font(.system(size: 9)), view.font(.system(size: 9)), \.face?.size, 9)
    both(a.bold(), view.bold(), \.face?.weight, .bold)
    both(a.bold(false), view.bold(false), \.face?.weight, nil)
    both(a.fontWeight(.thin), view.fontWeight(.thin), \.face?.weight, .thin)
    both(a.fontDesign(.serif), view.fontDesign(.serif), \.face?.design, .serif)
    both(a.italic(), view.italic(), \.face?.isItalic, true)
    both(a.underline(), view.underline(), \.face?.isUnderlined, true)
    both(a.underline(color: .red), view.underline(color: .red), \.face?.lineColor, .red)
    both(a.strikethrough(), view.strikethrough(), \.face?.isStruck, true)
    both(a.strikethrough(false), view.strikethrough(false), \.face?.isStruck, false)
    both(a.monospaced(), view.monospaced(), \.face?.design, .monospaced)
    both(a.monospacedDigit(), view.monospacedDigit(), \.face?.hasMonospacedDigits, true)
    both(a.tracking(2), view.tracking(2), \.face?.tracking, 2)
    both(a.kerning(3), view.kerning(3), \.face?.tracking, 3)
    both(a.foregroundColor(.pureRed), view.foregroundColor(.pureRed), \.inks, ["FF0000"])
  }

  @Test func joinedTextsKeepTheirOwnStylesAndShareTheRest() {
    let own: Text = a.foregroundStyle(Color.pureRed).font(.system(size: 9))
    let joined: Text = (own + Text("B")).foregroundStyle(Color.pureBlue).font(.system(size: 20))
    check(joined, \.inks, ["FF0000", "0000FF"])
    let runs = element(of: AnyView(joined).italic().font(.caption)).runs
    #expect(runs.map(\.typography.size) == [9, 20])
    #expect(runs.map(\.typography.isItalic) == [true, true])
  }

  @Test func textsAreEqualOnlyInTheSameStyle() {
    let red: Text = a.foregroundColor(.red)
    #expect(red == Text("A").foregroundColor(.red))
    #expect(a == a.foregroundColor(nil))
    for other in [a, a.foregroundColor(.blue), red.bold(), Text("B").foregroundColor(.red)]
      as [Text]
    {
      #expect(red != other)
    }
  }

  @Test func linesAreLimited() {
    check(a.lineLimit(2), \.environment.lineLimit, 2)
    check(a.lineLimit(nil).lineLimit(2), \.environment.lineLimit, nil)
    check(a.lineLimit(2...4), \.environment.lineLimit, 4)
    check(a.lineLimit(2...4), \.styling.minimumLines, 2)
    check(a.lineLimit(3...), \.environment.lineLimit, nil)
    check(a.lineLimit(...3), \.environment.lineLimit, 3)
    check(a.lineLimit(3, reservesSpace: true), \.styling.minimumLines, 3)
    check(a.lineLimit(3, reservesSpace: false), \.styling.minimumLines, nil)
  }

  @Test func paragraphsAreSetAsAsked() {
    check(a.lineSpacing(4), \.environment.lineSpacing, 4)
    check(
      a.multilineTextAlignment(TextAlignment.trailing), \.environment.multilineTextAlignment,
      .trailing)
    check(a.truncationMode(.middle), \.environment.truncationMode, .middle)
    check(a.minimumScaleFactor(0.5), \.effects, [.shrinking(0.5)])
    check(a.textSelection(TextSelectability.enabled), \.styling.isTextSelectable, true)
    check(a.textSelection(.disabled).textSelection(.enabled), \.styling.isTextSelectable, false)
    check(a.textCase(.lowercase), shows: ["a"])
    check(a.textCase(nil).textCase(.lowercase), shows: ["A"])
  }

  @Test func valuesAreFormatted() {
    let style = IntegerFormatStyle<Int>(locale: Locale(identifier: "de_DE"))
    let formatter = NumberFormatter()
    formatter.positivePrefix = "No. "
    check(Text(1234, format: style), shows: ["1.234"])
    check(Text("\(1234, format: style) m"), shows: ["1.234 m"])
    check(Text(NSNumber(value: 7), formatter: formatter), shows: ["No. 7"])
    check(Text("(\(NSNumber(value: 7), formatter: formatter))"), shows: ["(No. 7)"])
    check(Text(LocalizedStringKey("Key" as String)), shows: ["Key"])
    check(Text("Resource" as LocalizedStringResource), shows: ["Resource"])
    check(
      Text("^[\(2) box](inflect: true), ^[\(0) day](inflect: true)"), shows: ["2 boxes, 0 days"])
  }

  @Test func datesAreShownInAStyle() {
    let date = Date(timeIntervalSince1970: 1_000_000_000)
    check(Text(date, style: .date), shows: [date.formatted(date: .long, time: .omitted)])
    check(Text("\(date, style: .time)"), shows: [date.formatted(date: .omitted, time: .shortened)])
    let earlier = Date.now.addingTimeInterval(-100.5 * 3600)
    let parts = [Text.DateStyle.relative, .timer].map { style in
      element(of: Text(earlier, style: style)).plainText.split { !$0.isNumber }
    }
    #expect(parts.map(\.first) == ["4", "100"])
    #expect(parts.map(\.count) == [2, 3])
  }

  @Test func attributesBecomeRuns() {
    var (first, second) = (AttributedString("A"), AttributedString("B"))
    first.font = .system(size: 9)
    first.foregroundColor = .pureRed
    first.link = URL(string: "quire:a")
    second.inlinePresentationIntent =
      [.emphasized, .stronglyEmphasized, .code, .strikethrough] as InlinePresentationIntent
    check(Text(first + second), \.inks, ["FF0000", nil])
    check(Text(first), \.face?.size, 9)
    check(Text(first), \.runs[0].link, URL(string: "quire:a"))
    check(Text(second), \.face?.weight, .bold)
    check(Text(second), \.face?.design, .monospaced)
    check(Text(second), \.face?.isStruck, true)
    check(Text("\(second)"), \.face?.isItalic, true)
  }
}
