import QuireTesting
import SwiftData
import SwiftDataWritable
import SwiftUI
import TestSupport
import Testing

/// Lists that show only some rows, or cannot show a change.
@MainActor
struct HiddenRowTests {
  @Model final class Seat {
    @Attribute(.unique) var number: Int
    var name: String
    var isShown: Bool
    var coach: Coach?

    init(_ name: String, _ number: Int, isShown: Bool = true) {
      (self.name, self.number, self.isShown) = (name, number, isShown)
    }
  }

  @Model final class Coach {
    @Relationship(inverse: \Seat.coach) var seats: [Seat] = []

    init() {}
  }

  struct Seats: View {
    @Writable(autosave: true, mutableBy: \Seat.number) @Query var compact: [Seat]
    @Writable(autosave: true, mutableBy: \Seat.number, keys: .spaced) @Query var spaced: [Seat]
    let isSpaced: Bool
    let action: (KeyPathWritableModelCollection<[Seat]>) -> Void

    init(
      _ descriptor: FetchDescriptor<Seat>, keys: KeySpacing,
      action: @escaping (KeyPathWritableModelCollection<[Seat]>) -> Void
    ) {
      (isSpaced, self.action) = (keys == .spaced, action)
      (_compact, _spaced) = (Query(descriptor), Query(descriptor))
    }

    var body: some View {
      Text(compact.map(\.name).joined())
      Button("Act") { action(isSpaced ? $spaced : $compact) }
    }
  }

  /// What the list shows after an action, what is stored, and what was reported.
  private func run(
    on backend: Backend, _ keys: KeySpacing, _ seats: [Seat],
    sort: [SortDescriptor<Seat>] = [SortDescriptor(\.number)], page: Range<Int>? = nil,
    _ action: @escaping (KeyPathWritableModelCollection<[Seat]>) -> Void
  ) throws -> (shown: String, stored: Int, reasons: [CompanionError?]) {
    let context = try TestStore(backend).context(Seat.self)
    seats.forEach(context.insert)
    try context.save()
    var descriptor = FetchDescriptor<Seat>(predicate: #Predicate { $0.isShown }, sortBy: sort)
    (descriptor.fetchOffset, descriptor.fetchLimit) = (page?.lowerBound, page?.count)
    var reasons: [CompanionError?] = []
    let screen = TestScreen(
      Seats(descriptor, keys: keys, action: action)
        .onWritableError { reasons.append($0 as? CompanionError) }.modelContext(context))
    try screen.tap("Act")
    return (screen.texts[0], try context.fetchCount(FetchDescriptor<Seat>()), reasons)
  }

  private func row(_ names: String) -> [Seat] {
    names.enumerated().map { Seat("\($1)", $0, isShown: $1 != ".") }
  }

  @Test(arguments: Backend.bothModes, [KeySpacing.compact, .spaced])
  func aNewKeyIsNeverAHiddenRows(on backend: Backend, keys: KeySpacing) throws {
    let names = String(repeating: ".", count: 40) + "a.b" + String(repeating: ".", count: 40)
    for (offset, shown) in ["nab", "anb", "abn"].enumerated() {
      let seats = row(names) + (1...3).map { Seat(".", 40 + $0 << 40, isShown: false) }
      let result = try run(on: backend, keys, seats) { $0.insert(Seat("n", 41), at: offset) }
      #expect(result == (shown, 87, []))
    }
    #expect(
      try run(on: backend, keys, row("..")) { $0.insert(Seat("n", 0), at: 0) } == ("n", 3, []))
  }

  @Test(arguments: Backend.bothModes, [KeySpacing.compact, .spaced])
  func aPageMakesRoomWithoutLosingOrReorderingOtherPages(on backend: Backend, keys: KeySpacing)
    throws
  {
    for (offset, shown) in ["nc", "cn", "cd"].enumerated() {
      let result = try run(on: backend, keys, row("abcdef"), page: 2..<4) {
        $0.insert(Seat("n", 4), at: offset)
      }
      #expect(result == (shown, 7, offset == 2 ? [.outsidePage] : []))
    }
    #expect(
      try run(on: backend, keys, row("abcdef"), page: 2..<4) { $0.move([0], 2) } == ("dc", 6, []))
  }

  @Test(arguments: Backend.bothModes, [KeySpacing.compact, .spaced])
  func aChangeThatCannotShowIsReported(on backend: Backend, keys: KeySpacing) throws {
    let hidden = try run(on: backend, keys, row("ab")) {
      $0.insert(Seat("n", 0, isShown: false), at: 1)
    }
    #expect(hidden == ("ab", 3, [.hiddenByFilter]))
    let byName = try run(on: backend, keys, row("ab"), sort: [SortDescriptor(\.name)]) {
      $0.move([0], 2)
    }
    #expect(byName == ("ab", 2, [.notSortedByKey]))
    #expect(
      try run(on: backend, keys, row("ab"), sort: []) { $0.move([0], 2) }.reasons == [
        .notSortedByKey
      ])

    let grouped = [SortDescriptor(\Seat.name), SortDescriptor(\Seat.number)]
    #expect(
      try run(on: backend, keys, row("baab"), sort: grouped) { $0.move([0], 3) } == (
        "aabb", 4, [.outsideGroup]
      ))
    #expect(
      try run(on: backend, keys, row("baab"), sort: grouped) { $0.move([0], 2) } == ("aabb", 4, []))
    let misplaced = try run(on: backend, keys, row("baab"), sort: grouped) {
      $0.insert(Seat("b", 1), at: 0)
    }
    #expect(misplaced == ("aabbb", 5, [.outsideGroup]))
  }

  @Test(arguments: Backend.bothModes, [KeySpacing.compact, .spaced])
  func aRelationshipAvoidsOtherOwnersUniqueKeys(on backend: Backend, keys: KeySpacing) throws {
    let context = try TestStore(backend).context(Seat.self)
    let coaches = [Coach(), Coach()]
    try context.store(coaches[0], coaches[1])
    for step in 0..<6 {
      try ThrowsWritableModel(value: coaches[step % 2], context: context, autosave: true)
        .seats.ordered(by: \.number, keys: keys).append(Seat("\(step)", 0))
    }
    #expect(
      coaches.map { $0.seats.sorted { $0.number < $1.number }.map(\.name).joined() } == [
        "024", "135",
      ])
  }
}
