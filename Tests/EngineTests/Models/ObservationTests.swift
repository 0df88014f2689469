import SwiftData
import TestSupport
import Testing

@Suite struct ObservationTests {
  @Test func onlyThePropertyThatWasReadWakesItsReader() throws {
    let container = try TestStore().open(Note.self)
    try container.manualContext().store(Note("a"), Note("b"))
    let context = container.manualContext()
    let notes = try context.all(Note.self)
    let changes = observe { notes[0].text }
    (notes[0].rank, notes[1].text) = (1, "c")
    #expect(changes.values.isEmpty)
    notes[0].text += "!"
    #expect(changes.values.count == 1)
  }

  @Test func observationSurvivesInsertion() throws {
    let note = Note("a")
    let (text, place) = (observe { note.text }, observe { note.modelContext })
    let context = try TestStore().context(Note.self)
    try context.store(note)
    note.text = "b"
    #expect(text.values.count == 1 && place.values.count == 1)
  }

  @Test func bothSidesOfALinkAreObservable() {
    let (ship, crate) = (Ship("s"), Crate("c"))
    let changes = observe { ship.crates }
    crate.ship = ship
    #expect(changes.values.count == 1)
  }
}
