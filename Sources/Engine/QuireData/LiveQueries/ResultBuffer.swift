/// A live query's models, which change while a view still holds the array that it last drew.
///
/// Changing that array would copy it, with a retain and later a release of every model. So a long list
/// has two arrays that take turns, and each catches up once its readers have moved on to the other.
struct ResultBuffer<Model: AnyObject> {
  /// Replacements that are in ascending order, with ranges that count from before any of them.
  private typealias Splices = [(range: Range<Int>, models: [Model])]

  private(set) var models: [Model]
  /// The array before the last change, and that change. They keep alive the models that it removed.
  private var spare: [Model]?
  private var missed: [Splices] = []

  init(_ models: [Model] = []) { self.models = models }

  /// Removes the models at ascending offsets, and inserts others.
  ///
  /// - Parameter insertions: Gives the new models in order, with their positions among those that stay.
  mutating func replace(at offsets: [Int], with insertions: ([Model]) -> [(Int, Model)]) {
    models = exchange(&spare, with: models.count < 1024 ? nil : models) ?? models
    for splices in missed { apply(splices) }
    let removed: Splices = Self.joining(offsets.map { ($0..<$0 + 1, []) })
    apply(removed)
    let inserted: Splices = Self.joining(insertions(models).map { ($0..<$0, [$1]) })
    apply(inserted)
    missed = spare == nil ? [] : [removed, inserted]
  }

  private static func joining(_ splices: Splices) -> Splices {
    splices.reduce(into: []) { joined, next in
      guard let last = joined.last?.range, last.upperBound == next.range.lowerBound else {
        return joined.append(next)
      }
      joined[joined.count - 1].range = last.lowerBound..<next.range.upperBound
      joined[joined.count - 1].models += next.models
    }
  }

  private mutating func apply(_ splices: Splices) {
    // Each splice shifts the rest of the array, so for many it is quicker to build another.
    guard splices.count > 128 else {
      for (range, new) in splices.reversed() { models.replaceSubrange(range, with: new) }
      return
    }
    let old: [Model] = exchange(&models, with: [])
    var end: Int = 0
    for (range, new) in splices {
      models += old[end..<range.lowerBound]
      models += new
      end = range.upperBound
    }
    models += old[end...]
  }
}
