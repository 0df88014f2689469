import Quire
import SwiftData
import TestSupport

/// One context that makes random changes, and remembers what it meant by them.
package final class Participant {
  package typealias Link = Society.Link

  /// All that the context's next save may do, by name.
  package struct Intent {
    package var mayLink: Set<Link> = []
    package var mayUnlink: Set<Link> = []
    package var mayDelete: Set<String> = []
    package var mayInsert: Set<String> = []
    package var mayScore: Set<String> = []
    /// What it must do too, unless an undo or an upsert has a say.
    package var mustDelete: Set<String> = []
    package var scores: [String: Int] = [:]
    /// The rows that others may have deleted, and perhaps made anew, under these changes.
    package var mayBeGone: Set<String> = []

    /// Undo may reverse any change, and redo may make it again.
    package mutating func addReversible(_ other: Intent) {
      mayLink.formUnion(other.mayLink.union(other.mayUnlink))
      mayUnlink.formUnion(other.mayLink.union(other.mayUnlink))
      mayDelete.formUnion(other.mayDelete.union(other.mayInsert))
      mayInsert.formUnion(other.mayDelete.union(other.mayInsert))
      mayScore.formUnion(other.mayScore.union(other.mayInsert))
    }
  }

  package let context: ModelContext
  package let clock: Society.Clock
  package let live: ResultsObserver<Society.Member, Never>?
  package var intent = Intent()
  /// Whether an undo or a redo is among the unsaved changes.
  package private(set) var hasUndone = false
  private var history = Intent()
  /// The models from the last fetch. Editing these lets changes meet stale state.
  private var known: [any Society.Named] = []

  package static var liveFetch: FetchDescriptor<Society.Member> {
    FetchDescriptor(
      predicate: #Predicate {
        $0.club != nil || ($0 as? Society.Captain)?.armband != nil || $0.score > 500
      },
      sortBy: [SortDescriptor(\.score)])
  }

  package init(_ container: ModelContainer, undoes: Bool, observes: Bool) throws {
    context = container.manualContext()
    clock = try context.all(Society.Clock.self)[0]
    context.undoManager = undoes ? UndoManager() : nil
    context.undoManager?.groupsByEvent = false
    live =
      observes ? try ResultsObserver(fetchDescriptor: Self.liveFetch, modelContext: context) : nil
    try fetch()
  }

  package func fetch() throws {
    known = try Society.editableTypes.flatMap(context.named)
    if !context.hasChanges, intent.mayLink.isEmpty, intent.mayDelete.isEmpty,
      intent.mayScore.isEmpty
    {
      intent.mayBeGone = []
    }
  }

  package func didSave() {
    history.addReversible(intent)
    (intent, hasUndone) = (Intent(mayBeGone: intent.mayBeGone), false)
  }

  package func rollBack() {
    context.rollback()
    (intent, history, hasUndone) = (Intent(), Intent(), false)
  }

  package func undo(redoing: Bool) {
    guard let manager = context.undoManager, redoing ? manager.canRedo : manager.canUndo else {
      return
    }
    if redoing { manager.redo() } else { manager.undo() }
    intent.addReversible(intent)
    intent.addReversible(history)
    hasUndone = true
  }

  /// Does any one thing, a save or a batch delete included, and carries on after a refusal.
  package func step(using random: inout SeededGenerator) throws {
    let name = "club\(random.pick(0..<3))"
    do {
      switch random.pick(0..<40) {
      case 0..<9: try context.save()
      case 9..<14: try fetch()
      case 14: try context.delete(model: Society.Club.self, where: #Predicate { $0.name == name })
      case 15:
        try context.delete(
          model: Society.Captain.self, includeSubclasses: random.pick([true, false]))
      case 16..<19: undo(redoing: random.pick(0..<3) == 0)
      default: _ = change(using: &random)
      }
    } catch let error as StoreError where error.code == .deletedElsewhere {
      return
    } catch SwiftDataError.modelValidationFailure {
      rollBack()
    }
  }

  /// Makes one change, and describes it.
  package func change(using random: inout SeededGenerator) -> String {
    context.undoManager?.beginUndoGrouping()
    defer { context.undoManager?.endUndoGrouping() }
    switch random.pick(0..<20) {
    case 0..<3: return insert(using: &random)
    case 3..<5:
      guard let model = pick(random.pick(Society.editableTypes), &random) else { return "nothing" }
      intent.mayDelete.insert(model.name)
      intent.mustDelete.insert(model.name)
      context.delete(model)
      return "delete \(model.name)"
    case 5..<7:
      guard let member = pick(Society.Member.self, &random) as? Society.Member else {
        return "nothing"
      }
      intent.mayScore.insert(member.name)
      let (old, new) = (member.score, random.pick(1..<1000))
      member.score = new
      if new != old { intent.scores[member.name] = new }
      return "score \(member.name) \(member.score)"
    default:
      let side = random.pick(Society.editableSides)
      return pick(side.owner, &random).map { edit(side, of: $0, using: &random) } ?? "nothing"
    }
  }

  private func insert(using random: inout SeededGenerator) -> String {
    let type = random.pick(Society.editableTypes)
    let model = Society.make(type, number: random.pick(0..<15), founded: random.pick(0...1))
    var description = "insert \(model.name)"
    intent.mayInsert.insert(model.name)
    intent.mayScore.insert(model.name)
    if let member = model as? Society.Member, random.pick([true, false]) {
      let profile = Society.Profile("profile\(random.next() % 1_000_000)", of: member)
      intent.mayInsert.insert(profile.name)
      intent.mayLink.insert(Link(Society.side("profile"), member.name, profile.name))
      description += " with \(profile.name)"
    }
    if random.pick([true, false]) {
      let side = random.pick(Society.editableSides.filter { $0.belongs(to: model) })
      description += " and " + edit(side, of: model, using: &random)
    }
    context.insert(model)
    known.append(model)
    return description
  }

  private func edit(
    _ side: Society.Side, of owner: any Society.Named, using random: inout SeededGenerator
  )
    -> String
  {
    guard let other = pick(side.destination, &random) else { return "nothing" }
    let before = side.get(owner)
    var after = before
    let index = before.firstIndex { $0.persistentModelID == other.persistentModelID }
    switch (index, random.pick(0..<4)) {
    case (nil, 0) where side.isToMany: after.insert(other, at: 0)
    case (nil, 1) where !before.isEmpty: after.removeFirst()
    case (nil, _): after = (side.isToMany ? before : []) + [other]
    case (_, 0) where side.isToMany: after.reverse()
    case (let index?, _): after.remove(at: index)
    }
    for model in after where !before.contains(where: { $0 === model }) {
      let link = Link(side, owner.name, model.name)
      intent.mayLink.insert(link)
      // Taking a model also takes it from where this context sees it.
      guard let inverse = side.inverse.map(Society.side), !inverse.isToMany else { continue }
      intent.mayUnlink.formUnion(inverse.get(model).map { Link(inverse, model.name, $0.name) })
    }
    for model in before where !after.contains(where: { $0 === model }) {
      intent.mayUnlink.insert(Link(side, owner.name, model.name))
    }
    // Assigning nil clears the true target, which a stale model does not show.
    if context.container.imitatesApple, !side.isToMany, after.isEmpty {
      let names = (0..<5).map { Society.make(side.destination, number: $0, founded: 0).name }
      intent.mayUnlink.formUnion(names.map { Link(side, owner.name, $0) })
    }
    side.set(owner, after)
    return "\(owner.name).\(side.name) \(before.map(\.name)) = \(after.map(\.name))"
  }

  /// Now and then it is a model that is marked as deleted.
  private func pick(_ type: any Society.Named.Type, _ random: inout SeededGenerator) -> (
    any Society.Named
  )? {
    let takesDeleted = random.pick(0..<6) == 0
    return known.filter {
      Society.isKind($0, of: type) && $0.modelContext === context && (takesDeleted || !$0.isDeleted)
    }
    .randomElement(using: &random)
  }
}
