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

    /// Counts the models without loading them, or gives 0 if that fails. It is observed as ``models`` is.
    public var count: Int { reporting("count") { try strict.count } ?? 0 }

    /// The query companion of the models that match now. Each of its mutations saves.
    ///
    /// ```swift
    /// $plants.writable.atomic.update(ids: selection) { plant in plant.isThirsty = false }
    /// ```
    public var writable: WritableModelCollection<[Model]> {
      strict.waking(
        WritableModelCollection(
          value: models, context: context, autosave: true, onError: Application.report))
    }

    /// The same companion, which can also reorder the models by the key that the state sorts by.
    ///
    /// ```swift
    /// $plants.writable(mutableBy: \.rank, keys: .spaced).move(fromOffsets: [2], toOffset: 0)
    /// ```
    public func writable(
      mutableBy key: WritableKeyPath<Model, some Comparable>, order: SortOrder? = nil,
      keys: KeySpacing = .compact
    ) -> KeyPathWritableModelCollection<[Model]> {
      strict.describing(
        KeyPathWritableModelCollection(
          value: models, context: context, autosave: true, mutableBy: key, order: order, keys: keys,
          onError: Application.report))
    }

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
        Application.report(error)
        return nil
      }
    }
  }

  /// Declares a model state. To give it parameters, declare it as a subscript.
  ///
  /// ```swift
  /// extension Application {
  ///   var plants: ModelState<Plant> { modelState(container: \.garden) }
  /// }
  /// ```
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
