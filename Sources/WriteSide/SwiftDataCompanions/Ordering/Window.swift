/// Models that follow each other in one group of a list, as it is now.
///
/// Where the list goes on beyond it, the outermost model must keep its key. A change that leaves those
/// alone cannot disturb what it has not seen.
struct Window<Model> {
  /// Thrown, before anything has changed, to ask for a wider window.
  struct TooNarrow: Error {}

  /// Every row of the table whose key is in a range, listed or not.
  typealias Rows = (range: ClosedRange<Rank>, models: [Model])

  var models: [Model]
  var isCutAtStart: Bool = false
  var isCutAtEnd: Bool = false
  /// What was fetched to make the window, which need not be fetched again.
  var fetched: Rows?

  var isCut: Bool { isCutAtStart || isCutAtEnd }

  /// Throws unless the window has the neighbours of a range, as far as there are any.
  func requireNeighbours(of range: Range<Int>) throws {
    if isCutAtStart && range.lowerBound == 0 || isCutAtEnd && range.upperBound == models.count {
      throw TooNarrow()
    }
  }
}
