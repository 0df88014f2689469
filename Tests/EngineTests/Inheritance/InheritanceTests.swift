import Quire
import SwiftData
import TestSupport
import Testing

@Suite struct InheritanceTests {
  typealias Harbour = Fleet.Harbour
  typealias Vessel = Fleet.Vessel
  typealias Ferry = Fleet.Ferry
  typealias CarFerry = Fleet.CarFerry
  typealias Tug = Fleet.Tug

  /// A new context on a store with one vessel of each class.
  private func fleet(on backend: Backend) throws -> ModelContext {
    let (container, harbour) = (try TestStore(backend).open(Fleet.schema), Harbour("Bay"))
    harbour.vessels = [
      Vessel("raft"), Ferry("gull", size: 3, terminal: harbour), CarFerry("ox"),
      Tug("ant", length: 4, base: harbour),
    ]
    harbour.flagship = harbour.vessels[2]
    let context = container.manualContext()
    try context.store(harbour)
    return container.manualContext()
  }

  @Test(arguments: Backend.all)
  func aRowHasOneInstanceOfItsOwnClassHoweverItIsReached(on backend: Backend) throws {
    let context = try fleet(on: backend)
    let ids = try context.fetchIdentifiers(FetchDescriptor<Vessel>())
    #expect(ids.map(\.entityName) == ["Vessel", "Ferry", "CarFerry", "Tug"])
    let harbour = try context.all(Harbour.self)[0]
    let ox = try #require(harbour.flagship as? CarFerry)
    #expect(try harbour.vessels == context.all(Vessel.self) && harbour.vessels.map(\.id) == ids)
    #expect(
      try context.all(Ferry.self) == harbour.ferries + [ox] && context.model(for: ids[2]) === ox)
    #expect(try context.fetchCount(FetchDescriptor<Ferry>()) == 2)
    let (gull, ant) = (harbour.ferries[0], try context.all(Tug.self)[0])
    #expect(gull.name == "gull" && gull.size == 3 && gull.plan == Data([1]) && ox.lanes == 2)
    #expect(ant.size == "small" && ant.base === harbour)
    #expect(try context.container.manualContext().all(Ferry.self)[0].built == gull.built)
  }

  @Test(arguments: Backend.all, [false, true])
  func castsGiveWhatSwiftWould(on backend: Backend, isUnsaved: Bool) throws {
    let context = try fleet(on: backend)
    if isUnsaved {
      context.insert(CarFerry("new"))
      try context.all(CarFerry.self, #Predicate { $0.name == "ox" })[0].size = 3
    }
    let (vessels, harbours) = (try context.all(Vessel.self), try context.all(Harbour.self))
    let id = try #require(vessels.first { $0.name == "raft" }).id
    let forms: [Predicate<Vessel>] = [
      #Predicate { $0 is Ferry }, #Predicate { $0 is CarFerry || $0 is Tug },
      #Predicate { ($0 as? Ferry)?.size == 3 }, #Predicate { ($0 as? Tug)?.size == "small" },
      #Predicate { ($0 as? Ferry)?.length == 10 },
      #Predicate { ($0 as? Ferry)?.home?.name == "Bay" },
      #Predicate { ($0 as? Ferry)?.home == nil },
      #Predicate { ($0 as? Ferry)?.persistentModelID == id },
      #Predicate { ($0 as? Ferry)?.tenders.isEmpty == true },
      #Predicate { ($0 as! Ferry).size > 1 },
      #Predicate { $0.home?.flagship is Ferry },
    ]
    let others: [Predicate<Harbour>] = [
      #Predicate { $0.vessels.contains { $0 is Tug } },
      #Predicate { ($0.flagship as? Ferry)?.size == 3 },
      #Predicate { $0.ferries.allSatisfy { $0.name == "gull" && !($0 is CarFerry) } },
    ]
    let log = context.container.recordLog()
    func check<Model: PersistentModel>(_ form: Predicate<Model>, on models: [Model], _ name: String)
      throws
    {
      for predicate in [form, #Predicate { !form.evaluate($0) }] {
        let expected = models.filter { (try? predicate.evaluate($0)) == true }
        #expect(try Set(context.all(Model.self, predicate)) == Set(expected), "\(name)")
        #expect(
          try context.fetchCount(FetchDescriptor(predicate: predicate)) == expected.count, "\(name)"
        )
        #expect(!log.take().contains { $0.kind == .memoryFallback }, "\(name)")
      }
    }
    for (offset, form) in forms.enumerated() { try check(form, on: vessels, "vessel \(offset)") }
    for (offset, form) in others.enumerated() { try check(form, on: harbours, "harbour \(offset)") }
  }

  @Test(arguments: Backend.all)
  func aSubclassIsFilteredAndSortedByInheritedPropertiesInSQL(on backend: Backend) throws {
    let context = try fleet(on: backend)
    let log = context.container.recordLog()
    let ferries = try context.all(
      Ferry.self, #Predicate { $0.length == 10 && $0.size > 0 },
      sortBy: [.init(\.name, order: .reverse)])
    #expect(ferries.map(\.name) == ["ox", "gull"])
    #expect(!log.values.contains { $0.kind == .memoryFallback })
  }

  @Test(arguments: Backend.all)
  func aBatchDeleteFollowsEachClassAndItsRules(on backend: Backend) throws {
    let context = try fleet(on: backend)
    try context.all(CarFerry.self)[0].tenders = [Vessel("dinghy")]
    try context.save()
    try context.delete(model: Ferry.self, includeSubclasses: false)
    #expect(try context.all(Vessel.self).map(\.name) == ["raft", "ox", "ant", "dinghy"])
    try context.delete(
      model: Vessel.self, where: #Predicate { $0.name == "ox" }, includeSubclasses: false)
    try context.delete(model: Vessel.self, where: #Predicate { $0.name == "ox" })
    #expect(try context.all(Vessel.self).map(\.name) == ["raft", "ant"])
    #expect(
      try context.lastChanges().sorted() == [
        "delete CarFerry", "delete Vessel", "update Harbour vessels flagship",
      ])
  }

  @Test(arguments: Backend.all)
  func aKeyHoldsInItsOwnClassAndThoseBelowIt(on backend: Backend) throws {
    let context = try fleet(on: backend)
    let (harbour, boat) = (try context.all(Harbour.self)[0], Vessel("boat"))
    boat.length = 4
    try context.store(boat, Ferry("gull", size: 9), Tug("bee", length: 4, base: harbour))
    #expect(try context.all(Vessel.self).map(\.name) == ["raft", "gull", "ox", "bee", "boat"])
    #expect(try context.all(Ferry.self)[0].size == 9)

    let error = #expect(throws: StoreError.self) { try context.store(Ferry("raft")) }
    #expect(error?.code == .duplicateKey && error?.problem.contains("change its class") == true)
    context.delete(try context.all(Vessel.self)[0])
    try context.save()
    #expect(try context.all(Ferry.self).map(\.name) == ["gull", "ox", "raft"])
  }

  @Test(arguments: Backend.all)
  func aRequiredLinkIsRequiredOfItsOwnClassOnly(on backend: Backend) throws {
    let context = try fleet(on: backend)
    let harbour = try context.all(Harbour.self)[0]
    harbour.vessels = []
    context.delete(harbour)
    #expect(throws: SwiftDataError.modelValidationFailure) { try context.save() }
    context.delete(try context.all(Tug.self)[0])
    try context.save()
    #expect(try context.all(Vessel.self).count == 3)
  }

  @Test(arguments: Backend.all)
  func theHistoryAndUndoKnowEachClass(on backend: Backend) throws {
    let context = try fleet(on: backend)
    context.undoManager = UndoManager()
    context.undoManager?.groupsByEvent = false
    let ox = try context.all(CarFerry.self)[0]
    context.undoManager?.beginUndoGrouping()
    (ox.length, ox.lanes) = (20, 5)
    try context.save()
    context.delete(ox)
    try context.save()
    context.undoManager?.endUndoGrouping()
    let history = try context.history()
    guard case .update(let update as DefaultHistoryUpdate<CarFerry>) = history[1].changes[0],
      case .delete(let deletion as DefaultHistoryDelete<CarFerry>) = history[2].changes[0]
    else { throw Boom() }
    #expect(update.updatedAttributes == [\CarFerry.length, \CarFerry.lanes] as [AnyKeyPath])
    #expect(
      deletion.tombstone[\.name] as? String == "ox" && deletion.tombstone[\.size] as? Int == 1)

    context.undoManager?.undo()
    try context.save()
    let back = try context.container.manualContext().all(CarFerry.self)
    #expect(back.map(\.id) == [ox.id] && back[0].lanes == 2 && back[0].built == ox.built)
  }

  @Test func propertiesOfOneSlotInTwoClassesAreObservedApart() throws {
    let ferry = CarFerry("ox")
    let (names, lanes) = (observe { ferry.name }, observe { ferry.lanes })
    ferry.lanes = 3
    #expect(names.values.isEmpty && lanes.values == [true])
  }

  @Test func aSubclassMustBeListed() throws {
    let context = try TestStore().context(Harbour.self)
    #expect(context.container.schema.entities.map(\.name) == ["Harbour", "Vessel", "Ferry"])
    let error = #expect(throws: SwiftDataError.self) { try context.store(CarFerry("ox")) }
    #expect(error?.description.hasPrefix("CarFerry is not in") == true)
  }

  @Test func anEntityTellsWhatItInherits() throws {
    let entity = try #require(Fleet.schema.entity(for: CarFerry.self))
    #expect(
      entity.storedProperties.map(\.name) == ["lanes"] && entity.inheritedProperties.count == 8)
    #expect(entity.superentity?.superentity?.subentities.map(\.name).sorted() == ["Ferry", "Tug"])
  }
}
