import SwiftData

/// Models with every kind of relationship, in a class and in its subclasses. A name identifies a row, so reusing one is an upsert.
package enum Society {
  package protocol Named: PersistentModel {
    var name: String { get }
  }

  @Model package final class Club: Named {
    @Attribute(.unique) package var name: String
    package let founded: Int
    @Relationship(deleteRule: .cascade, inverse: \Member.club) package var members: [Member] = []
    package var subject: Topic?
    package var trophies: [Badge] = []
    package var captain: Captain?

    package init(_ name: String, founded: Int) {
      self.founded = founded
      self.name = name
    }
  }

  @Model package class Member: Named {
    @Attribute(.unique, .preserveValueOnDeletion) package var name: String
    package var score = 0
    package var club: Club?
    @Relationship(inverse: \Member.pupils) package var mentor: Member?
    package var pupils: [Member] = []
    @Relationship(inverse: \Badge.holder) package var badge: Badge?
    @Relationship(inverse: \Topic.followers) package var topics: [Topic] = []
    @Relationship(deleteRule: .cascade, inverse: \Profile.member) package var profile: Profile?

    package init(_ name: String) { self.name = name }
  }

  @Model package class Captain: Member {
    @Relationship(inverse: \Club.captain) package var teams: [Club] = []
    @Relationship(inverse: \Badge.bearer) package var armband: Badge?

    package override init(_ name: String) { super.init(name) }
  }

  @Model package final class Coach: Captain {
    package let licensed: Int
    package var courses: [Topic] = []

    package init(_ name: String, licensed: Int) {
      self.licensed = licensed
      super.init(name)
    }
  }

  @Model package final class Badge: Named {
    @Attribute(.unique) package var name: String
    package var bearer: Captain?
    package var holder: Member?

    package init(_ name: String) { self.name = name }
  }

  @Model package final class Topic: Named {
    @Attribute(.unique) package var name: String
    package var followers: [Member]? = []

    package init(_ name: String) { self.name = name }
  }

  @Model package final class Profile: Named {
    package var name: String
    package var member: Member

    package init(_ name: String, of member: Member) {
      self.name = name
      self.member = member
    }
  }

  /// Changing it gives a test a moment between a save's refresh and its write.
  @Model package final class Clock {
    package var ticks = 0
    package init() {}
  }

  /// One side of a relationship, whatever its types.
  package struct Side {
    package let name: String
    package let inverse: String?
    package let owner: any Named.Type
    package let destination: any Named.Type
    package let isToMany: Bool
    package let get: (any Named) -> [any Named]
    package let set: (any Named, [any Named]) -> Void

    package func belongs(to model: any Named) -> Bool { Society.isKind(model, of: owner) }

    package init<Owner: Named, Target: Named>(
      _ name: String, inverse: String?, isToMany: Bool, get: @escaping (Owner) -> [Target],
      set: @escaping (Owner, [Target]) -> Void
    ) {
      (self.name, self.inverse, self.isToMany) = (name, inverse, isToMany)
      (owner, destination) = (Owner.self, Target.self)
      self.get = { get($0 as! Owner) }
      self.set = { set($0 as! Owner, $1.map { $0 as! Target }) }
    }

    package init<Owner: Named, Target: Named>(
      _ name: String, _ path: ReferenceWritableKeyPath<Owner, [Target]>, inverse: String? = nil
    ) {
      self.init(name, inverse: inverse, isToMany: true) {
        $0[keyPath: path]
      } set: { (owner: Owner, members: [Target]) in
        owner[keyPath: path] = members
      }
    }

    package init<Owner: Named, Target: Named>(
      _ name: String, _ path: ReferenceWritableKeyPath<Owner, Target?>, inverse: String? = nil
    ) {
      self.init(name, inverse: inverse, isToMany: false) {
        $0[keyPath: path].map { [$0] } ?? []
      } set: { (owner: Owner, members: [Target]) in
        owner[keyPath: path] = members.last
      }
    }
  }

  package static var schema: Schema { Schema([Club.self, Coach.self, Clock.self]) }
  package static var types: [any Named.Type] { editableTypes + [Profile.self] }
  package static var editableTypes: [any Named.Type] {
    [Club.self, Member.self, Badge.self, Topic.self]
  }

  package nonisolated(unsafe) static let editableSides = [
    Side("members", \Club.members, inverse: "club"), Side("club", \Member.club, inverse: "members"),
    Side("pupils", \Member.pupils, inverse: "mentor"),
    Side("mentor", \Member.mentor, inverse: "pupils"),
    Side("badge", \Member.badge, inverse: "holder"),
    Side("holder", \Badge.holder, inverse: "badge"),
    Side("topics", \Member.topics, inverse: "followers"),
    Side("followers", inverse: "topics", isToMany: true) { (topic: Topic) in
      topic.followers ?? []
    } set: {
      $0.followers = $1
    },
    Side("subject", \Club.subject), Side("trophies", \Club.trophies),
    Side("teams", \Captain.teams, inverse: "captain"),
    Side("captain", \Club.captain, inverse: "teams"),
    Side("armband", \Captain.armband, inverse: "bearer"),
    Side("bearer", \Badge.bearer, inverse: "armband"),
    Side("courses", \Coach.courses),
  ]

  package nonisolated(unsafe) static let sides =
    editableSides + [
      Side("profile", \Member.profile, inverse: "member"),
      // A required relationship goes on showing its last target once that has been taken away.
      Side("member", inverse: "profile", isToMany: false) { (profile: Profile) in
        profile.member.profile === profile ? [profile.member] : []
      } set: {
        $0.member = $1[0]
      },
    ]

  package static func side(_ name: String) -> Side { sides.first { $0.name == name }! }

  package static func isKind<Model: Named>(_ model: any Named, of _: Model.Type) -> Bool {
    model is Model
  }

  /// Names come from a small pool for each type. A member's name decides its class.
  package static func make(_ type: any Named.Type, number: Int, founded: Int) -> any Named {
    switch type {
    case is Club.Type: Club("club\(number % 3)", founded: founded)
    case is Member.Type where number % 5 == 1: Captain("member1")
    case is Member.Type where [2, 4].contains(number % 5):
      Coach("member\(number % 5)", licensed: founded)
    case is Member.Type: Member("member\(number % 5)")
    case is Badge.Type: Badge("badge\(number % 3)")
    default: Topic("topic\(number % 3)")
    }
  }
}
