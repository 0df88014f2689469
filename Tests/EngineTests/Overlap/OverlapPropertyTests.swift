import Quire
import StoreWorker
import SwiftData
import TestSupport
import Testing

private struct Violation: Error, CustomStringConvertible {
  let description: String
}

/// Three contexts whose unsaved changes overlap. Two share a container, and the third has its own,
/// as another process would.
private final class Simulation: @unchecked Sendable {
  typealias Snapshot = Society.Snapshot

  private let containers: [ModelContainer]
  private let participants: [Participant]
  private var random: SeededGenerator
  private var stored: Snapshot
  /// Under imitation, the links that a stale model may have without showing them. Making one again
  /// is no change.
  private var hiddenLinks: Set<Society.Link> = []
  private var steps: [String] = []

  init(containers: [ModelContainer], seed: Int) throws {
    self.containers = containers
    random = SeededGenerator(seed: seed)
    try containers[0].erase()
    let context = containers[0].manualContext()
    for type in Society.editableTypes {
      for number in 0..<3 { context.insert(Society.make(type, number: number, founded: 0)) }
    }
    try context.store(Society.Clock())
    stored = try Snapshot(of: context)
    participants = try (0..<3).map {
      try Participant(containers[$0 / 2], undoes: (seed + $0) % 3 == 0, observes: $0 != 1)
    }
  }

  func run(stepCount: Int) throws {
    for _ in 0..<stepCount { try step(random.pick(participants.indices)) }
    for index in participants.indices { try save(index) }
    for index in participants.indices { try checkMemory(of: index) }
  }

  private func step(_ index: Int) throws {
    let participant = participants[index]
    switch random.pick(0..<40) {
    case 0..<6:
      try save(index)
    case 6:
      steps.append("\(index): rollback")
      participant.rollBack()
    case 7..<11:
      let redoes = random.pick(0..<3) == 0
      steps.append("\(index): \(redoes ? "redo" : "undo")")
      participant.undo(redoing: redoes)
    case 11..<14:
      steps.append("\(index): fetch")
      try participant.fetch()
    case 14:
      try failTransaction(index)
    default:
      steps.append("\(index): \(participant.change(using: &random))")
    }
  }

  /// What a failed transaction did is no part of what the context means to save.
  private func failTransaction(_ index: Int) throws {
    let participant = participants[index]
    let before = random.pick([true, false]) ? try Snapshot(of: participant.context) : nil
    let (intent, undoCount) = (participant.intent, participant.context.undoManager?.undoCount)
    steps.append("\(index): begin\(before == nil ? "" : " after reading all")")
    try? participant.context.transaction {
      for _ in 0..<random.pick(1...3) { steps.append("  " + participant.change(using: &random)) }
      throw Boom()
    }
    participant.intent = intent
    try check(participant.context.undoManager?.undoCount == undoCount, "it left an undo step")
    guard let before else { return }
    let differences = try Snapshot(of: participant.context).differences(from: before)
    try check(differences.isEmpty, "the failed transaction left \(differences)")
  }

  // MARK: Saving

  private func save(_ index: Int, isRival: Bool = false) throws {
    let participant = participants[index]
    let kind = isRival ? 0 : random.pick(0..<3)
    let shown = kind == 1 ? try Snapshot(of: participant.context) : nil
    steps.append(
      "\(index): save\(isRival ? " as the rival" : ["", " after reading all", " in a race"][kind])")
    let rivalFailures = Collector<any Error>()
    if kind == 2 { try arrangeRace(against: index, onFailure: rivalFailures.append) }

    var outcome = Result(catching: participant.context.save)
    if let failure = rivalFailures.values.first { throw failure }
    var isPredictable = shown?.hasTwins == false
    if case .failure(let error as StoreError) = outcome, error.code == .deletedElsewhere {
      steps.append("  again, after \(error.problem)")
      try check(try readStore() == stored, "a failed save wrote something")
      (outcome, isPredictable) = (Result(catching: participant.context.save), false)
    }
    let (before, after) = (stored, try readStore())
    stored = after
    if containers[0].imitatesApple { hiddenLinks.formUnion(after.links) }
    if case .failure(let error) = outcome {
      // A profile may be left without its member. No other rule can be broken.
      try check("\(error)".contains("Profile.member is required"), "the save threw \(error)")
      try check(after == before, "a failed save wrote something")
      steps.append("  refused, and rolled back")
      return participant.rollBack()
    }
    try checkIntent(of: participant, from: before, to: after)
    if let shown, isPredictable {
      let differences = after.differences(from: shown)
      try check(differences.isEmpty, "the store is not what the context showed: \(differences)")
    }
    participant.didSave()
    try check(!participant.context.hasChanges, "changes are left after a save")
    // Reading loads everything, so some contexts are left with relationships that are not loaded.
    for other in participants.indices where !isRival && random.pick(0..<3) == 0 {
      try checkMemory(of: other)
    }
  }

  /// Has another context save once this one's save has refreshed, and before it writes.
  private func arrangeRace(against index: Int, onFailure: @escaping @Sendable (any Error) -> Void)
    throws
  {
    let rival = (index + random.pick(1...2)) % 3
    let context = containers[0].manualContext()
    try context.all(Society.Clock.self)[0].ticks += 1
    try context.save()
    withObservationTracking {
      _ = participants[index].clock.ticks
    } onChange: { [weak self] in
      // Imitation hides the clock's change, so there this may never be called and let go.
      do { try self?.save(rival, isRival: true) } catch { onFailure(error) }
    }
  }

