/// The rows of a `ForEach` at one moment, none of them evaluated yet.
@MainActor
package final class RowSource {
  let keys: [Int]
  /// The collection that the keys were made from. It keeps their instances alive.
  let elements: Any
  private(set) weak var rows: MountedRows?
  let view: (Int) -> AnyView
  let tag: (Int) -> AnyHashable
  let offsetsOfTags: (Set<AnyHashable>) -> [Int]

  init(
    keys: [Int], elements: Any, rows: MountedRows?, view: @escaping (Int) -> AnyView,
    tag: @escaping (Int) -> AnyHashable, offsetsOfTags: @escaping (Set<AnyHashable>) -> [Int]
  ) {
    self.keys = keys
    self.elements = elements
    self.rows = rows
    self.view = view
    self.tag = tag
    self.offsetsOfTags = offsetsOfTags
  }

  /// The element itself, if that can be a tag.
  func element(at offset: Int) -> AnyHashable? {
    (elements as? any IndexedElements)?.hashable(at: offset)
  }

  /// No rows at all.
  convenience init() {
    self.init(
      keys: [], elements: (), rows: nil, view: { _ in AnyView(EmptyView()) }, tag: { $0 },
      offsetsOfTags: { _ in [] })
  }
}

private protocol IndexedElements {
  func hashable(at offset: Int) -> AnyHashable?
}

extension Array: IndexedElements {
  fileprivate func hashable(at offset: Int) -> AnyHashable? { self[offset] as? AnyHashable }
}

/// Where an element stands in the `ForEach` that made it.
package struct RowOrigin {
  /// The identity of the `ForEach`.
  let owner: Int
  let offset: Int
  let tag: AnyHashable
}

/// The rows of a `ForEach` that are mounted: all of them, or in a list those that were asked for.
@MainActor
final class MountedRows {
  private struct Row: View {
    let source: RowSource
    let offset: Int
    let owner: Int

    var body: some View {
      source.view(offset)
        .decorated(.origin(RowOrigin(owner: owner, offset: offset, tag: source.tag(offset))))
    }
  }

  private unowned let node: Node
  /// The offsets of the rows that a list has asked for, by key.
  private var wanted: [Int: Int] = [:]
  /// Whether rows turned out to be sections or collections, which a list cannot count unseen.
  private var hasNestedRows: Bool = false

  /// These outlast their rows, which may only have scrolled away.
  private var removalActions: [Int: () -> Void] = [:]

  var source: RowSource? {
    didSet {
      guard let keys: [Int] = source?.keys else { return }
      for (key, action) in removalActions where !keys.contains(key) {
        removalActions[key] = nil
        node.host?.afterRender(action)
      }
      if wanted.allSatisfy({ $1 < keys.count && keys[$1] == $0 }) { return }
      // Few of what may be very many keys are wanted, and a sieve spares hashing most of the rest.
      func mesh(of key: Int) -> Int { (key ^ key >> 12) & 0xFFF }
      var sieve: [Bool] = Array(repeating: false, count: 0x1000)
      for key in wanted.keys { sieve[mesh(of: key)] = true }
      var moved: [Int: Int] = [:]
      for (offset, key) in keys.enumerated() where sieve[mesh(of: key)] && wanted[key] != nil {
        moved[key] = offset
      }
      wanted = moved
    }
  }

  init(node: Node) { self.node = node }

  func compose() -> Output {
    guard let source, !source.keys.isEmpty else { return Output() }
    if node.defersRows, !hasNestedRows {
      // The first row shows what the rows are like.
      let offsets: [Int] = Set(wanted.values).union([0]).sorted()
      var output: Output = output(of: offsets, in: source)
      hasNestedRows = output.elements.contains { $0.holdsRows }
      output.elements = [Element(id: node.id, kind: .rows(source), environment: node.environment)]
      if !hasNestedRows { return output }
    }
    return output(of: source.keys.indices, in: source)
  }

  /// Evaluates a row, which stays mounted until ``keep(_:)`` leaves it out.
  func elements(at offset: Int, of source: RowSource) -> [Element] {
    guard source === self.source else { return [] }
    if wanted.updateValue(offset, forKey: source.keys[offset]) == nil { node.recompose() }
    return mount(offset, of: source).output.elements
  }

  /// Unmounts, at the next render, every row but those at `offsets`.
  func keep(_ offsets: Set<Int>) {
    guard wanted.values.contains(where: { !offsets.contains($0) }) else { return }
    wanted = wanted.filter { offsets.contains($0.value) }
    node.recompose()
  }

  var mountedOffsets: [Int] { Array(wanted.values) }

  private func output(of offsets: some Sequence<Int>, in source: RowSource) -> Output {
    offsets.reduce(into: Output()) { all, offset in
      var row: Output = mount(offset, of: source).output
      removalActions[source.keys[offset]] =
        row.take { if case .rowRemoval(let action) = $0 { action } else { nil } }.first
      all.append(row)
    }
  }

  private func mount(_ offset: Int, of source: RowSource) -> Node {
    node.child(Row(source: source, offset: offset, owner: node.id), key: source.keys[offset])
  }
}

extension View {
  /// Runs an action if the view is in a row whose element is removed from its collection.
  func onRowRemoval(perform action: (() -> Void)?) -> some View {
    changingOutput { if let action { $0.attachments.append(.rowRemoval(action)) } }
  }
}

extension Element {
  var holdsRows: Bool {
    switch kind {
    case .section, .rows: true
    default: decorations.count { if case .origin = $0 { true } else { false } } > 1
    }
  }
}
