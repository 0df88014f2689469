/// The results of a fetch, in sections that come in the order of their first models.
public struct SectionedResults<Element: PersistentModel, SectionTitle: Hashable>:
  RandomAccessCollection,
  Equatable
{
  private var sections: [ResultsSection<Element, SectionTitle>] = []
  private var offsets: [SectionTitle: Int] = [:]

  /// No sections.
  package init() {}

  /// Cuts models into runs. An order in which two titles tie may bring one up twice.
  init(_ models: [Element], runs: [(title: SectionTitle, count: Int)]) {
    var rest: ArraySlice<Element> = models[...]
    for (title, count) in runs {
      if let offset = offsets[title] {
        sections[offset].models += rest.prefix(count)
      } else {
        offsets[title] = sections.count
        sections.append(ResultsSection(title: title, models: rest.prefix(count)))
      }
      rest = rest.dropFirst(count)
    }
  }

  public var startIndex: Int { 0 }
  public var endIndex: Int { sections.count }

  public subscript(position: Int) -> ResultsSection<Element, SectionTitle> { sections[position] }

  /// The section with a title, if there is one.
  public subscript(sectionTitle title: SectionTitle) -> ResultsSection<Element, SectionTitle>? {
    offsets[title].map { sections[$0] }
  }

  /// The titles, in order.
  public var sectionTitles: [SectionTitle] { sections.map(\.title) }

  /// Whether a section has this title.
  public func contains(sectionTitle title: SectionTitle) -> Bool { offsets[title] != nil }

  /// The position of the section with a title, if there is one.
  public func index(ofSectionTitled title: SectionTitle) -> Int? { offsets[title] }

  public static func == (lhs: Self, rhs: Self) -> Bool { lhs.sections == rhs.sections }
}

/// The models that have one title. Its indices start at zero.
public struct ResultsSection<Element: PersistentModel, SectionTitle: Hashable>: Identifiable,
  RandomAccessCollection, Equatable
{
  /// The models' value for the section key. It is empty where that is nil.
  public let title: SectionTitle
  fileprivate var models: ArraySlice<Element>

  /// The same as `title`.
  public var id: SectionTitle { title }

  public var startIndex: Int { 0 }
  public var endIndex: Int { models.count }

  public subscript(position: Int) -> Element { models[models.startIndex + position] }

  // A view copies and compares its sections at each redraw, which is slow one model at a time.

  public func _copyContents(initializing buffer: UnsafeMutableBufferPointer<Element>) -> (
    Iterator, Int
  ) {
    (Iterator(_elements: self, _position: endIndex), buffer.initialize(fromContentsOf: models))
  }

  public static func == (lhs: Self, rhs: Self) -> Bool {
    guard lhs.title == rhs.title, lhs.count == rhs.count else { return false }
    let hasSameInstances: Bool = lhs.models.withUnsafeBytes { own in
      rhs.models.withUnsafeBytes {
        own.isEmpty || memcmp(own.baseAddress!, $0.baseAddress!, own.count) == 0
      }
    }
    return hasSameInstances || lhs.models == rhs.models
  }
}
