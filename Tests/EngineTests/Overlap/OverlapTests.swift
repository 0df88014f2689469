import Quire
import StoreWorker
import SwiftData
import TestSupport
import Testing

private typealias Club = Society.Club
private typealias Member = Society.Member

/// One context's view of two clubs, three members, two badges and a topic. The first club has the
/// first two members, who also follow the topic.
private struct View {
  let context: ModelContext
  let clubs: [Club]
  let members: [Member]
  let badges: [Society.Badge]
  let topic: Society.Topic
  let clock: Society.Clock

  init(_ container: ModelContainer) throws {
    context = container.manualContext()
    (clubs, members, badges) = try (context.all(), context.all(), context.all())
    (topic, clock) = try (context.all()[0], context.all()[0])
  }
}

/// Our save meets theirs either in its refresh, or only once it holds the store.
private struct Meeting {
  static let all = Backend.all.flatMap { [($0, false), ($0, true)] }

  let ours: View
  let theirs: View
  private let isRace: Bool

  init(_ backend: Backend, _ isRace: Bool) throws {
    let container = try TestStore(backend).open(Club.self, Society.Clock.self)
    let (clubs, members) = (
      ["x", "y"].map { Club($0, founded: 0) }, ["a", "b", "c"].map(Member.init)
    )
    let topic = Society.Topic("t")
    (clubs[0].members, topic.followers) = (Array(members[..<2]), Array(members[..<2]))
    try container.manualContext().store(
      clubs[0], clubs[1], members[2], Society.Badge("p"), Society.Badge("q"), Society.Clock())
    (ours, theirs, self.isRace) = (try View(container), try View(container), isRace)
  }

  /// Saves theirs and then ours, and returns what the store has, which both must then show.
  func save() throws -> Society.Snapshot {
    if isRace {
      let third = try View(ours.context.container)
      third.clock.ticks += 1
      try third.context.save()
      nonisolated(unsafe) let rival = theirs.context
      withObservationTracking {
        _ = ours.clock.ticks
      } onChange: {
        try? rival.save()
      }
    } else {
      try theirs.context.save()
    }
    try ours.context.save()
    let stored = try Society.Snapshot(of: ours.context.container.manualContext())
    #expect(stored.faults.isEmpty && !theirs.context.hasChanges)
    for view in [ours, theirs] {
      #expect(try Society.Snapshot(of: view.context).differences(from: stored) == [])
    }
    return stored
  }
}

