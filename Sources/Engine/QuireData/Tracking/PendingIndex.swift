import QuireStore

/// What queries have worked out from a registry's pending models. Each such view is brought up to date from
/// the models that have changed since, so that a query between edits does not go through them all.
final class PendingIndex {
  private class AnyView {
    /// How much of the log it has seen.
    var cursor: Int = 0
  }

  private final class View<Key: Equatable, State>: AnyView {
    let key: Key
    var state: State

    init(_ key: Key, _ state: State) { (self.key, self.state) = (key, state) }
  }

  private static let mostViews: Int = 32

  /// The pending models, and then each again whenever it has changed.
  private(set) var log: [Record]
  /// The one that was used last comes last.
  private var views: [AnyView] = []

  init(_ pending: [Record]) {
    log = pending
  }

  func note(_ record: Record) { log.append(record) }

  /// - Parameters:
  ///   - key: Tells this view from the others.
  ///   - empty: Its state before it has seen any model.
  ///   - candidates: The only models that a new view has to see, if not all.
  ///   - update: Takes in models that are new to it, or have changed. One may come more than once.
  func view<Key: Equatable, State>(
    _ key: Key, from empty: @autoclosure () -> State, candidates: [Record]? = nil,
    update: (inout State, ArraySlice<Record>) throws -> Void
  ) rethrows -> State {
    let offset: Int? = views.lastIndex { ($0 as? View<Key, State>)?.key == key }
    // It is out of the list meanwhile, so that a failure drops it.
    let view: View<Key, State> =
      offset.map { unsafeDowncast(views.remove(at: $0), to: View<Key, State>.self) }
      ?? View(key, empty())
    let changed: ArraySlice<Record> =
      (offset == nil ? candidates?[...] : nil) ?? log[view.cursor...]
    view.cursor = log.count
    if !changed.isEmpty { try update(&view.state, changed) }
    if views.count >= Self.mostViews { views.removeFirst() }
    views.append(view)
    return view.state
  }

  /// At least the models whose attribute has the value.
  func candidates(where attribute: AttributeProperty, is value: StoreValue) -> [Record] {
    let buckets: [StoreValue: [Record]] = view(attribute, from: [:]) { buckets, changed in
      for record in changed where record.has(attribute) {
        guard let value = try? record[attribute].value(), buckets[value]?.last != record else {
          continue
        }
        buckets[value, default: []].append(record)
      }
    }
    return buckets[value] ?? []
  }
}
