import Foundation
import SwiftData

/// In `$cards.append(Card(lane: lane))`, the initialiser inserts the card before the mutation begins,
/// so taking the mutation back does not reach it. This finds such models, and removes them.
enum EarlyInsertion {
  private struct Entry {
    weak var model: AnyObject?
  }

  private static let lock: NSLock = NSLock()
  /// Unsaved models that a companion has added, and that a later refusal must therefore leave alone.
  private nonisolated(unsafe) static var accepted: [ObjectIdentifier: Entry] = [:]
  private nonisolated(unsafe) static var sweepSize: Int = 64

  /// Those of a context's unsaved models that their initialisers seem to have just inserted.
  static func find<Model: PersistentModel>(among pending: [Model]) -> [Model] {
    pending.filter { model in
      !model.isDeleted && lock.withLock { accepted[ObjectIdentifier(model)]?.model == nil }
        && !model.linkedModels.isEmpty
    }
  }

  static func accept(_ models: [AnyObject]) {
    lock.withLock {
      for model in models { accepted[ObjectIdentifier(model)] = Entry(model: model) }
      guard accepted.count > sweepSize else { return }
      accepted = accepted.filter { $0.value.model != nil }
      sweepSize = 64 + 2 * accepted.count
    }
  }

  /// Deletes a model. Its links to saved models go first, so that it leaves their arrays at once, no
  /// delete rule reaches them, and those that it took from other owners go back.
  static func withdraw(_ model: some PersistentModel, from context: ModelContext) {
    let reader: ModelContext = context.makeStoreReader()
    for partner in model.linkedModels where partner.wasSaved {
      try? restoreLinks(of: partner, to: model, from: reader, in: context)
    }
    model.unlink(from: \.wasSaved)
    context.delete(model)
  }

  /// Gives the to-one relationships that lead to `model` their stored targets.
  private static func restoreLinks<Partner: PersistentModel>(
    of partner: Partner, to model: AnyObject, from reader: ModelContext, in context: ModelContext
  ) throws {
    for keyPath in partner.storedKeyPaths where keyPath.relatedType != nil {
      guard partner.value(at: keyPath) as? any PersistentModel === model,
        let stored = try reader.instance(of: partner)?.value(at: keyPath) as? any PersistentModel,
        let former: any PersistentModel = try context.instance(of: stored), !former.isGone
      else { continue }
      (keyPath as? any AssignableKeyPath)?.assign(former, in: partner)
    }
  }
}
