import Quire
import SwiftData
import TestSupport
import Testing

@Suite struct DeletedReadTests {
  @Test(arguments: Backend.all)
  func eachPropertyIsReportedOnceTheDeletionIsSaved(on backend: Backend) throws {
    let (imitator, crate) = (try Imitator(backend, Ship.self), Crate("c"))
    try imitator.context.store(crate)
    imitator.context.delete(crate)
    #expect(crate.label == "c")
    try imitator.context.save()
    #expect(crate.modelContext == nil && crate.id.entityName == "Crate" && !crate.isDeleted)
    #expect(imitator.takeReports().isEmpty)

    #expect(crate.label == "c" && crate.label == "c" && crate.ship == nil)
    let texts = imitator.reports.values.map { "\($0)" }
    #expect(imitator.takeReports() == [.missingModelContext, .missingModelContext])
    #expect(zip(texts, ["Crate.label", "Crate.ship"]).allSatisfy { $0.contains($1) })
  }

  @Test(arguments: Backend.all)
  func cascadesBatchDeletesAndOtherContextsCount(on backend: Backend) throws {
    let imitator = try Imitator(backend, Ship.self)
    let (crate, stamp) = (Crate("c"), Stamp("t"))
    try imitator.context.store(Ship("s", crates: [crate]), stamp)
    try imitator.elsewhere { try $0.delete(model: Stamp.self) }
    try imitator.context.delete(model: Ship.self)
    #expect(crate.label == "c" && stamp.word == "t")
    #expect(imitator.takeReports() == [.missingModelContext, .missingModelContext])
  }

  @Test(arguments: Backend.all)
  func nothingIsReportedOfAModelThatIsBackOrWithoutImitation(on backend: Backend) throws {
    let (imitator, back, gone) = (try Imitator(backend, Note.self), Note("a"), Note("b"))
    try imitator.context.store(back, gone)
    try imitator.context.delete(model: Note.self)
    try imitator.context.store(back)
    #expect(back.text == "a")
    imitator.context.container.imitatesApple = false
    #expect(gone.text == "b" && imitator.takeReports().isEmpty)
  }
}
