/// How the lines of a text line up.
public enum TextAlignment: Sendable, CaseIterable { case leading, center, trailing }

/// Whether a person can select a text.
public enum TextSelectability: Sendable { case enabled, disabled }

/// Why content is hidden.
public struct RedactionReasons: OptionSet, Sendable {
  public static let placeholder: Self = Self(rawValue: 1)

  public let rawValue: Int

  public init(rawValue: Int) { self.rawValue = rawValue }
}

extension EnvironmentValues {
  @Entry public var redactionReasons: RedactionReasons = []
  @Entry public var font: Font? = nil
  @Entry public var lineLimit: Int? = nil
  @Entry public var lineSpacing: CGFloat = 0
  @Entry public var multilineTextAlignment: TextAlignment = .leading
  @Entry public var truncationMode: Text.TruncationMode = .tail
  @Entry public var textCase: Text.Case? = nil

  /// The font together with the modifiers that adjust it.
  package var typography: Typography { styling.typography.filled(from: font?.typography) }
}

/// Modifiers for all the text in a view.
extension View {
  public func font(_ font: Font?) -> some View { environment(\.font, font) }

  public func fontWeight(_ weight: Font.Weight?) -> some View {
    styled(\.typography.weight, weight)
  }

  public func fontDesign(_ design: Font.Design?) -> some View {
    styled(\.typography.design, design)
  }

  public func fontWidth(_ width: Font.Width?) -> some View { styled(\.typography.width, width) }

  public func bold(_ isActive: Bool = true) -> some View { fontWeight(isActive ? .bold : nil) }

  public func italic(_ isActive: Bool = true) -> some View {
    styled(\.typography.isItalic, isActive)
  }

  public func underline(_ isActive: Bool = true, color: Color? = nil) -> some View {
    drawingLine(\.isUnderlined, isActive, color: color)
  }

  public func strikethrough(_ isActive: Bool = true, color: Color? = nil) -> some View {
    drawingLine(\.isStruck, isActive, color: color)
  }

  private func drawingLine(
    _ line: WritableKeyPath<Typography, Bool?>, _ isActive: Bool, color: Color?
  ) -> some View {
    transformEnvironment(\.styling.typography) {
      $0[keyPath: line] = isActive
      if isActive { $0.lineColor = color }
    }
  }

  public func monospaced(_ isActive: Bool = true) -> some View {
    fontDesign(isActive ? .monospaced : nil)
  }

  public func monospacedDigit() -> some View { styled(\.typography.hasMonospacedDigits, true) }

  public func tracking(_ tracking: CGFloat) -> some View { styled(\.typography.tracking, tracking) }

  public func kerning(_ kerning: CGFloat) -> some View { tracking(kerning) }

  public func baselineOffset(_ offset: CGFloat) -> some View {
    styled(\.typography.baselineOffset, offset)
  }

  public func lineLimit(_ number: Int?) -> some View { environment(\.lineLimit, number) }

  public func lineLimit(_ limit: Int, reservesSpace: Bool) -> some View {
    lineLimit(limit).styled(\.minimumLines, reservesSpace ? limit : nil)
  }

  public func lineLimit(_ limit: some RangeExpression<Int>) -> some View {
    let lines: Range<Int> = limit.relative(to: 0..<Int.max)
    return lineLimit(lines.upperBound == .max ? nil : lines.upperBound - 1)
      .styled(\.minimumLines, lines.lowerBound)
  }

  /// Lets a text with a line limit of one shrink before it is cut.
  public func minimumScaleFactor(_ factor: CGFloat) -> some View { wrapped(in: .shrinking(factor)) }

  /// Has no effect on Linux, where a text is never tightened.
  public func allowsTightening(_ flag: Bool) -> some View { self }

  public func textScale(_ scale: Text.Scale, isEnabled: Bool = true) -> some View {
    styled(\.typography.isSecondary, isEnabled ? scale == .secondary : nil)
  }

  /// Shows grey bars in the place of text.
  public func redacted(reason: RedactionReasons) -> some View {
    transformEnvironment(\.redactionReasons) { $0.formUnion(reason) }
  }

  public func unredacted() -> some View { environment(\.redactionReasons, []) }

  public func lineSpacing(_ spacing: CGFloat) -> some View { environment(\.lineSpacing, spacing) }

  public func multilineTextAlignment(_ alignment: TextAlignment) -> some View {
    environment(\.multilineTextAlignment, alignment)
  }

  public func truncationMode(_ mode: Text.TruncationMode) -> some View {
    environment(\.truncationMode, mode)
  }

  public func textCase(_ textCase: Text.Case?) -> some View { environment(\.textCase, textCase) }

  public func textSelection(_ selectability: TextSelectability) -> some View {
    styled(\.isTextSelectable, selectability == .enabled)
  }
}

/// Modifiers for one text, whose results can be joined with `+`.
extension Text {
  public func font(_ font: Font?) -> Text { changingRuns { $0.font = $0.font ?? font } }

  public func foregroundStyle(_ style: some ShapeStyle) -> Text {
    changingRuns { $0.foreground = $0.foreground ?? style }
  }

  public func foregroundColor(_ color: Color?) -> Text { color.map(foregroundStyle) ?? self }

  public func fontWeight(_ weight: Font.Weight?) -> Text { adding(Typography(weight: weight)) }

  public func fontDesign(_ design: Font.Design?) -> Text { adding(Typography(design: design)) }

  public func fontWidth(_ width: Font.Width?) -> Text { adding(Typography(width: width)) }

  public func bold(_ isActive: Bool = true) -> Text { fontWeight(isActive ? .bold : nil) }

  public func italic(_ isActive: Bool = true) -> Text { adding(Typography(isItalic: isActive)) }

  public func underline(_ isActive: Bool = true, color: Color? = nil) -> Text {
    adding(Typography(isUnderlined: isActive, lineColor: color))
  }

  public func strikethrough(_ isActive: Bool = true, color: Color? = nil) -> Text {
    adding(Typography(isStruck: isActive, lineColor: color))
  }

  public func monospaced(_ isActive: Bool = true) -> Text {
    fontDesign(isActive ? .monospaced : nil)
  }

  public func monospacedDigit() -> Text { adding(Typography(hasMonospacedDigits: true)) }

  public func tracking(_ tracking: CGFloat) -> Text { adding(Typography(tracking: tracking)) }

  public func kerning(_ kerning: CGFloat) -> Text { tracking(kerning) }

  public func textScale(_ scale: Scale, isEnabled: Bool = true) -> Text {
    adding(Typography(isSecondary: isEnabled ? scale == .secondary : nil))
  }

  public func baselineOffset(_ offset: CGFloat) -> Text {
    adding(Typography(baselineOffset: offset))
  }

  func adding(_ typography: Typography) -> Text {
    changingRuns { $0.typography = $0.typography.filled(from: typography) }
  }
}
