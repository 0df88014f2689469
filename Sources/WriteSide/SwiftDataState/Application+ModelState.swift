import Foundation
import SwiftData

extension Application {
  /// The models that a descriptor fetches from a container's main context.
  ///
  /// No method throws: a failure is logged and goes to ``Application/onError``, and a change that
  /// could not be saved stays pending. Use ``strict`` to catch failures yourself.
  @MainActor
  public struct ModelState<Model: PersistentModel> {
    /// The same state with operations that throw.
    public let strict: StrictModelState<Model>
    private let id: String

    fileprivate nonisolated init(strict: StrictModelState<Model>, id: String) {
      self.strict = strict
      self.id = id
    }

    /// The container's main context.
    public var context: ModelContext { strict.context }

    /// Fetches the models, or gives none if that fails. An observer of this read wakes when the
    /// state writes, and when any context of its container saves.
    public var models: [Model] { reporting("fetch") { try strict.models } ?? [] }

    /// Inserts a model and saves.
    public func insert(_ model: Model) {
      reporting("insert") { try strict.insert(model) }
    }

    /// Deletes a model and saves.
    public func delete(_ model: Model) {
      reporting("delete") { try strict.delete(model) }
    }

    /// Deletes just the models that ``models`` would give, and saves.
    public func deleteAll() {
      reporting("delete all") { try strict.deleteAll() }
    }

    /// Saves the context's pending changes.
    public func save() {
      reporting("save") { try strict.save() }
    }

    private func reporting<Output>(_ action: String, _ body: () throws -> Output) -> Output? {
      do {
        return try body()
      } catch {
        NSLog("%@", "SwiftDataState: '\(id)' failed to \(action): \(error)")
        Application.onError?(error)
        return nil
      }
    }
  }

  /// A ``ModelState`` whose operations throw. A change that could not be saved stays pending.
  @MainActor
  public struct StrictModelState<Model: PersistentModel> {
    // A key path to a property captures nothing, so it can cross isolation domains.
    private nonisolated(unsafe) let container: KeyPath<Application, Dependency<ModelContainer>>
    private let descriptor: FetchDescriptor<Model>

    fileprivate nonisolated init(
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

    /// Inserts a model and saves.
    public func insert(_ model: Model) throws {
      context.insert(model)
      try save()
    }

    /// Deletes a model and saves.
    public func delete(_ model: Model) throws {
      context.delete(model)
      try save()
    }

    /// Deletes just the models that ``models`` would give, and saves.
    public func deleteAll() throws {
      let context: ModelContext = context
      for model in try context.fetch(descriptor) { context.delete(model) }
      try save()
    }

    /// Saves the context's pending changes.
    public func save() throws {
      do {
        try context.save()
      } catch {
        // No `didSave` tells observers, yet the pending change shows in the next fetch.
        slot.wakeObservers()
        throw error
      }
    }

    private var slot: Slot<ModelContainer> { Application.shared[keyPath: container].slot }
  }

  /// Declares a model state.
  ///
  /// - Parameters:
  ///   - container: The dependency whose main context holds the models.
  ///   - fetchDescriptor: Which models, in what order. The default is all of them.
  ///   - id: The state's name in the log. The default is the name of the declaring property.
  public func modelState<Model>(
    container: KeyPath<Application, Dependency<ModelContainer>>,
    fetchDescriptor: FetchDescriptor<Model> = FetchDescriptor<Model>(), id: String = #function
  ) -> ModelState<Model> {
    ModelState(strict: StrictModelState(container: container, descriptor: fetchDescriptor), id: id)
  }
}
