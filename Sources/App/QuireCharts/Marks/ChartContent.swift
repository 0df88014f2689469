/// What a ``Chart`` shows: marks, or a type of your own whose `body` has them.
@MainActor @preconcurrency
public protocol ChartContent {
  associatedtype Body: ChartContent

  @ChartContentBuilder var body: Body { get }

  var _marks: [_Mark] { get }
}

extension ChartContent {
  public var _marks: [_Mark] { body._marks }
}

extension ChartContent where Body == Never {
  public var body: Never { noBody }

  fileprivate var noBody: Never { fatalError("\(Self.self) has no body. Put it in a 'Chart'.") }
}

extension Never: ChartContent {}

/// Chart content of any type.
public struct AnyChartContent: ChartContent {
  public typealias Body = Never

  public let _marks: [_Mark]

  init(marks: [_Mark]) { _marks = marks }

  public init(_ content: some ChartContent) { _marks = content._marks }

  public init(erasing content: some ChartContent) { self.init(content) }
}

/// Collects the marks in a closure. One result type keeps long charts quick to compile.
@MainActor @preconcurrency @resultBuilder
public struct ChartContentBuilder {
  public static func buildExpression(_ content: some ChartContent) -> AnyChartContent {
    AnyChartContent(content)
  }

  public static func buildBlock(_ parts: AnyChartContent...) -> AnyChartContent {
    parts.count == 1 ? parts[0] : AnyChartContent(marks: parts.flatMap(\._marks))
  }

  public static func buildIf(_ content: AnyChartContent?) -> AnyChartContent {
    content ?? buildBlock()
  }

  public static func buildEither(first: AnyChartContent) -> AnyChartContent { first }

  public static func buildEither(second: AnyChartContent) -> AnyChartContent { second }
}

/// Groups marks, so that a modifier applies to them all.
public struct Plot<Content: ChartContent>: ChartContent {
  public let body: Content

  public init(@ChartContentBuilder content: () -> Content) { body = content() }
}

extension ForEach: ChartContent where Content: ChartContent {
  public var body: Never { return noBody }

  public var _marks: [_Mark] { data.flatMap { content($0)._marks } }

  @_disfavoredOverload
  public init(
    _ data: Data, id: KeyPath<Data.Element, ID>,
    @ChartContentBuilder content: @escaping (Data.Element) -> Content
  ) {
    self.init(data: data, content: content) { element, _ in element[keyPath: id] }
  }

  @_disfavoredOverload
  public init(_ data: Data, @ChartContentBuilder content: @escaping (Data.Element) -> Content)
  where Data.Element: Identifiable, ID == Data.Element.ID {
    self.init(data: data, content: content) { element, _ in element.id }
  }

  @_disfavoredOverload
  public init(_ data: Range<Int>, @ChartContentBuilder content: @escaping (Int) -> Content)
  where Data == Range<Int>, ID == Int {
    self.init(data: data, content: content) { _, offset in offset }
  }
}
