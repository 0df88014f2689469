import Quire
import SwiftData
import TestSupport
import Testing

private struct Size: Codable {
  var width = 0
  var doubled: Int { width * 2 }
}

private protocol Coded: PersistentModel {
  var code: Int { get }
}

extension Coded {
  static var firstCode: Predicate<Self> { #Predicate { $0.code == 1 } }
}

@Model private final class Parcel: Coded {
  let code: Int
  var size = Size()
  @Transient var isChosen = false
  @Attribute(.ephemeral) var progress = 0
  @Attribute(.externalStorage) var scan: Data?

  init(_ code: Int) { self.code = code }
}

@Suite struct PortabilityTests {
  private typealias Form = Predicate<Specimen>

  private func populated(_ backend: Backend) throws -> Imitator {
    let imitator = try Imitator(backend, Specimen.self, Parcel.self)
    var random = SeededGenerator(seed: 1)
    let keepers = (0..<3).map { _ in Keeper() }
    for _ in 0..<12 {
      let specimen = Specimen()
      random.vary(specimen, keepers: keepers)
      imitator.context.insert(specimen)
    }
    try imitator.context.store(Parcel(1), Parcel(2))
    return imitator
  }

  /// Each predicate gives what Swift does, and one report with the words, or none.
  private func check<Model: PersistentModel>(
    _ predicate: Predicate<Model>, reports words: String?, in imitator: Imitator,
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let expected = try imitator.context.all(Model.self).filter {
      (try? predicate.evaluate($0)) ?? false
    }
    let found = try imitator.context.all(Model.self, predicate)
    let texts = imitator.reports.values.map { "\($0)" }
    #expect(found == expected, sourceLocation: sourceLocation)
    #expect(
      imitator.takeReports() == (words == nil ? [] : [.unsupportedPredicate])
        && texts.allSatisfy { $0.contains(words ?? "") }, "\(texts)", sourceLocation: sourceLocation
    )
  }

