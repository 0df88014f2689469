/// A view for each element of a collection.
///
/// Elements that are objects are matched by instance, and others by their identifier. Directly
/// inside a list, a row is evaluated only when it comes on screen.
public struct ForEach<Data: RandomAccessCollection, ID: Hashable, Content> {
  public var data: Data
  public var content: (Data.Element) -> Content
  let identify: (_ element: Data.Element, _ offset: Int) -> ID

  package init(
    data: Data, content: @escaping (Data.Element) -> Content,
    identify: @escaping (_ element: Data.Element, _ offset: Int) -> ID
  ) {
    (self.data, self.content, self.identify) = (data, content, identify)
  }
}

extension ForEach: View, PrimitiveView, DynamicViewContent where Content: View {
  public init(
    _ data: Data, id: KeyPath<Data.Element, ID>,
    @ViewBuilder content: @escaping (Data.Element) -> Content
  ) {
    self.init(data: data, content: content) { element, _ in element[keyPath: id] }
  }

  public init(_ data: Data, @ViewBuilder content: @escaping (Data.Element) -> Content)
  where Data.Element: Identifiable, ID == Data.Element.ID {
    self.init(data: data, content: content) { element, _ in element.id }
  }

  /// Makes a row for each number. Rows are tagged by their offset, not by their number.
  public init(_ data: Range<Int>, @ViewBuilder content: @escaping (Int) -> Content)
  where Data == Range<Int>, ID == Int {
    self.init(data: data, content: content) { _, offset in offset }
  }

  /// Makes rows that can edit their elements.
  @_disfavoredOverload
  public init<Source: MutableCollection & RandomAccessCollection>(
    _ data: Binding<Source>, id: KeyPath<Source.Element, ID>,
    @ViewBuilder content: @escaping (Binding<Source.Element>) -> Content
  ) where Data == Binding<Source> {
    self.init(data: data, content: content) { element, _ in element.wrappedValue[keyPath: id] }
  }

  public var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    let rows: MountedRows = node.storage { MountedRows(node: node) }
    let elements: [Data.Element] = Array(data)
    let source: RowSource = RowSource(
      keys: keys(of: elements, after: rows.source), elements: elements, rows: rows,
      view: { offset in
        let bound: Data.Element? = (data as? any BoundCollection)?.binding(at: offset) {
          identify($0, offset)
        }
        return AnyView(content(bound ?? elements[offset]))
      },
      tag: { offset in identify(elements[offset], offset) },
      offsetsOfTags: { tags in offsets(of: tags, in: elements) })
    rows.source = source
    return rows.compose
  }

  /// A number for each row that follows it through insertions, deletions and moves.
  @MainActor private func keys(of elements: [Data.Element], after previous: RowSource?) -> [Int] {
    if let previous, let old = previous.elements as? [Data.Element], old.sharesStorage(elements) {
      return previous.keys
    }
    if Data.Element.self is AnyClass {
      return elements.withUnsafeBytes { Array($0.bindMemory(to: Int.self)) }
    }
    var repeats: [Int: Int] = Dictionary(minimumCapacity: elements.count)
    return elements.indices.map { offset in
      let hash: Int = identify(elements[offset], offset).hashValue
      defer { repeats[hash, default: 0] += 1 }
      return hash &+ repeats[hash, default: 0]
    }
  }

  /// Finds rows without evaluating any, if their tags are their elements or their identifiers.
  private func offsets(of tags: Set<AnyHashable>, in elements: [Data.Element]) -> [Int] {
    let ids: Set<ID> = Set(tags.compactMap { $0.base as? ID })
    if !ids.isEmpty { return elements.indices.filter { ids.contains(identify(elements[$0], $0)) } }
    guard tags.first?.base is Data.Element else { return [] }
    return elements.indices.filter { (elements[$0] as? AnyHashable).map(tags.contains) == true }
  }
}

extension Array {
  fileprivate func sharesStorage(_ other: Self) -> Bool {
    count == other.count
      && withUnsafeBytes { mine in other.withUnsafeBytes { $0.baseAddress == mine.baseAddress } }
  }
}

/// A view that makes its rows from a collection.
public protocol DynamicViewContent: View {
  associatedtype Data: Collection

  var data: Data { get }
}

private struct EditableRows<Rows: DynamicViewContent>: DynamicViewContent {
  let rows: Rows
  let edit: Decoration

  var data: Rows.Data { rows.data }

  var body: some View { rows.decorated(edit) }
}

extension DynamicViewContent {
  /// Lets a person delete rows, from their menu or with the Delete key.
  public func onDelete(perform action: ((IndexSet) -> Void)?) -> some DynamicViewContent {
    EditableRows(rows: self, edit: .onDelete(action))
  }

  /// Lets a person move rows, by dragging or with Alt and the arrow keys.
  public func onMove(perform action: ((IndexSet, Int) -> Void)?) -> some DynamicViewContent {
    EditableRows(rows: self, edit: .onMove(action))
  }
}

extension View {
  /// Exempts a row from `onDelete`.
  public func deleteDisabled(_ isDisabled: Bool) -> some View {
    decorated(.deleteDisabled(isDisabled))
  }

  /// Exempts a row from `onMove`.
  public func moveDisabled(_ isDisabled: Bool) -> some View {
    decorated(.moveDisabled(isDisabled))
  }
}
