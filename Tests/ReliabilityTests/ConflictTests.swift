import Foundation
import Quire
import StoreWorker
import TestSupport
import Testing

@Model private final class Desk {
  var name = ""
  @Relationship(deleteRule: .cascade, inverse: \Note.desk) var notes: [Note] = []

  init(_ name: String) { self.name = name }
}

@Model private final class Note {
  var title = ""
  var body = ""
  var desk: Desk?

  init(_ title: String) { self.title = title }
}

/// One context's view of two desks, the first with two notes.
private struct Side {
  let context: ModelContext
  let desks: [Desk]
  let notes: [Note]

  init(_ container: ModelContainer) throws {
    context = container.manualContext()
    desks = try context.all()
    notes = try context.all()
  }
}

extension Reliability {
  @Suite struct Conflicts {
    /// The two sides share a container, or have one each, as two processes would.
    static let settings = Backend.all.flatMap { [($0, false), ($0, true)] }

    private func sides(_ backend: Backend, _ isShared: Bool) throws -> (
      ours: Side, theirs: Side, saved: () throws -> Side
    ) {
      let store = try TestStore(backend)
      let container = try store.open(Desk.self)
      let desk = Desk("first")
      desk.notes = [Note("a"), Note("b")]
      try container.manualContext().store(desk, Desk("second"), Desk("third"))
      return (
        try Side(container), try Side(isShared ? container : store.open(Desk.self)),
        { try Side(store.open(Desk.self)) }
      )
    }

    @Test(arguments: settings)
    func editsToDifferentPropertiesBothSurvive(on backend: Backend, isShared: Bool) throws {
      let (ours, theirs, saved) = try sides(backend, isShared)
      ours.context.failsOnConflict = true
      ours.notes[0].title = "ours"
      theirs.notes[0].body = "theirs"
      try theirs.context.save()
      try ours.context.save()
      for note in [ours.notes[0], try saved().notes[0]] {
        #expect([note.title, note.body] == ["ours", "theirs"])
      }
    }

    @Test(arguments: settings)
    func theLaterSaveOfOnePropertyWins(on backend: Backend, isShared: Bool) throws {
      let (ours, theirs, saved) = try sides(backend, isShared)
      (ours.notes[0].title, theirs.notes[0].title) = ("ours", "theirs")
      try theirs.context.save()
      try ours.context.save()
      #expect(try saved().notes[0].title == "ours")
    }

    @Test(arguments: settings)
    func additionsToOneListBothSurvive(on backend: Backend, isShared: Bool) throws {
      let (ours, theirs, saved) = try sides(backend, isShared)
      ours.desks[0].notes.append(Note("ours"))
      theirs.desks[0].notes.append(Note("theirs"))
      try theirs.context.save()
      try ours.context.save()
      let stored = try saved().desks[0].notes.map(\.title)
      #expect(stored.sorted() == ["a", "b", "ours", "theirs"])
      #expect(ours.desks[0].notes.map(\.title) == stored)
    }

    @Test(arguments: settings)
    func anEditToADeletedModelThrowsOnce(on backend: Backend, isShared: Bool) throws {
      let (ours, theirs, saved) = try sides(backend, isShared)
      (ours.notes[0].body, ours.notes[1].body) = ("lost", "kept")
      theirs.context.delete(theirs.notes[0])
      try theirs.context.save()
      expectFault(failure(of: ours.context.save), [.deletedElsewhere], at: nil, saying: "Note 1")
      #expect(try saved().notes.map(\.body) == [""])
      try ours.context.save()
      #expect(try saved().notes.map(\.body) == ["kept"])
      #expect(ours.desks[0].notes.map(\.title) == ["b"])
    }

    @Test(arguments: settings)
    func aDeletedModelIsFoundAmongManyEdits(on backend: Backend, isShared: Bool) throws {
      let (ours, theirs, saved) = try sides(backend, isShared)
      let many = (0..<200).map { Note("\($0)") }
      many.forEach(ours.context.insert)
      try ours.context.save()
      for note in many[..<90] + many[110...] { note.body = "edited" }
      try theirs.context.delete(
        model: Note.self, where: #Predicate { $0.title == "100" || $0.title == "199" })
      expectFault(
        failure(of: ours.context.save), [.deletedElsewhere], at: nil, saying: ": Note 202.")
      try ours.context.save()
      #expect(try saved().notes.count { $0.body == "edited" } == 179)
    }

    @Test(arguments: settings)
    func aLinkToADeletedModelThrowsOnce(on backend: Backend, isShared: Bool) throws {
      let (ours, theirs, saved) = try sides(backend, isShared)
      ours.desks[1].notes.append(Note("orphan"))
      theirs.context.delete(theirs.desks[1])
      try theirs.context.save()
      expectFault(failure(of: ours.context.save), [.deletedElsewhere], at: nil, saying: "Desk 2")
      try ours.context.save()
      #expect(try saved().notes.map(\.desk?.name) == ["first", "first", nil])
    }

    @Test(arguments: settings)
    func deletingTwiceIsNoConflict(on backend: Backend, isShared: Bool) throws {
      let (ours, theirs, saved) = try sides(backend, isShared)
      for side in [ours, theirs] { side.context.delete(side.desks[0]) }
      try theirs.context.save()
      try ours.context.save()
      #expect(try saved().notes.isEmpty)
    }

    @Test(arguments: settings, ["title", "desk", "notes"])
    func aContextCanAskToFailOnAConflict(in setting: (Backend, Bool), property: String) throws {
      let (ours, theirs, saved) = try sides(setting.0, setting.1)
      func change(_ side: Side, _ number: Int) {
        switch property {
        case "title": side.notes[0].title += "\(number)"
        case "desk": side.notes[0].desk = side.desks[number]
        default: side.desks[0].notes.append(Note("\(number)"))
        }
      }
      func state(_ side: Side) -> [[String]] { side.desks.map { $0.notes.map(\.title) } }
      ours.context.failsOnConflict = true
      change(ours, 1)
      change(theirs, 2)
      try theirs.context.save()
      for _ in 0..<2 {
        expectFault(failure(of: ours.context.save), [.conflict], at: nil, saying: ".\(property)")
      }
      #expect(try state(saved()) == state(theirs))
      ours.context.rollback()
      #expect(state(ours) == state(theirs))
      change(ours, 1)
      try ours.context.save()
      #expect(try state(saved()) == state(ours))
    }

    @Test(arguments: Backend.all)
    func threadsThatRetryCountExactly(on backend: Backend) throws {
      let store = try TestStore(backend)
      let containers = try (0..<2).map { _ in try store.open(Tally.self) }
      try containers[0].manualContext().store(Tally())
      try onThreads(16) { try Tally.raise(in: containers[$0 % 2], times: 20) }
      #expect(try store.context(Tally.self).all(Tally.self).map(\.count) == [320])
    }
  }
}