  @Test(arguments: Backend.all)
  func predicatesThatAppleCannotRunAreReportedAndStillRight(on backend: Backend) throws {
    let (imitator, mood, moods) = (try populated(backend), Mood.calm, [Mood.glad])
    func check<Model: PersistentModel>(
      _ predicate: Predicate<Model>, _ words: String, at place: SourceLocation = #_sourceLocation
    ) throws {
      try self.check(predicate, reports: words, in: imitator, sourceLocation: place)
    }
    let shouts = #Predicate<Specimen> { $0.shout == "A" }
    try check(shouts, "computed")
    try check(#Predicate<Specimen> { $0.size > 0 && shouts.evaluate($0) }, "computed")
    try check(Parcel.firstCode, "through a protocol")
    try check(#Predicate<Parcel> { !$0.isChosen }, "transient")
    try check(#Predicate<Parcel> { $0.progress == 0 }, "Parcel.progress is ephemeral")
    try check(#Predicate<Parcel> { $0.scan == nil }, "Parcel.scan is in external storage")
    try check(#Predicate<Parcel> { $0.size.doubled == 0 }, "computed member of Parcel.size")
    try check(#Predicate<Specimen> { $0.age! > 0 }, "force-unwraps")
    try check(#Predicate<Keeper> { $0.wards.isEmpty == false }, "!$0.wards.isEmpty")
    try check(
      #Predicate<Keeper> { $0.wards.filter { $0.visitors?.count == 1 }.count > 0 },
      "inside a filter")
    try check(#Predicate<Specimen> { $0.visitors?.isEmpty == true }, "optional array")
    try check(#Predicate<Specimen> { $0.visitors == nil }, "optional array")
    try check(#Predicate<Specimen> { $0.name.count == 1 }, "characters of Specimen.name")
    try check(#Predicate<Specimen> { $0.nickname?.isEmpty == true }, "optional Specimen.nickname")
    try check(#Predicate<Specimen> { $0.words.contains("a") }, "stored in Specimen.words")
    try check(#Predicate<Specimen> { $0.mood == mood }, "enum in Specimen.mood")
    try check(#Predicate<Specimen> { moods.contains($0.mood) }, "enum in Specimen.mood")
    try check(#Predicate<Specimen> { $0.mood.rawValue == "calm" }, "rawValue")
  }

  @Test(arguments: Backend.all)
  func plainPredicatesAreNotReported(on backend: Backend) throws {
    let imitator = try populated(backend)
    let (names, sample) = (["a", "b"], try imitator.context.all(Specimen.self)[0])
    let id = sample.id
    var forms: [Form] = [#Predicate { $0.size >= 0 && $0.size <= 2 }, #Predicate { $0.isTame }]
    forms += [#Predicate { names.contains($0.name) }, #Predicate { $0.name.contains("a") }]
    forms += [
      #Predicate { $0.name.isEmpty }, #Predicate { $0.name.localizedStandardContains("a") },
    ]
    forms += [#Predicate { ($0.age ?? 0) > 1 }, #Predicate { $0.formerMood == nil }]
    forms += [#Predicate { if let age = $0.age { age > 1 } else { false } }]
    forms += [#Predicate { $0.keeper?.boss?.name == "a" }, #Predicate { $0.id == id }]
    forms += [#Predicate { $0.persistentModelID == id }, #Predicate { $0.size == names.count }]
    for form in forms + [range(of: \.size, from: 0, to: 2)] {
      try check(form, reports: nil, in: imitator)
    }
    var lists: [Predicate<Keeper>] = [#Predicate { !$0.wards.isEmpty }]
    lists += [#Predicate { $0.wards.count > 1 }, #Predicate { $0.wards.contains { $0.isTame } }]
    lists += [#Predicate { $0.wards.filter { $0.size > 0 }.count > 1 }]
    for form in lists { try check(form, reports: nil, in: imitator) }
    try check(#Predicate<Parcel> { $0.code == 1 && $0.size.width == 0 }, reports: nil, in: imitator)
  }

  /// As generic code builds it, from a key path that it is given.
  private func range<Model, Key: Comparable & Codable & Sendable>(
    of keyPath: any KeyPath<Model, Key> & Sendable, from low: Key, to high: Key
  ) -> Predicate<Model> {
    typealias Build = PredicateExpressions
    return Predicate<Model> { model in
      let key = Build.build_KeyPath(root: model, keyPath: keyPath)
      return Build.build_Conjunction(
        lhs: Build.build_Comparison(lhs: key, rhs: Build.build_Arg(low), op: .greaterThanOrEqual),
        rhs: Build.build_Comparison(lhs: key, rhs: Build.build_Arg(high), op: .lessThanOrEqual))
    }
  }

  @Test(arguments: Backend.all)
  func onlySortsThatAppleCannotRunAreReported(on backend: Backend) throws {
    let imitator = try populated(backend)
    let context = imitator.context
    _ = try context.all(
      Specimen.self,
      sortBy: [SortDescriptor(\.name), SortDescriptor(\.age), SortDescriptor(\.keeper?.boss?.name)])
    _ = try context.all(
      Parcel.self, sortBy: [SortDescriptor(\.code), SortDescriptor(\.size.width)])
    #expect(imitator.takeReports().isEmpty)

    let shouts = try context.all(
      Specimen.self, sortBy: [SortDescriptor(\.shout, comparator: .lexical)]
    )
    .map(\.shout)
    #expect(shouts == shouts.sorted() && imitator.takeReports() == [.unsupportedSortDescriptor])
    _ = try context.all(Keeper.self, sortBy: [SortDescriptor(\.wards.count)])
    _ = try context.all(
      Parcel.self, sortBy: [SortDescriptor(\.progress), SortDescriptor(\.size.doubled)])
    #expect(imitator.takeReports() == Array(repeating: .unsupportedSortDescriptor, count: 3))
  }

  @MainActor @Test(arguments: Backend.all)
  func aLiveQueryReportsOnceAndNothingIsReportedWithoutImitation(on backend: Backend) throws {
    let (imitator, unwraps) = (try populated(backend), #Predicate<Specimen> { $0.age! > 0 })
    let live = try ResultsObserver<Specimen, Never>(
      filterBy: unwraps, modelContext: imitator.context)
    try imitator.context.store(Specimen())
    #expect(!live.results.isEmpty && imitator.takeReports() == [.unsupportedPredicate])
    imitator.context.container.imitatesApple = false
    try check(unwraps, reports: nil, in: imitator)
  }
}
