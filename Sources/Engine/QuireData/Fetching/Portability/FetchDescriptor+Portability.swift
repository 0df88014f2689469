extension FetchDescriptor {
  /// Under imitation, reports each part that Apple's SwiftData cannot run.
  ///
  /// - Parameters:
  ///   - tracker: The context that fetches.
  ///   - isNew: Whether a problem has not been reported yet.
  func reportUnportableParts(
    in tracker: ChangeTracker, where isNew: (Unportable) -> Bool = { _ in true }
  ) {
    guard tracker.stores.imitation != nil else { return }
    let name: String = T._modelType.name
    func report(_ problems: [Unportable], in part: String, as kind: SwiftDataError) {
      for problem in problems where isNew(problem) {
        tracker.report(
          "A fetch of \(name) would fail on Apple platforms",
          kind.saying(
            "Apple's SwiftData cannot run this \(part) of \(name): \(problem.explanation)"))
      }
    }
    report(predicate.map(PredicateAudit.problems) ?? [], in: "predicate", as: .unsupportedPredicate)
    report(
      sortBy.compactMap { $0.keyPath.flatMap { SortAudit.problem(with: $0, of: T._modelType) } },
      in: "sort", as: .unsupportedSortDescriptor)
  }
}
