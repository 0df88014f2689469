import Quire
import SwiftData
import TestSupport
import Testing

@Suite struct SectionTests {
  @Test(arguments: Backend.all, 0..<3)
  func sectionsFollowEachChange(on backend: Backend, seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    let container = try TestStore(backend).open(Specimen.self)
    let (context, other) = (container.manualContext(), container.manualContext())
    let isSmall = #Predicate<Specimen> { $0.size < 10 }
    let observers: [(ResultsObserver<Specimen, String>, (Specimen) -> String)] = try [
      (
        .init(filterBy: isSmall, sortBy: [.init(\.size)], sectionBy: \.name, modelContext: context),
        \.name
      ),
      (
        .init(
          sortBy: [.init(\.nickname, order: .reverse)], sectionBy: \.nickname, modelContext: context
        ), { $0.nickname ?? "" }
      ),
      (.init(sectionBy: \.shout, modelContext: context), \.shout),
    ]
    for _ in 0..<80 {
      let editor = random.pick([context, context, other])
      for _ in 0..<random.pick(1...3) {
        let model = random.maybe(try editor.all(Specimen.self)) ?? Specimen()
        editor.insert(model)
        switch random.pick(0..<6) {
        case 0: editor.delete(model)
        case 1: model.name = random.pick(Samples.texts)
        default: random.vary(model, keepers: [])
        }
      }
      try editor.save()
      for (observer, title) in observers {
        let (models, sections) = (
          try context.fetch(observer.fetchDescriptor), try #require(observer.sections)
        )
        let titles =
          models.map(title).reduce(into: []) { if !$0.contains($1) { $0.append($1) } } as [String]
        #expect(sections.sectionTitles == titles)
        #expect(
          sections.map(Array.init) == titles.map { name in models.filter { title($0) == name } })
        #expect(models.map { observer.indexPath(for: $0).flatMap(observer.element) } == models)
      }
    }
  }

  @Test func theKeyIsTheFirstSortUnlessItIsAlready() throws {
    let context = try TestStore().context(Specimen.self)
    for name in ["b", "a"] {
      let model = Specimen()
      model.name = name
      try context.store(model)
    }
    let observer = try ResultsObserver<Specimen, String>(sectionBy: \.name, modelContext: context)
    #expect(observer.sections?.map(\.id) == ["a", "b"] && observer.sectionBy == \.name)
    let changes = observe { observer.sections }
    observer.sortBy = [SortDescriptor(\.size)]
    #expect(observer.sortBy.map(\.keyPath) == [\.name, \.size] && changes.values == [true])
    observer.sortBy = [SortDescriptor(\.name, order: .reverse)]
    #expect(observer.sortBy.count == 1 && observer.sections?.index(ofSectionTitled: "a") == 1)
    #expect(
      observer.sections?[sectionTitle: "a"]?[0].name == "a" && observer.element(at: [2, 0]) == nil)
    #expect(try ResultsObserver<Specimen, Never>(modelContext: context).sections == nil)
  }
}
