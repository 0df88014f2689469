/// The lines of a list: its rows, and the headers and footers of its sections.
///
/// Only ``line(at:)`` evaluates anything. The rest costs no more than a pass over integers.
@MainActor
package final class ListContent {
  /// A stretch of lines: one that is evaluated already, or all those of a `ForEach`.
  private struct Run {
    let element: Element
    let role: ListLine.Role
    /// Counts up with each section, and with each stretch of rows between sections.
    let group: Int
    let start: Int

    @MainActor var source: RowSource? {
      if case .rows(let source) = element.kind { source } else { nil }
    }

    @MainActor var lines: Range<Int> { start..<start + (source?.keys.count ?? 1) }
  }

  /// How many rows an action on a selection evaluates at once.
  static let mostEvaluated: Int = 200

  package let isForm: Bool
  /// Whether rows show their delete buttons.
  package let isEditing: Bool
  package let selection: Selection?
  package private(set) var count: Int = 0
  /// The stretches of lines that have an accessibility identifier as a whole, such as sections.
  package private(set) var regions: [(identifier: String, lines: Range<Int>)] = []
  /// Each `ForEach` that has no rows and takes drops, by the position of the line that follows it.
  private(set) var emptyRuns: [Int: [Element]] = [:]
  /// The actions on whatever is selected.
  let selectionActions: SelectionActions?
  private var runs: [Run] = []

  init(
    _ elements: [Element], isForm: Bool, isEditing: Bool, selection: Selection?,
    selectionActions: SelectionActions? = nil
  ) {
    self.selectionActions = selectionActions
    self.isEditing = isEditing
    self.isForm = isForm
    self.selection = selection
    var group: Int = 0
    append(elements, group: &group)
  }

  private func append(_ elements: [Element], group: inout Int) {
    for element in elements {
      let start: Int = count
      defer {
        if element.holdsRows, let identifier: String = element.accessibility.identifier {
          regions.append((identifier, start..<count))
        }
      }
      guard case .section = element.kind else {
        append(element, role: .row, group: group)
        continue
      }
      let parts: SectionParts = SectionParts(element)
      group += 1
      if let header: Element = parts.header { append(header, role: .header, group: group) }
      append(parts.rows, group: &group)
      if let footer: Element = parts.footer { append(footer, role: .footer, group: group) }
      group += 1
    }
  }

  private func append(_ element: Element, role: ListLine.Role, group: Int) {
    let run: Run = Run(element: element, role: role, group: group, start: count)
    guard !run.lines.isEmpty else { return emptyRuns[count, default: []].append(element) }
    runs.append(run)
    count = run.lines.upperBound
  }

  /// A number for each line that follows it from render to render.
  package var keys: [Int] {
    if runs.count == 1, let source: RowSource = runs[0].source { return source.keys }
    return runs.flatMap { $0.source?.keys ?? [$0.element.id] }
  }

  /// The positions of the lines that are rows.
  package var rowPositions: [Int] { runs.filter { $0.role == .row }.flatMap(\.lines) }

  /// The position after each stretch of rows.
  var runEnds: [Int] { runs.filter { $0.role == .row }.map(\.lines.upperBound) }

  /// The positions of the rows that have been evaluated.
  var evaluatedPositions: [Int] {
    runs.filter { $0.role == .row }.flatMap { run in
      run.source.map { ($0.rows?.mountedOffsets.sorted() ?? []).map { $0 + run.start } } ?? [
        run.start
      ]
    }
  }

  /// The position of a row, counting rows only.
  package func position(ofRow offset: Int) -> Int? {
    var remaining: Int = offset
    for run in runs where run.role == .row && offset >= 0 {
      if remaining < run.lines.count { return run.start + remaining }
      remaining -= run.lines.count
    }
    return nil
  }

  /// The position of the row that has an identifier.
  func position(ofID id: AnyHashable) -> Int? {
    for run in runs {
      if let offset: Int = run.source?.offsetsOfTags([id]).first { return run.start + offset }
      if run.source == nil, run.element.hasID(id) { return run.start }
    }
    return nil
  }

  /// Evaluates a line. It stays mounted until ``keep(_:)`` leaves it out.
  package func line(at position: Int) -> ListLine {
    let index: Int = runIndex(at: position)
    let run: Run = runs[index]
    var elements: [Element] = [run.element]
    if let source: RowSource = run.source {
      elements = (source.rows?.elements(at: position - run.start, of: source) ?? []).map {
        run.element.decorations.isEmpty ? $0 : $0.with(adding: run.element.decorations)
      }
    }
    func hasNeighbor(_ other: Int, _ role: ListLine.Role) -> Bool {
      runs.indices.contains(other) && runs[other].group == run.group && runs[other].role == role
    }
    return ListLine(
      role: run.role, elements: elements.map(selecting),
      followsHeader: position == run.start && hasNeighbor(index - 1, .header),
      startsGroup: position == run.start && !hasNeighbor(index - 1, .row),
      endsGroup: position == run.lines.last && !hasNeighbor(index + 1, .row))
  }

  /// Where a row stands in its `ForEach`, found without evaluating it.
  func origin(at position: Int) -> RowOrigin? {
    let run: Run = runs[runIndex(at: position)]
    guard let source: RowSource = run.source else {
      return run.role == .row ? run.element.origin : nil
    }
    return RowOrigin(
      owner: run.element.id, offset: position - run.start, tag: source.tag(position - run.start))
  }

  /// The tags of rows. Many rows of one `ForEach` are taken to be tagged as its first is, by identifier or by element.
  func tags(at positions: some Collection<Int>, for selection: Selection) -> [AnyHashable] {
    func evaluated(_ position: Int) -> AnyHashable? {
      line(at: position).elements.first.flatMap(selection.tag)
    }
    guard positions.count > Self.mostEvaluated else { return positions.compactMap(evaluated) }
    return Dictionary(grouping: positions, by: runIndex).flatMap { index, positions in
      guard let source: RowSource = runs[index].source, case let start = runs[index].start,
        let first: AnyHashable = evaluated(start),
        let tag = ([source.tag, source.element] as [(Int) -> AnyHashable?]).first(where: {
          $0(0) == first
        })
      else { return positions.compactMap(evaluated) }
      return positions.compactMap { tag($0 - start) }
    }
  }

  /// A row as it is now, which is evaluated only if it is asked for, and is not kept.
  func deferredLine(at position: Int) -> () -> ListLine {
    let run: Run = runs[runIndex(at: position)]
    return {
      let elements: [Element] =
        run.source.map {
          Node.elements(of: $0.view(position - run.start), in: run.element.environment)
        } ?? [run.element]
      return ListLine(
        role: run.role, elements: elements, followsHeader: false, startsGroup: false,
        endsGroup: false)
    }
  }

  /// Lets go of every line but those at `positions`, which are the ones on screen.
  package func keep(_ positions: some Collection<Int>) {
    for run in runs {
      run.source?.rows?.keep(Set(positions.filter(run.lines.contains).map { $0 - run.start }))
    }
  }

  /// The positions of the selected rows.
  package var selectedPositions: Set<Int> {
    guard let selection, !selection.tags.isEmpty else { return [] }
    func isSelected(_ position: Int) -> Bool {
      line(at: position).elements.contains(where: selection.includes)
    }
    var positions: Set<Int> = Set(evaluatedPositions.filter(isSelected))
    guard positions.count < selection.tags.count else { return positions }
    for run in runs {
      for offset in run.source?.offsetsOfTags(Set(selection.tags)) ?? [] {
        positions.insert(run.start + offset)
      }
    }
    return positions
  }

  private func runIndex(at position: Int) -> Int {
    var candidates: Range<Int> = runs.indices
    while candidates.count > 1 {
      let middle: Int = candidates.lowerBound + candidates.count / 2
      candidates =
        runs[middle].start <= position
        ? middle..<candidates.upperBound : candidates.lowerBound..<middle
    }
    return candidates.lowerBound
  }
}
