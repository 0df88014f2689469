import SwiftData
import TestSupport
import Testing

/// A fetch must give what plain Swift gives for an array of the context's models.
@Suite struct FetchPropertyTests {
  private struct Sort {
    let descriptor: SortDescriptor<Specimen>
    let compare: (Specimen, Specimen) -> ComparisonResult

    init(_ descriptor: SortDescriptor<Specimen>) {
      (self.descriptor, compare) = (descriptor, descriptor.compare)
    }

    /// For keys that Foundation's descriptor does not order as Apple's does.
    init<Key>(
      _ descriptor: SortDescriptor<Specimen>, _ key: @escaping (Specimen) -> Key?,
      _ order: @escaping (Key, Key) -> ComparisonResult
    ) {
      self.descriptor = descriptor
      compare = { lhs, rhs in
        let (left, right) =
          descriptor.order == .forward ? (key(lhs), key(rhs)) : (key(rhs), key(lhs))
        guard let left, let right else {
          return left != nil ? .orderedDescending : right != nil ? .orderedAscending : .orderedSame
        }
        return order(left, right)
      }
    }
  }

  private func sorts(_ order: SortOrder) -> [Sort] {
    func finder(_ lhs: String, _ rhs: String) -> ComparisonResult {
      lhs.precomposedStringWithCanonicalMapping.localizedStandardCompare(
        rhs.precomposedStringWithCanonicalMapping)
    }
    func plain<Key: Comparable>(_ lhs: Key, _ rhs: Key) -> ComparisonResult {
      lhs < rhs ? .orderedAscending : rhs < lhs ? .orderedDescending : .orderedSame
    }
    return [
      Sort(.init(\.size, order: order)), Sort(.init(\.age, order: order)),
      Sort(.init(\.serial, order: order)),
      Sort(.init(\.price, order: order)), Sort(.init(\.born, order: order)),
      Sort(.init(\.isTame, order: order)),
      Sort(.init(\.isFed, order: order)), Sort(.init(\.keeper?.rank, order: order)),
      Sort(.init(\.urgency, order: order)), Sort(.init(\.formerUrgency, order: order)),
      Sort(.init(\.keeper?.boss?.rank, order: order)),
      Sort(.init(\.name, order: order), \.name, finder),
      Sort(.init(\.nickname, order: order), \.nickname, finder),
      Sort(.init(\.keeper?.name, order: order), \.keeper?.name, finder),
      Sort(.init(\.mood.rawValue, order: order), \.mood.rawValue, finder),
      Sort(.init(\.name, comparator: .lexical, order: order), \.name, plain),
      Sort(.init(\.weight, order: order), \.weight) {
        $0.isNaN || $1.isNaN ? plain($0.isNaN ? 1 : 0, $1.isNaN ? 1 : 0) : plain($0, $1)
      },
    ]
  }

  private func compose(_ forms: [Predicate<Specimen>], depth: Int, _ random: inout SeededGenerator)
    -> Predicate<Specimen>
  {
    if depth == 0 { return random.pick(forms) }
    let (lhs, rhs) = (
      compose(forms, depth: depth - 1, &random), compose(forms, depth: depth - 1, &random)
    )
    switch random.pick(0...2) {
    case 0: return #Predicate { lhs.evaluate($0) && rhs.evaluate($0) }
    case 1: return #Predicate { lhs.evaluate($0) || rhs.evaluate($0) }
    default: return #Predicate { !lhs.evaluate($0) }
    }
  }

  private func expected(
    _ descriptor: FetchDescriptor<Specimen>, _ sorts: [Sort], from models: [Specimen]
  ) -> [Specimen] {
    let sorted = models.filter { (try? descriptor.predicate?.evaluate($0) ?? true) ?? false }.sorted
    { lhs, rhs in
      sorts.lazy.map { $0.compare(lhs, rhs) }.first { $0 != .orderedSame } == .orderedAscending
    }
    return Array(
      sorted.dropFirst(descriptor.fetchOffset ?? 0).prefix(descriptor.fetchLimit ?? .max))
  }

