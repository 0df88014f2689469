import SwiftData

/// Models with every kind of relationship, in a class and in its subclasses. A name identifies a row, so reusing one is an upsert.
enum Society {
  protocol Named: PersistentModel {
    var name: String { get }
  }

  @Model final class Club: Named {
    @Attribute(.unique) var name: String
    let founded: Int
    @Relationship(deleteRule: .cascade, inverse: \Member.club) var members: [Member] = []
    var subject: Topic?
    var trophies: [Badge] = []
    var captain: Captain?

    init(_ name: String, founded: Int) {
      self.founded = founded
      self.name = name
    }
  }

  @Model class Member: Named {
    @Attribute(.unique, .preserveValueOnDeletion) var name: String
    var score = 0
    var club: Club?
    @Relationship(inverse: \Member.pupils) var mentor: Member?
    var pupils: [Member] = []
    @Relationship(inverse: \Badge.holder) var badge: Badge?
    @Relationship(inverse: \Topic.followers) var topics: [Topic] = []
    @Relationship(deleteRule: .cascade, inverse: \Profile.member) var profile: Profile?

    init(_ name: String) { self.name = name }
  }

  @Model class Captain: Member {
    @Relationship(inverse: \Club.captain) var teams: [Club] = []
    @Relationship(inverse: \Badge.bearer) var armband: Badge?

    override init(_ name: String) { super.init(name) }
  }

  @Model final class Coach: Captain {
    let licensed: Int
    var courses: [Topic] = []

    init(_ name: String, licensed: Int) {
      self.licensed = licensed
      super.init(name)
    }
  }

  @Model final class Badge: Named {
    @Attribute(.unique) var name: String
    var bearer: Captain?
    var holder: Member?

    init(_ name: String) { self.name = name }
  }

  @Model final class Topic: Named {
    @Attribute(.unique) var name: String
    var followers: [Member]? = []

    init(_ name: String) { self.name = name }
  }

  @Model final class Profile: Named {
    var name: String
    var member: Member

    init(_ name: String, of member: Member) {
      self.name = name
      self.member = member
    }
  }

  /// Changing it gives a test a moment between a save's refresh and its write.
  @Model final class Clock {
    var ticks = 0
    init() {}
  }

  /// One side of a relationship, whatever its types.
  struct Side {
    let name: String
    let inverse: String?
    let owner: any Named.Type
    let destination: any Named.Type
    let isToMany: Bool
    let get: (any Named) -> [any Named]
    let set: (any Named, [any Named]) -> Void

    func belongs(to model: any Named) -> Bool { Society.isKind(model, of: owner) }

    init<Owner: Named, Target: Named>(
      _ name: String, inverse: String?, isToMany: Bool, get: @escaping (Owner) -> [Target],
      set: @escaping (Owner, [Target]) -> Void
    ) {
      (self.name, self.inverse, self.isToMany) = (name, inverse, isToMany)
      (owner, destination) = (Owner.self, Target.self)
      self.get = { get($0 as! Owner) }
      self.set = { set($0 as! Owner, $1.map { $0 as! Target }) }
    }

    init<Owner: Named, Target: Named>(
      _ name: String, _ path: ReferenceWritableKeyPath<Owner, [Target]>, inverse: String? = nil
    ) {
      self.init(name, inverse: inverse, isToMany: true) {
        $0[keyPath: path]
      } set: { (owner: Owner, members: [Target]) in
        owner[keyPath: path] = members
      }
    }

    init<Owner: Named, Target: Named>(
      _ name: String, _ path: ReferenceWritableKeyPath<Owner, Target?>, inverse: String? = nil
    ) {
      self.init(name, inverse: inverse, isToMany: false) {
        $0[keyPath: path].map { [$0] } ?? []
      } set: { (owner: Owner, members: [Target]) in
        owner[keyPath: path] = members.last
      }
    }
  }

  static var schema: Schema { Schema([Club.self, Coach.self, Clock.self]) }
  static var types: [any Named.Type] { editableTypes + [Profile.self] }
  static var editableTypes: [any Named.Type] { [Club.self, Member.self, Badge.self, Topic.self] }

  nonisolated(unsafe) static let editableSides = [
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

  nonisolated(unsafe) static let sides =
    editableSides + [
      Side("profile", \Member.profile, inverse: "member"),
      // A required relationship goes on showing its last target once that has been taken away.
      Side("member", inverse: "profile", isToMany: false) { (profile: Profile) in
        profile.member.profile === profile ? [profile.member] : []
      } set: {
        $0.member = $1[0]
      },
    ]

  static func side(_ name: String) -> Side { sides.first { $0.name == name }! }

  static func isKind<Model: Named>(_ model: any Named, of _: Model.Type) -> Bool { model is Model }

  /// Names come from a small pool for each type. A member's name decides its class.
  static func make(_ type: any Named.Type, number: Int, founded: Int) -> any Named {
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