@Suite struct OverlapTests {
  @Test(arguments: Meeting.all)
  func theLaterClaimToAOneToOneLinkDisplacesTheEarlier(on backend: Backend, isRace: Bool) throws {
    let meeting = try Meeting(backend, isRace)
    meeting.ours.members[0].badge = meeting.ours.badges[0]
    meeting.theirs.members[1].badge = meeting.theirs.badges[0]
    meeting.theirs.members[0].badge = meeting.theirs.badges[1]
    let lists = try meeting.save().lists
    #expect(
      ["a.badge", "b.badge", "p.holder", "q.holder"].map { lists[$0] } == [["p"], [], ["a"], []])
  }

  @Test(arguments: Meeting.all)
  func aCascadeFollowsTheStoredLinks(on backend: Backend, isRace: Bool) throws {
    let meeting = try Meeting(backend, isRace)
    meeting.ours.members[0].score = 7
    meeting.ours.context.delete(meeting.ours.clubs[0])
    meeting.theirs.members[0].club = meeting.theirs.clubs[1]
    meeting.theirs.members[2].club = meeting.theirs.clubs[0]
    let stored = try meeting.save()
    #expect(["a", "b", "c"].map { stored.values[$0] } == [7, nil, nil])
    #expect(!meeting.ours.members[0].isDeleted && stored.lists["y.members"] == ["a"])
  }

  @Test(arguments: Meeting.all)
  func unlinkingSparesALinkMadeSince(on backend: Backend, isRace: Bool) throws {
    let meeting = try Meeting(backend, isRace)
    meeting.ours.clubs[0].members.removeFirst()
    meeting.theirs.members[0].club = meeting.theirs.clubs[1]
    #expect(try meeting.save().lists["a.club"] == ["y"])
  }

  @Test(arguments: Meeting.all)
  func reorderingBringsBackNoMember(on backend: Backend, isRace: Bool) throws {
    let meeting = try Meeting(backend, isRace)
    meeting.ours.topic.followers?.reverse()
    meeting.ours.clubs[0].members.reverse()
    (meeting.theirs.members[0].topics, meeting.theirs.members[0].club) = ([], nil)
    let lists = try meeting.save().lists
    #expect(lists["t.followers"] == ["b"] && lists["x.members"] == ["b"])
  }

  @Test(arguments: Meeting.all)
  func appendingKeepsTheOrderThatOthersGave(on backend: Backend, isRace: Bool) throws {
    let meeting = try Meeting(backend, isRace)
    meeting.ours.topic.followers?.append(meeting.ours.members[2])
    meeting.theirs.topic.followers?.reverse()
    #expect(try meeting.save().lists["t.followers"] == ["b", "a", "c"])
  }

  @Test(arguments: Meeting.all)
  func aLinkOutlastsOthersMakingAndBreakingIt(on backend: Backend, isRace: Bool) throws {
    let meeting = try Meeting(backend, isRace)
    for view in [meeting.ours, meeting.theirs] { view.members[2].topics = [view.topic] }
    try meeting.theirs.context.save()
    _ = try meeting.ours.context.all(Club.self)
    meeting.theirs.members[2].topics = []
    #expect(try meeting.save().lists["c.topics"] == ["t"])
  }

  @Test(arguments: Backend.all)
  func aDisplacedLinkComesBackIfTheEditIsTakenBack(on backend: Backend) throws {
    let meeting = try Meeting(backend, false)
    let (ours, theirs) = (meeting.ours, meeting.theirs)
    #expect(throws: Boom.self) {
      try ours.context.transaction {
        ours.members[0].badge = ours.badges[0]
        ours.members[0].score = 1
        (theirs.members[1].badge, theirs.members[0].score) = (theirs.badges[0], 2)
        try theirs.context.save()
        _ = try ours.context.all(Club.self)
        #expect(ours.members[1].badge == nil && ours.badges[0].holder === ours.members[0])
        throw Boom()
      }
    }
    #expect(!ours.context.hasChanges)
    let stored = try meeting.save()
    #expect(stored.lists["p.holder"] == ["b"] && stored.values["a"] == 2)
  }

  @Test func liveResultsRegainAModelWhoseLinkWasDisplaced() throws {
    let meeting = try Meeting(.sqlite, false)
    let (ours, theirs) = (meeting.ours, meeting.theirs)
    let live = try ResultsObserver<Member, Never>(
      filterBy: #Predicate { $0.badge != nil }, modelContext: ours.context)
    ours.members[0].badge = ours.badges[0]
    theirs.badges[0].holder = Member("new")
    try theirs.context.save()
    #expect(live.results.map(\.name) == ["a"])
    ours.members[0].badge = nil
    #expect(live.results.map(\.name) == ["new"])
  }

  @Test(arguments: Backend.all)
  func aChildThatLeavesADeletedParentIsSpared(on backend: Backend) throws {
    let meeting = try Meeting(backend, false)
    let ours = meeting.ours
    ours.context.delete(ours.clubs[0])
    ours.members[0].club = ours.clubs[1]
    #expect(try ours.context.all(Member.self).map(\.name) == ["a", "c"])
    #expect(try meeting.save().lists["y.members"] == ["a"])
  }

  @Test(arguments: Backend.all)
  func twoContextsCanUndoOneDeletion(on backend: Backend) throws {
    let meeting = try Meeting(backend, false)
    let views = [meeting.ours, meeting.theirs]
    for view in views {
      view.context.undoManager = UndoManager()
      view.context.delete(view.members[0])
    }
    for view in views { try view.context.save() }
    for view in views { view.context.undoManager?.undo() }
    #expect(try meeting.save().lists["x.members"] == ["a", "b"])
  }
}