  @Test(arguments: Backend.all, 0..<4)
  func fetchesAndLiveResultsMatchTheArray(on backend: Backend, seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    let context = try TestStore(backend).context(Specimen.self)
    var (specimens, keepers) = ((0..<24).map { _ in Specimen() }, (0..<6).map { _ in Keeper() })
    for model in specimens as [any PersistentModel] + keepers { context.insert(model) }
    for keeper in keepers { random.vary(keeper, keepers: keepers) }
    for model in specimens { random.vary(model, keepers: keepers) }
    try context.save()

    var watched: [(ResultsObserver<Specimen, Never>, [Sort])] = []
    for round in 0..<6 {
      let samples = SamplePredicates(&random, specimens: specimens, keepers: keepers)
      let forms = samples.inSQL + samples.inMemory
      let composed = (0..<25).map { _ in compose(forms, depth: random.pick(1...3), &random) }
      let negated = forms.map { form in #Predicate<Specimen> { !form.evaluate($0) } }
      for (index, predicate) in ((round.isMultiple(of: 2) ? forms : negated) + composed)
        .enumerated()
      {
        let sorts = (0..<random.pick(0...2)).map { _ in
          random.pick(self.sorts(random.pick([.forward, .reverse])))
        }
        var descriptor = FetchDescriptor(predicate: predicate, sortBy: sorts.map(\.descriptor))
        if random.pick(0...2) == 0 {
          (descriptor.fetchLimit, descriptor.fetchOffset) = (
            random.maybe(1...8), random.maybe(0...4)
          )
        }
        let expected = expected(descriptor, sorts, from: specimens)
        #expect(try context.fetch(descriptor) == expected, "round \(round), form \(index)")
        #expect(
          try context.fetchCount(descriptor) == expected.count, "round \(round), form \(index)")
        if random.pick(0...14) == 0 {
          watched.append(
            (try ResultsObserver(fetchDescriptor: descriptor, modelContext: context), sorts))
        }
      }

      for _ in 0..<random.pick(1...4) {
        switch random.pick(0...6) {
        case 5, 6: random.touch(random.pick(specimens), keepers: keepers)
        case 0:
          specimens.append(Specimen())
          context.insert(specimens.last!)
          random.vary(specimens.last!, keepers: keepers)
        case 1: context.delete(specimens.remove(at: random.pick(specimens.indices)))
        case 2: random.vary(random.pick(keepers), keepers: keepers)
        case 3 where keepers.count > 3:
          context.delete(keepers.remove(at: random.pick(keepers.indices)))
        default: random.vary(random.pick(specimens), keepers: keepers)
        }
      }
      if random.pick(0...2) == 0 { try context.save() }
      for (live, sorts) in watched {
        #expect(
          Array(live.results) == expected(live.fetchDescriptor, sorts, from: specimens),
          "round \(round)")
      }
    }
  }

  /// With this many unsaved changes, a context keeps what it has worked out from one fetch to the next.
  @Test(arguments: Backend.all, 0..<2)
  func repeatedFetchesFollowManyUnsavedChanges(on backend: Backend, seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    let context = try TestStore(backend).context(Specimen.self)
    var (specimens, keepers) = ((0..<60).map { _ in Specimen() }, (0..<3).map { _ in Keeper() })
    for model in specimens as [any PersistentModel] + keepers { context.insert(model) }
    for model in specimens { random.vary(model, keepers: keepers) }
    try context.save()
    let keeper = keepers[0].id
    let forms: [Predicate<Specimen>?] = [
      nil, #Predicate { $0.isTame }, #Predicate { $0.size == 2 }, #Predicate { $0.size > 0 },
      #Predicate { $0.keeper?.id == keeper }, #Predicate { $0.keeper?.rank == nil },
    ]
    let questions = forms.map { ($0, [random.pick(sorts(.forward))], random.maybe(1...3)) }

    for step in 0..<30 {
      for _ in 0..<4 { random.touch(random.pick(specimens), keepers: keepers) }
      if step.isMultiple(of: 3) {
        context.delete(specimens.remove(at: random.pick(specimens.indices)))
      }
      specimens.append(Specimen())
      context.insert(specimens.last!)
      for (index, (form, sorts, limit)) in questions.enumerated() {
        var descriptor = FetchDescriptor(predicate: form, sortBy: sorts.map(\.descriptor))
        #expect(
          try context.fetchCount(descriptor) == expected(descriptor, [], from: specimens).count)
        descriptor.fetchLimit = limit
        #expect(
          try context.fetch(descriptor) == expected(descriptor, sorts, from: specimens),
          "step \(step), form \(index)")
      }
    }
  }
}
