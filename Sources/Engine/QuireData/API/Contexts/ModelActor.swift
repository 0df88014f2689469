/// An actor that owns a context. `@ModelActor` supplies the conformance.
public protocol ModelActor: Actor {
  /// The container that the actor's context uses.
  nonisolated var modelContainer: ModelContainer { get }
  /// Runs the actor's work, and holds its context.
  nonisolated var modelExecutor: any ModelExecutor { get }
}

extension ModelActor {
  /// The actor's context.
  public var modelContext: ModelContext { modelExecutor.modelContext }

  /// - Precondition: `modelExecutor` is a `SerialModelExecutor`.
  public nonisolated var unownedExecutor: UnownedSerialExecutor {
    guard let executor = modelExecutor as? any SerialModelExecutor else {
      preconditionFailure("A model actor's executor must be a SerialModelExecutor.")
    }
    return executor.asUnownedSerialExecutor()
  }

  /// The model for an identifier, or nil if it has no row or another type.
  public subscript<T: PersistentModel>(id: PersistentIdentifier, as as: T.Type) -> T? {
    modelContext.model(for: id) as? T
  }
}

/// An executor that holds a context.
public protocol ModelExecutor: Executor {
  /// The context that the executor's jobs may use.
  var modelContext: ModelContext { get }
}

/// A model executor that runs one job at a time.
public protocol SerialModelExecutor: ModelExecutor, SerialExecutor {}

/// Runs jobs on one of 48 threads that all model actors share, so that a call that waits for the store
/// holds up neither the main thread nor Swift's thread pool.
public class DefaultSerialModelExecutor: SerialModelExecutor, @unchecked Sendable {
  /// The context that the executor's jobs may use.
  public let modelContext: ModelContext
  private let worker: SerialWorker = SerialWorker()

  /// Takes over a context, and turns its autosave off, on whichever thread it was made.
  public init(modelContext: ModelContext) {
    self.modelContext = modelContext
    modelContext.autosaveEnabled = false
    modelContext.scheduler.bind(to: worker)
  }

  public func enqueue(_ job: consuming ExecutorJob) {
    let job: UnownedJob = UnownedJob(job)
    worker.async { job.runSynchronously(on: self.asUnownedSerialExecutor()) }
  }

  public func asUnownedSerialExecutor() -> UnownedSerialExecutor {
    UnownedSerialExecutor(ordinary: self)
  }

  public func checkIsolated() {
    precondition(worker.isCurrent, "This code must run on its model actor.")
  }
}
