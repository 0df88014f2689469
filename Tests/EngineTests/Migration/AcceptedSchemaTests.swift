import Quire
import SwiftData
import TestSupport
import Testing

@Model private final class Match {
  @Relationship(inverse: \Entrant.match) var home: [Entrant] = []
  @Relationship(deleteRule: .cascade, inverse: \Entrant.match) var away: [Entrant] = []
  init() {}

  var sides: String { [home, away].map { $0.map(\.name).joined() }.joined(separator: "/") }
}

@Model private final class Entrant {
  var name: String
  var match: Match?
  var `true` = 0
  var `false` = 1
  init(_ name: String) { self.name = name }
}

@Suite struct AcceptedSchemaTests {
  @Test(arguments: Backend.all)
  func arraysThatShareAnInverseKeepTheirOwnMembers(on backend: Backend) throws {
    let context = try TestStore(backend).context(Match.self)
    let (first, second) = (Match(), Match())
    let (a, b, c) = (Entrant("a"), Entrant("b"), Entrant("c"))
    (first.home, first.away) = ([a], [b])
    try context.store(first, second)
    #expect(a.match === first && b.match === first)
    c.match = first
    second.away.append(a)
    #expect([first.sides, second.sides] == ["c/b", "/a"] && a.match === second)
    first.home = []
    b.match = nil
    try context.save()

    let reader = context.container.manualContext()
    #expect(try reader.all(Match.self).map(\.sides) == ["/", "/a"])
    #expect(try reader.all(Entrant.self, #Predicate { $0.match != nil }).map(\.name) == ["a"])
    try reader.delete(model: Match.self)
    #expect(try reader.all(Entrant.self).map(\.name) == ["b", "c"])
  }

  @Test(arguments: Backend.all)
  func propertiesNamedTrueAndFalseChangeNoFilter(on backend: Backend) throws {
    let context = try TestStore(backend).context(Match.self)
    try context.store(Entrant("a"), Entrant("b"))
    let none: [String] = []
    #expect(try context.all(Entrant.self, #Predicate { $0.name != "a" }).map(\.name) == ["b"])
    #expect(try context.all(Entrant.self, #Predicate { none.contains($0.name) }).isEmpty)
    #expect(try context.all(Entrant.self, #Predicate { _ in true }).count == 2)
  }
}