  // MARK: Checks

  private func readStore() throws -> Snapshot {
    let snapshot = try Snapshot(of: containers[0].manualContext())
    try check(snapshot.faults.isEmpty && !snapshot.hasTwins, "in the store, \(snapshot.faults)")
    return snapshot
  }

  private func checkMemory(of index: Int) throws {
    let context = participants[index].context
    steps.append("\(index): read all")
    let shown = try Snapshot(of: context)
    try check(shown.faults.isEmpty, "in memory, \(shown.faults)")
    let differences = context.hasChanges ? [] : shown.differences(from: stored)
    try check(differences.isEmpty, "a context without changes differs by \(differences)")
    guard let live = participants[index].live else { return }
    let (results, fresh) = (Array(live.results), try context.fetch(Participant.liveFetch))
    try check(results == fresh, "live results \(results.map(\.name)) are not \(fresh.map(\.name))")
    let expected = try context.all(Society.Member.self)
      .filter { $0.club != nil || ($0 as? Society.Captain)?.armband != nil || $0.score > 500 }
    try check(Set(fresh) == Set(expected), "a fetch gave \(fresh.map(\.name))")
  }

  /// Each difference that a save made to the store must follow from the saver's own changes.
  private func checkIntent(of participant: Participant, from before: Snapshot, to after: Snapshot)
    throws
  {
    let intent = participant.intent
    let cascades = before.links.union(intent.mayLink).compactMap(\.cascade)
    var mayDelete = intent.mayDelete
    for _ in 0..<2 {
      mayDelete.formUnion(cascades.filter { mayDelete.contains($0.parent) }.map(\.child))
    }
    for name in before.values.keys where after.values[name] == nil {
      let isReplaced = cascades.contains {
        $0.child == name && intent.mayInsert.contains($0.parent)
      }
      try check(
        mayDelete.contains(name) || (isReplaced && name.hasPrefix("profile")), "\(name) was deleted"
      )
    }
    for other in participants { other.intent.mayBeGone.formUnion(mayDelete) }
    // Undoing a deletion or an upsert brings back links and values that others made.
    let mayLink = intent.mayLink.union(
      participant.hasUndone ? after.links.subtracting(before.links) : [])
    for link in before.links.subtracting(after.links) {
      let isMeant =
        intent.mayUnlink.contains(link) || mayLink.contains { $0.displaces(link) }
        || mayDelete.contains(link.owner) || mayDelete.contains(link.member)
      try check(isMeant, "\(link) was undone")
    }
    guard !participant.hasUndone else { return }
    for link in after.links.subtracting(before.links) {
      try check(intent.mayLink.contains(link), "\(link) was made")
    }
    for (name, value) in after.values where before.values[name] != value {
      try check(
        intent.mayScore.contains(name) || intent.mayInsert.contains(name), "\(name) was written")
    }
    let excused = intent.mayInsert.union(intent.mayBeGone)
    for name in intent.mustDelete where !excused.contains(name) {
      try check(after.values[name] == nil, "\(name) was not deleted")
    }
    for (name, score) in intent.scores where !excused.contains(name) {
      try check(
        [nil, score].contains(after.values[name].map { $0 % 1000 }), "the score of \(name) was lost"
      )
    }
    for link in intent.mayLink.subtracting(intent.mayUnlink).subtracting(after.links) {
      let isExcused =
        hiddenLinks.contains(link) || intent.mayLink.contains { $0.displaces(link) }
        || [link.owner, link.member].contains {
          after.values[$0] == nil || mayDelete.contains($0) || intent.mayBeGone.contains($0)
        }
      try check(isExcused, "\(link) was lost")
    }
  }

  private func check(_ holds: Bool, _ problem: @autoclosure () -> String) throws {
    if !holds { throw Violation(description: (steps + [problem()]).joined(separator: "\n")) }
  }
}

@Suite struct OverlapPropertyTests {
  /// `QUIRE_SEEDS=FIRST-END` runs other seeds, the last being one before `END`.
  static let seeds: Range<Int> = {
    let given = ProcessInfo.processInfo.environment["QUIRE_SEEDS"] ?? "0-40"
    let bounds = given.split(separator: "-").compactMap { Int($0) }
    return bounds[0]..<bounds[1]
  }()

  @Test(arguments: Backend.all, [false, true])
  func overlappingSavesKeepBothSidesOfEveryLinkAndDoOnlyWhatWasMeant(
    on backend: Backend, imitatingApple: Bool
  ) throws {
    let store = try TestStore(backend)
    let containers = try (0..<2).map { _ in try store.open(Society.schema) }
    let failures = Collector<any Error>()
    for container in containers {
      container.imitatesApple = imitatingApple
      container.onLoadFailure = { error in
        // A stale relationship may lead to a deleted model.
        if !imitatingApple || !(SwiftDataError.missingModelContext ~= error) {
          failures.append(error)
        }
      }
    }
    for seed in Self.seeds {
      #expect(throws: Never.self, "seed \(seed)") {
        try Simulation(containers: containers, seed: seed).run(stepCount: 70)
      }
      #expect(failures.take().isEmpty, "seed \(seed)")
    }
  }
}
