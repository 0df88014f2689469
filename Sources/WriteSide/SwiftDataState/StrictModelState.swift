import Foundation
import SwiftData

extension Application {
  /// A ``ModelState`` whose operations throw. A change that could not be saved stays pending.
  @MainActor
  public struct StrictModelState<Model: PersistentModel> {
    // A key path to a property captures nothing, so it can cross isolation domains.
    private nonisolated(unsafe) let container: KeyPath<Application, Dependency<ModelContainer>>
    private let descriptor: FetchDescriptor<Model>

    nonisolated init(
      container: KeyPath<Application, Dependency<ModelContainer>>,
      descriptor: FetchDescriptor<Model>
    ) {
      self.container = container
      self.descriptor = descriptor
    }

    /// The container's main context.
    public var context: ModelContext { Application.modelContext(container) }

    /// Fetches the models.
    public var models: [Model] {
      get throws {
        slot.observe()
        return try context.fetch(descriptor)
      }
    }

    /// Counts the models without loading them.
    public var count: Int {
      get throws {
        slot.observe()
        return try context.fetchCount(descriptor)
      }
    }

    /// The throwing query companion of the models that match now. Each of its mutations saves.
    public var writable: ThrowsWritableModelCollection<[Model]> {
      get throws { companion(of: try models) }
    }

    /// The same companion, which can also reorder the models by the key that the state sorts by.
    public func writable(
      mutableBy key: WritableKeyPath<Model, some Comparable>, order: SortOrder? = nil,
      keys: KeySpacing = .compact
    ) throws -> KeyPathThrowsWritableModelCollection<[Model]> {
      describing(
        KeyPathThrowsWritableModelCollection(
          value: try models, context: context, autosave: true, mutableBy: key, order: order,
          keys: keys,
          onError: Application.report))
    }

    /// Inserts a model and saves.
    public func insert(_ model: Model) throws {
      try companion(of: []).insert(model)
    }

    /// Deletes a model and saves.
    public func delete(_ model: Model) throws {
      try companion(of: []).delete(model)
    }

    /// Deletes just the models that ``models`` would give, and saves.
    public func deleteAll() throws {
      try companion(of: try context.fetch(descriptor)).deleteAll()
    }

    /// Saves the context's pending changes, unless one of them leaves a `ValidatedModel` invalid.
    public func save() throws {
      try companion(of: []).save()
    }

    /// A batch delete and a failed save post no `didSave`, yet change what the next fetch gives.
    func waking<Companion: WritableCompanion>(_ companion: Companion) -> Companion {
      companion._calling(afterEachWrite: slot.wakeObservers)
    }

    func describing<Companion: ReorderableCompanion<[Model]>>(_ companion: Companion) -> Companion {
      waking(companion._listing(_ListQuery(fetching: descriptor)))
    }

    private func companion(of models: [Model]) -> ThrowsWritableModelCollection<[Model]> {
      waking(
        ThrowsWritableModelCollection(
          value: models, context: context, autosave: true, onError: Application.report))
    }

    private var slot: Slot<ModelContainer> { Application.shared[keyPath: container].slot }
  }
}
