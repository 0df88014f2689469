import Foundation
import Quire
import TestSupport

/// A workload for migrations: two versions, and a stage that writes before and after the change.
package enum Roster: SchemaMigrationPlan {
  package enum Old: VersionedSchema {
    package static let versionIdentifier = Schema.Version(1, 0, 0)
    package static var models: [any PersistentModel.Type] { [Team.self, Player.self] }

    @Model package final class Team {
      package var migrations = 0
      @Relationship(inverse: \Player.team) package var players: [Player] = []

      package init() {}
    }

    @Model package final class Player {
      package var name = ""
      package var nickname = ""
      package var team: Team?

      package init(name: String) { self.name = name }
    }
  }

  package enum New: VersionedSchema {
    package static let versionIdentifier = Schema.Version(2, 0, 0)
    package static var models: [any PersistentModel.Type] { [Team.self, Player.self] }

    @Model package final class Team {
      package var migrations = 0
      @Relationship(inverse: \Player.team) package var players: [Player] = []

      package init() {}
    }

    @Model package final class Player {
      @Attribute(.unique, originalName: "name") package var fullName = ""
      package var shirt = ""
      package var team: Team?

      package init(fullName: String) { self.fullName = fullName }
    }
  }

  package static var schemas: [any VersionedSchema.Type] { [Old.self, New.self] }

  package static var stages: [MigrationStage] {
    [
      .custom(fromVersion: Old.self, toVersion: New.self) { context in
        for team in try context.all(Old.Team.self) { team.migrations += 1 }
        try context.save()
      } didMigrate: { context in
        for player in try context.all(New.Player.self) { player.shirt += "#" + player.fullName }
        try context.save()
      }
    ]
  }

  package static var oldSchema: Schema { Schema(versionedSchema: Old.self) }
  package static var newSchema: Schema { Schema(versionedSchema: New.self) }

  private static func names(_ count: Int) -> [String] { (0..<count).map { "Player \($0)" } }

  package static func seed(_ container: ModelContainer, players: Int) throws {
    let team = Old.Team()
    team.players = names(players).map { Old.Player(name: $0) }
    try container.manualContext().store(team)
  }

  /// Throws unless the store is as it was seeded.
  package static func auditOld(_ container: ModelContainer, players: Int) throws {
    let context = container.manualContext()
    let teams = try context.all(Old.Team.self)
    try demand(teams.map(\.migrations) == [0], "the stage's first save was kept")
    try demand(teams[0].players.map(\.name) == names(players), "players were lost")
  }

  /// Throws unless the seeded rows have been migrated exactly once.
  package static func auditNew(_ container: ModelContainer, players: Int) throws {
    let context = container.manualContext()
    let teams = try context.all(New.Team.self)
    try demand(teams.map(\.migrations) == [1], "the stage ran \(teams.map(\.migrations)) times")
    try demand(
      teams[0].players.map { [$0.fullName, $0.shirt] } == names(players).map { [$0, "#" + $0] },
      "players were lost or not migrated")
  }
}
