import Quire
import SwiftData
import TestSupport
import Testing

/// Summaries and bulk updates must do what their plain forms, which Apple platforms use, do with a fetch.
@Suite struct BulkPropertyTests {
  private func fill(_ context: ModelContext, _ random: inout SeededGenerator) throws -> (
    [Specimen], [Keeper]
  ) {
    let (specimens, keepers) = ((0..<20).map { _ in Specimen() }, (0..<4).map { _ in Keeper() })
    for model in specimens as [any PersistentModel] + keepers { context.insert(model) }
    for keeper in keepers { random.vary(keeper, keepers: keepers) }
    for model in specimens {
      random.vary(model, keepers: keepers)
      // Their sum depends on their order.
      model.weight = random.pick([0.1, 0.7, 1e16, -1e16, 3])
    }
    try context.save()
    return (specimens, keepers)
  }

  private func check<Value: Comparable, Group: Hashable>(
    _ value: PartialKeyPath<Specimen>, as _: Value.Type, by group: KeyPath<Specimen, Group>,
    where predicate: Predicate<Specimen>, in context: ModelContext,
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let models = try context.all(Specimen.self, predicate)
    let read = { (model: Specimen) in model[keyPath: value] as? Value }
    let whole = SummaryRequest(of: value, read: read, where: predicate)
    let grouped = SummaryRequest(of: value, read: read, groupedBy: group, where: predicate)
    #expect(
      (try? whole.run(in: context)) == (try? whole.summarize(models)),
      sourceLocation: sourceLocation)
    #expect(
      (try? grouped.run(in: context)) == (try? grouped.summarize(models)),
      sourceLocation: sourceLocation)
  }

  @Test(arguments: Backend.all, 0..<2)
  func summariesMatchThePlainForm(on backend: Backend, seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    let context = try TestStore(backend).context(Specimen.self)
    var (specimens, keepers) = try fill(context, &random)
    for round in 0..<12 {
      let samples = SamplePredicates(&random, specimens: specimens, keepers: keepers)
      for form in [
        #Predicate { _ in true }, random.pick(samples.inSQL),
        random.pick(samples.inSQL + samples.inMemory),
      ] {
        try check(\.size, as: Int.self, by: \.keeper, where: form, in: context)
        try check(\.age, as: Int.self, by: \.name, where: form, in: context)
        try check(\.weight, as: Double.self, by: \.formerMood, where: form, in: context)
        try check(\.price, as: Decimal.self, by: \.keeper?.name, where: form, in: context)
        try check(\.serial, as: UInt64.self, by: \.isFed, where: form, in: context)
        try check(\.keeper?.rank, as: Int.self, by: \.born, where: form, in: context)
        try check(\.nickname, as: String.self, by: \.shout, where: form, in: context)
      }
      for _ in 0..<3 { random.touch(random.pick(specimens), keepers: keepers) }
      random.pick(specimens).weight = random.pick([0.3, 1e16])
      if round % 3 == 0 { context.delete(specimens.remove(at: random.pick(specimens.indices))) }
      if round % 4 == 1 {
        specimens.append(Specimen())
        context.insert(specimens.last!)
        specimens.last!.keeper = random.maybe(keepers)
      }
      if round == 7 { context.delete(keepers.removeLast()) }
      if round % 5 == 4 { try context.save() }
    }
  }

  @Test(arguments: Backend.all, 0..<2)
  func updatesMatchThePlainForm(on backend: Backend, seed: Int) throws {
    func run(isPlain: Bool) throws -> [String] {
      var random = SeededGenerator(seed: seed)
      let container = try TestStore(backend).open(Specimen.self)
      let context = container.manualContext()
      let (specimens, keepers) = try fill(context, &random)
      var states: [String] = []
      func describe(_ models: [Specimen]) -> String {
        models.map {
          "\(($0.size, $0.age, $0.name, $0.weight, $0.price, $0.cage, $0.keeper?.rank))"
        }.joined()
      }
      for _ in 0..<20 {
        let form = random.pick(
          SamplePredicates(&random, specimens: specimens, keepers: keepers).inSQL)
        func set<Value>(_ property: ReferenceWritableKeyPath<Specimen, Value>, to value: Value)
          throws
        {
          guard isPlain else {
            return try context.update(model: Specimen.self, where: form, set: property, to: value)
          }
          try UpdateRequest(setting: property, to: value, where: form).runPlainly(in: context)
        }
        func add<Value: AdditiveArithmetic>(
          _ amount: Value, to property: ReferenceWritableKeyPath<Specimen, Value>
        ) throws {
          guard isPlain else {
            return try context.update(model: Specimen.self, where: form, add: amount, to: property)
          }
          try UpdateRequest(changing: property, by: amount, where: form) { $0 + amount }.runPlainly(
            in: context)
        }
        switch random.pick(0...7) {
        case 0: try set(\.name, to: random.pick(Samples.texts))
        case 1: try set(\.age, to: random.maybe(Samples.integers))
        case 2: try set(\.keeper, to: random.maybe(keepers))
        case 3: try set(\.cage.label, to: random.pick(Samples.texts))
        case 4: try add(random.pick(Samples.integers), to: \.size)
        case 5: try add(random.pick([0.1, 0, 1e16, .infinity]), to: \.weight)
        case 6: try add(random.pick(Samples.prices), to: \.price)
        default: random.pick(specimens).size = random.pick(Samples.integers)
        }
        states += [describe(specimens), describe(try container.manualContext().all())]
      }
      return states
    }
    #expect(try run(isPlain: false) == run(isPlain: true))
  }
}
