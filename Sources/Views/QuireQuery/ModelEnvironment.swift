import QuireViews

extension EnvironmentValues {
  private enum ModelContextKey: EnvironmentKey {
    // One instance, or every view that reads it would seem to have a new context each time.
    nonisolated(unsafe) static let defaultValue: ModelContext = .unattached()
  }

  /// The context that queries fetch from. Without a container it holds nothing and cannot save.
  public var modelContext: ModelContext {
    get { self[ModelContextKey.self] }
    set { self[ModelContextKey.self] = newValue }
  }

  fileprivate mutating func attach(_ context: ModelContext) {
    modelContext = context
    if let manager = context.undoManager { undoManager = manager }
  }
}

/// Opens a container when its view first appears, and keeps it for as long as the view lasts.
private struct ContainerSetup: ViewModifier {
  private final class Storage {
    var result: Result<ModelContainer, any Error>?
  }

  let types: [any PersistentModel.Type]
  let inMemory: Bool
  let isAutosaveEnabled: Bool
  let isUndoEnabled: Bool
  let onSetup: ((Result<ModelContainer, any Error>) -> Void)?
  @State private var storage: Storage = Storage()

  func body(content: Content) -> some View {
    let context: ModelContext? = try? (storage.result ?? setUp()).get().mainContext
    // After a failure, an outer container must not receive what was meant for this one.
    return content.modelContext(context ?? EnvironmentValues().modelContext)
  }

  private func setUp() -> Result<ModelContainer, any Error> {
    let result: Result<ModelContainer, any Error> = Result {
      let container: ModelContainer = try ModelContainer(
        for: Schema(types), configurations: ModelConfiguration(isStoredInMemoryOnly: inMemory))
      container.mainContext.autosaveEnabled = isAutosaveEnabled
      if isUndoEnabled { container.mainContext.undoManager = UndoManager() }
      return container
    }
    storage.result = result
    if let onSetup {
      onSetup(result)
    } else if case .failure(let error) = result {
      UnattendedFailure.report("The store could not be opened", error)
    }
    return result
  }
}

extension View {
  /// Sets the context that this view's queries and companions use.
  public func modelContext(_ modelContext: ModelContext) -> some View {
    changingEnvironment { $0.attach(modelContext) }
  }

  /// Gives this view the main context of `container`.
  public func modelContainer(_ container: ModelContainer) -> some View {
    modelContext(container.mainContext)
  }

  /// Opens the default store for some model types, once, and gives this view its main context.
  ///
  /// If the store cannot be opened and there is no `onSetup`, the failure is logged and shown.
  public func modelContainer(
    for modelTypes: [any PersistentModel.Type], inMemory: Bool = false,
    isAutosaveEnabled: Bool = true, isUndoEnabled: Bool = false,
    onSetup: ((Result<ModelContainer, any Error>) -> Void)? = nil
  ) -> some View {
    modifier(
      ContainerSetup(
        types: modelTypes, inMemory: inMemory, isAutosaveEnabled: isAutosaveEnabled,
        isUndoEnabled: isUndoEnabled, onSetup: onSetup))
  }

  /// Opens the default store for a model type, once, and gives this view its main context.
  public func modelContainer(
    for modelType: any PersistentModel.Type, inMemory: Bool = false,
    isAutosaveEnabled: Bool = true, isUndoEnabled: Bool = false,
    onSetup: ((Result<ModelContainer, any Error>) -> Void)? = nil
  ) -> some View {
    modelContainer(
      for: [modelType], inMemory: inMemory, isAutosaveEnabled: isAutosaveEnabled,
      isUndoEnabled: isUndoEnabled, onSetup: onSetup)
  }
}

extension Scene {
  /// Sets the context that this scene's queries and companions use.
  public func modelContext(_ modelContext: ModelContext) -> some Scene {
    modifyingContent { $0.modelContext(modelContext) }
  }

  /// Gives this scene the main context of `container`.
  public func modelContainer(_ container: ModelContainer) -> some Scene {
    modelContext(container.mainContext)
  }

  /// Opens the default store for some model types, once, and gives this scene its main context.
  public func modelContainer(
    for modelTypes: [any PersistentModel.Type], inMemory: Bool = false,
    isAutosaveEnabled: Bool = true, isUndoEnabled: Bool = false,
    onSetup: ((Result<ModelContainer, any Error>) -> Void)? = nil
  ) -> some Scene {
    modifyingContent {
      $0.modelContainer(
        for: modelTypes, inMemory: inMemory, isAutosaveEnabled: isAutosaveEnabled,
        isUndoEnabled: isUndoEnabled, onSetup: onSetup)
    }
  }

  /// Opens the default store for a model type, once, and gives this scene its main context.
  public func modelContainer(
    for modelType: any PersistentModel.Type, inMemory: Bool = false,
    isAutosaveEnabled: Bool = true, isUndoEnabled: Bool = false,
    onSetup: ((Result<ModelContainer, any Error>) -> Void)? = nil
  ) -> some Scene {
    modelContainer(
      for: [modelType], inMemory: inMemory, isAutosaveEnabled: isAutosaveEnabled,
      isUndoEnabled: isUndoEnabled, onSetup: onSetup)
  }
}
