import SwiftData
import SwiftDataWritable
import TestSupport
import Testing

/// One board gets every write, and its twin only those that succeeded.
struct AtomicPropertyTests {
  private enum Outcome: CaseIterable {
    case success, throwsPartWay, invalid, failedSave, unsaved
  }

  /// Makes the same changes to any board that is in the same state.
  private func edit(_ board: Kanban, seed: Int, steps: Int) throws {
    var random = SeededGenerator(seed: seed)
    let context = board.context
    for step in 0..<steps {
      let name = "\(seed).\(step)"
      let lanes = try context.all(Lane.self, sortBy: [SortDescriptor(\.name)])
      let cards = try context.all(Card.self, sortBy: [SortDescriptor(\.title)])
      let stickers = try context.all(Sticker.self, sortBy: [SortDescriptor(\.name)])
      guard let lane = lanes.randomElement(using: &random) else {
        context.insert(Lane(name))
        continue
      }
      let card = cards.randomElement(using: &random)
      let sticker = stickers.randomElement(using: &random)
      switch Int.random(in: 0..<12, using: &random) {
      case 0: context.insert(Lane(name))
      case 1: lane.cards.append(Card(name))
      case 2: context.insert(Card(name, lane: lane))
      case 3: card?.points += 1
      case 4: card?.lane = lane
      case 5: card?.lane = nil
      case 6: card?.stickers.append(Sticker(name))
      case 7:
        sticker.map { sticker in
          card.map { if !sticker.cards.contains($0) { sticker.cards.append($0) } }
        }
      case 8: card?.stickers.removeAll()
      case 9: card.map(context.delete)
      case 10: sticker.map(context.delete)
      default: if step == 0 { context.delete(lane) } else { card?.note = name }
      }
    }
  }

  private func state(of context: ModelContext) throws -> [String] {
    try context.all(Lane.self).map { "\($0.name) \($0.cards.map(\.title).sorted())" }.sorted()
      + context.all(Sticker.self).map { "\($0.name) \($0.cards.map(\.title).sorted())" }.sorted()
      + context.all(Card.self).map {
        "\($0.title) \($0.points) \($0.note ?? "") \($0.lane?.name ?? "") \($0.stickers.map(\.name).sorted())"
      }.sorted()
  }

  @Test(arguments: Backend.bothModes, 0..<6)
  func failedWritesLeaveNoTrace(on backend: Backend, seed: Int) throws {
    var random = SeededGenerator(seed: seed)
    let (board, twin) = (try Kanban(backend), try Kanban(backend))
    let managers = seed % 2 == 0 ? [] : [board.enableUndo(), twin.enableUndo()]
    let vault = Vault()
    vault.folders = [Folder("held")]
    try board.context.store(vault)
    managers.first?.removeAllActions()

    for round in 0..<30 {
      let (seed, steps) = (seed * 100 + round, Int.random(in: 1...5, using: &random))
      let outcome = random.pick(Outcome.allCases)
      func write(to board: Kanban) throws {
        if outcome == .unsaved { return try edit(board, seed: seed, steps: steps) }
        try ThrowsWritableModelCollection(value: [Card](), context: board.context).atomic.write {
          context in
          try edit(board, seed: seed, steps: steps)
          if outcome == .throwsPartWay { throw Rejected() }
          if outcome == .invalid { context.insert(Card("")) }
          if outcome == .failedSave { context.delete(vault) }
        }
      }
      let succeeded = (try? write(to: board)) != nil
      #expect(succeeded == [.success, .unsaved].contains(outcome))
      if succeeded { try write(to: twin) }

      let comment: Comment = "round \(round), \(outcome)"
      try #require(try state(of: board.context) == state(of: twin.context), comment)
      try #require(
        try state(of: board.container.manualContext()) == state(of: twin.container.manualContext()),
        comment)
      #expect(board.context.hasChanges == twin.context.hasChanges, comment)
      #expect(managers.first?.undoCount == managers.last?.undoCount, comment)
    }
  }
}
