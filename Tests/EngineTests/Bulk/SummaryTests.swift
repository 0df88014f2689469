import Quire
import SwiftData
import TestSupport
import Testing

@Model final class Keg {
  @Attribute(.unique) var slot: Int
  var bottles = 0
  var corks: Int8 = 0
  var litres: Float?
  var price: Decimal = 0
  var label = ""
  var stand: Stand?
  @Transient var isPicked = false

  init(_ slot: Int, bottles: Int = 0, stand: Stand? = nil) {
    (self.slot, self.bottles, self.stand) = (slot, bottles, stand)
  }
}

@Model final class Stand {
  var name: String
  @Relationship(inverse: \Keg.stand) var kegs: [Keg] = []

  init(_ name: String) { self.name = name }
}

@Suite struct SummaryTests {
  @Test(arguments: Backend.all)
  func aSummaryTakesOneStatementAndLoadsNoModel(on backend: Backend) throws {
    let container = try TestStore(backend).open(Keg.self)
    let (stand, keg) = (Stand("top"), Keg(1, bottles: 6))
    try container.manualContext().store(
      keg, Keg(2, bottles: 1, stand: stand), Keg(3, bottles: 2, stand: stand))
    let (context, log) = (container.manualContext(), container.recordLog())

    let all = try context.summary(of: \Keg.bottles)
    #expect((all.count, all.sum, all.average, all.minimum, all.maximum) == (3, 9, 3, 1, 6))
    let none = try context.summary(of: \Keg.litres, where: #Predicate { $0.slot > 1 })
    #expect((none.count, none.sum, none.average, none.minimum) == (0, 0, nil, nil))
    #expect(log.take().count { $0.description.contains("Keg") } == 2)

    let groups = try context.summaries(of: \Keg.bottles, groupedBy: \Keg.stand)
    #expect(groups.count == 2 && groups[nil]?.sum == 6)
    #expect(groups[context.registeredModel(for: stand.id)]?.average == 1.5)
    #expect(!log.take().contains { $0.description.contains("corks") })
  }

  @Test(arguments: Backend.all)
  func anOverflowThrowsOnlyIfTheSumDoesNotFit(on backend: Backend) throws {
    let context = try TestStore(backend).context(Keg.self)
    let kegs = [Keg(1, bottles: .max), Keg(2, bottles: 1), Keg(3, bottles: -1)]
    for keg in kegs { (keg.corks, keg.price) = (100, .greatestFiniteMagnitude) }
    kegs.forEach(context.insert)
    for _ in ["unsaved", "saved"] {
      #expect(try context.summary(of: \Keg.bottles).sum == .max)
      #expect(throws: ArithmeticOverflow.self) {
        try context.summary(of: \Keg.bottles, where: #Predicate { $0.slot < 3 })
      }
      #expect(throws: ArithmeticOverflow.self) { try context.summary(of: \Keg.corks) }
      #expect(throws: ArithmeticOverflow.self) { try context.summary(of: \Keg.price) }
      try context.save()
    }
  }

  @Test(arguments: Backend.all)
  func decimalsAreExact(on backend: Backend) throws {
    let context = try TestStore(backend).context(Keg.self)
    for slot in 0..<10 {
      let keg = Keg(slot)
      keg.price = Decimal(string: "10000000000000000000.1")!
      context.insert(keg)
    }
    try context.save()
    let summary = try context.summary(of: \Keg.price)
    #expect(
      summary.sum == Decimal(string: "100000000000000000001") && summary.average == summary.maximum)
  }
}
