/// A stretch of text in one style.
package struct TextRun: Sendable {
  package var string: String
  var font: Font?
  package var typography: Typography = Typography()
  package var foreground: (any ShapeStyle)?
  package var link: URL?
  /// Set if the string follows the clock.
  var clock: (date: Date, style: Text.DateStyle)?
  /// Writes the string anew, if it depends on the locale or the time zone.
  nonisolated(unsafe) var format: ((Locale, TimeZone) -> String)?
  /// Set if the run stands for a whole translated literal, whose own runs depend on the locale.
  var literal: (key: LocalizedStringKey, table: StringTable)?
}

/// A piece of text. A string literal is read as Markdown; a `String` never is.
public struct Text: Equatable, Sendable {
  /// A change of case.
  public enum Case: Sendable { case uppercase, lowercase }

  /// The size of a text beside others of its font.
  public enum Scale: Sendable { case `default`, secondary }

  /// Where a text that is too long is cut.
  public enum TruncationMode: Sendable { case head, middle, tail }

  /// A way to show a date.
  public enum DateStyle: Sendable {
    case date, time, relative, timer

    fileprivate func format(_ date: Date, _ locale: Locale = .current, _ zone: TimeZone = .current)
      -> String
    {
      let distance: Duration = .seconds(abs(date.timeIntervalSinceNow).rounded())
      return switch self {
      case .date: date.formatted(Date.FormatStyle(date: .long, locale: locale, timeZone: zone))
      case .time: date.formatted(Date.FormatStyle(time: .shortened, locale: locale, timeZone: zone))
      case .relative:
        distance.formatted(
          .units(allowed: [.days, .hours, .minutes, .seconds], maximumUnitCount: 2))
      case .timer:
        distance.formatted(
          .time(pattern: distance < .seconds(3600) ? .minuteSecond : .hourMinuteSecond))
      }
    }
  }

  var runs: [TextRun]

  init(runs: [TextRun]) { self.runs = runs }

  public init(verbatim content: String) { runs = [TextRun(string: content)] }

  @_disfavoredOverload
  public init(_ content: some StringProtocol) { self.init(verbatim: String(content)) }

  @_disfavoredOverload
  public init(_ resource: LocalizedStringResource) {
    self.init(verbatim: String(localized: resource))
    runs[0].format = { locale, _ in
      var resource: LocalizedStringResource = resource
      if locale != .current { resource.locale = locale }
      return String(localized: resource)
    }
  }

  public init(
    _ key: LocalizedStringKey, tableName: String? = nil, bundle: Bundle? = nil,
    comment: StaticString? = nil
  ) {
    let table: StringTable = StringTable.named(tableName, in: bundle)
    guard key.isTranslated(in: table) else {
      runs = key.runs
      return
    }
    let string: String = key.translated(with: table, for: .current).runs.map(\.string).joined()
    runs = [TextRun(string: string, literal: (key, table))]
  }

  @_disfavoredOverload
  public init(_ content: AttributedString) {
    runs = content.runs.map { run in
      let intent: InlinePresentationIntent = run.inlinePresentationIntent ?? []
      let typography: Typography = Typography(
        design: intent.contains(.code) ? .monospaced : nil,
        weight: intent.contains(.stronglyEmphasized) ? .bold : nil,
        isItalic: intent.contains(.emphasized) ? true : nil,
        isStruck: intent.contains(.strikethrough) ? true : nil)
      return TextRun(
        string: String(String.UnicodeScalarView(content.unicodeScalars[run.range])), font: run.font,
        typography: typography,
        foreground: run.foregroundColor, link: run.link)
    }
  }

  public init<Style: FormatStyle>(_ input: Style.FormatInput, format: Style)
  where Style.FormatOutput == String {
    self.init(verbatim: format.format(input))
    runs[0].format = { locale, _ in
      (locale == .current ? format : format.locale(locale)).format(input)
    }
  }

  public init(_ subject: some Any, formatter: Formatter) {
    self.init(verbatim: formatter.string(for: subject) ?? "")
  }

  public init(_ date: Date, style: DateStyle) {
    let isLive: Bool = style == .relative || style == .timer
    runs = [TextRun(string: style.format(date), clock: isLive ? (date, style) : nil)]
    runs[0].format = { style.format(date, $0, $1) }
  }

  public init(_ dates: ClosedRange<Date>) {
    self.init(
      dates.lowerBound..<dates.upperBound,
      format: Date.IntervalFormatStyle(date: .omitted, time: .shortened))
  }

  /// Shows a symbol as the character that is most like it.
  public init(_ image: Image) { self.init(verbatim: image.character) }

  public static func + (first: Text, second: Text) -> Text { Text(runs: first.runs + second.runs) }

  public static func == (first: Text, second: Text) -> Bool {
    first.runs.elementsEqual(second.runs) {
      ($0.string, $0.font, $0.typography, $0.link) == ($1.string, $1.font, $1.typography, $1.link)
        && $0.literal?.key == $1.literal?.key && $0.clock?.date == $1.clock?.date
        && isSameStyle($0.foreground, $1.foreground)
    }
  }

  package var string: String { runs.map(\.string).joined() }

  /// Gives each translated literal its own runs, under the styles that it was given as a whole.
  func translated(for locale: Locale) -> Text {
    guard runs.contains(where: { $0.literal != nil }) else { return self }
    return Text(
      runs: runs.flatMap { whole -> [TextRun] in
        guard let (key, table) = whole.literal else { return [whole] }
        return Text(runs: key.translated(with: table, for: locale).runs).adding(whole.typography)
          .changingRuns {
            ($0.font, $0.link) = ($0.font ?? whole.font, $0.link ?? whole.link)
            $0.foreground = $0.foreground ?? whole.foreground
          }.runs
      })
  }

  func changingRuns(_ change: (inout TextRun) -> Void) -> Text {
    var copy: Text = self
    for index in runs.indices { change(&copy.runs[index]) }
    return copy
  }
}

extension Text: View {
  public var body: some View {
    EnvironmentReader { environment in
      let text: Text = translated(for: environment.locale)
      if let start: Date = text.runs.compactMap(\.clock?.date).first {
        TimelineView(.periodic(from: start, by: 1)) { _ in
          ElementView(.text(text.resolved(in: environment).runs))
        }
      } else {
        ElementView(.text(text.resolved(in: environment).runs))
      }
    }
  }

  private func resolved(in environment: EnvironmentValues) -> Text {
    changingRuns { run in
      if let (date, style) = run.clock { run.string = style.format(date) }
      if let format = run.format, environment.locale != .current || environment.timeZone != .current
      {
        run.string = format(environment.locale, environment.timeZone)
      }
      run.typography = run.typography.filled(from: environment.styling.typography)
        .filled(from: (run.font ?? environment.font)?.typography)
      run.foreground =
        run.foreground ?? environment.styling.foreground ?? environment.styling.textForeground
      switch environment.textCase {
      case .uppercase: run.string = run.string.uppercased()
      case .lowercase: run.string = run.string.lowercased()
      case nil: break
      }
      if run.typography.isSecondary == true {
        run.typography.size = (run.typography.size ?? Font.bodySize) * 0.85
      }
      if environment.redactionReasons.contains(.placeholder) {
        run.string = String(run.string.map { $0.isWhitespace ? $0 : "▆" })
        (run.foreground, run.link) = (Color.primary.opacity(0.16), nil)
      }
    }
  }
}
