import Quire
import SwiftData
import TestSupport
import Testing

private enum Writer {
  enum Roast: String, Codable { case light, dark }

  struct Grind: Codable {
    struct Burr: Codable { var size = UInt64.max }
    var note = #"a "{quoted}", \ one:"#
    var burr = Burr()
    var brand: String?
  }

  @Model final class Bag {
    let origin: Roast?
    var roast = Roast.dark
    var grams = 1000
    var grind = Grind()
    var spare: Grind? = Grind()
    var name = "bag"
    var cups: [Cup] = []
    init() { origin = .dark }
  }

  @Model final class Cup {
    var roast: Roast
    init(_ roast: Roast) { self.roast = roast }
  }
}

private enum Reader {
  enum Roast: String, Codable { case light }

  struct Grind: Codable, Equatable {
    struct Burr: Codable, Equatable {
      var size: UInt64 = 0
      var isFlat = true
    }
    var note = ""
    var burr = Burr()
    var brand: String? = "house"
    var seconds = 9.5
    var id = UUID()
  }

  @Model final class Bag {
    let origin: Roast?
    var roast = Roast.light
    var grams: Int8 = 0
    var grind = Grind()
    var spare: Grind?
    var name = ""
    var cups: [Cup] = []
    init() { origin = nil }
  }

  @Model final class Cup {
    var roast: Roast
    init(_ roast: Roast) { self.roast = roast }
  }
}

private struct OneWay: Codable {
  init() {}
  init(from decoder: any Decoder) throws { throw Boom() }
}

@Model private final class Urn {
  var content: OneWay?
  init() {}
}

@Suite struct UnreadableValueTests {
  private struct Scene {
    let writer: ModelContext
    let reader: ModelContext
    let failures = Collector<any Error>()

    init(_ backend: Backend) throws {
      let store = try TestStore(backend)
      writer = try store.context(Writer.Bag.self)
      try writer.store(Writer.Bag())
      reader = try store.context(Reader.Bag.self)
      reader.container.onLoadFailure = failures.append
    }

    func stored() throws -> String {
      let bag = try writer.container.manualContext().all(Writer.Bag.self)[0]
      return "\(bag.roast) \(bag.grams) \(bag.spare != nil) \(bag.origin == .dark)"
    }
  }

  @Test(arguments: Backend.all)
  func eachReadsAsItsDefaultAndIsReported(on backend: Backend) throws {
    let scene = try Scene(backend)
    let bag = try scene.reader.all(Reader.Bag.self)[0]
    #expect(bag.roast == .light && bag.grams == 0 && bag.spare == nil && bag.origin == nil)
    #expect(
      bag.grind
        == Reader.Grind(
          note: Writer.Grind().note, burr: .init(size: .max), brand: nil, id: bag.grind.id))
    let reports = scene.failures.values.map { "\($0)" }
    #expect(reports.count == 4 && reports.contains { $0.contains("Bag.roast in row 1") })
  }

  @Test(arguments: Backend.all)
  func theBytesStayUntilTheyAreAssigned(on backend: Backend) throws {
    let scene = try Scene(backend)
    let (context, undo) = (scene.reader, UndoManager())
    (undo.groupsByEvent, context.undoManager, context.failsOnConflict) = (false, undo, true)
    let bag = try context.all(Reader.Bag.self)[0]
    func step(_ edit: () -> Void) throws {
      undo.beginUndoGrouping()
      edit()
      undo.endUndoGrouping()
      try context.save()
    }
    func undoing(_ edit: () -> Void, gives expected: String?) throws {
      try step(edit)
      if let expected { #expect(try scene.stored() == expected) }
      undo.undo()
      try context.save()
      #expect(try scene.stored() == "dark 1000 true true")
    }
    try step { (bag.name, bag.grind.seconds) = ("edited", 1) }
    try undoing(
      { (bag.roast, bag.grams, bag.spare) = (.light, 0, nil) }, gives: "light 0 false true")
    try undoing({ context.delete(bag) }, gives: nil)
  }

  @Test(arguments: Backend.all)
  func aValueWithNoDefaultFailsOnlyItsOwnFetch(on backend: Backend) throws {
    let scene = try Scene(backend)
    let (theirs, mine) = (
      try scene.writer.all(Writer.Bag.self)[0], try scene.reader.all(Reader.Bag.self)[0]
    )
    mine.cups = [Reader.Cup(.light)]
    try scene.reader.save()
    try scene.writer.all(Writer.Cup.self)[0].roast = .dark
    theirs.cups.append(Writer.Cup(.dark))
    try scene.writer.save()

    try scene.reader.store(Reader.Bag())
    #expect(try scene.reader.all(Reader.Bag.self).count == 2)
    let error = #expect(throws: StoreError.self) {
      try scene.reader.container.manualContext().all(Reader.Cup.self)
    }
    #expect(error?.problem.contains("Cup.roast in row 1") == true)
  }

  @Test(arguments: Backend.all)
  func aValueThatCouldNotBeReadBackIsNotSaved(on backend: Backend) throws {
    let (context, urn) = (try TestStore(backend).context(Urn.self), Urn())
    for _ in 0..<2 {
      urn.content = OneWay()
      #expect(
        #expect(throws: StoreError.self) { try context.store(urn) }?.code == .unsupportedValue)
      urn.content = nil
      try context.save()
    }
  }
}
