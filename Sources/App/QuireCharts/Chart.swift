/// A view that shows data as marks, with axes and a legend.
///
/// ```swift
/// Chart(sales) { sale in
///   BarMark(x: .value("Day", sale.date, unit: .day), y: .value("Total", sale.total))
///     .foregroundStyle(by: .value("Shop", sale.shop))
/// }
/// ```
public struct Chart<Content: ChartContent>: View {
  private let content: Content

  public init(@ChartContentBuilder content: () -> Content) { self.content = content() }

  public init<Data: RandomAccessCollection, ID: Hashable, Marks: ChartContent>(
    _ data: Data, id: KeyPath<Data.Element, ID>,
    @ChartContentBuilder content: @escaping (Data.Element) -> Marks
  ) where Content == ForEach<Data, ID, Marks> {
    self.content = ForEach(data, id: id, content: content)
  }

  public init<Data: RandomAccessCollection, Marks: ChartContent>(
    _ data: Data, @ChartContentBuilder content: @escaping (Data.Element) -> Marks
  ) where Data.Element: Identifiable, Content == ForEach<Data, Data.Element.ID, Marks> {
    self.content = ForEach(data, content: content)
  }

  public var body: some View {
    let marks: [_Mark] = content._marks
    EnvironmentReader { environment in
      // A chart inside an annotation or an overlay starts afresh.
      ChartLayout(model: ChartModel(marks, environment: environment)).environment(
        \.chart, ChartSettings())
    }
  }
}
