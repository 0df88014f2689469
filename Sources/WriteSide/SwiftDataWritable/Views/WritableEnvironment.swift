import SwiftData
import SwiftUI

/// What `@Writable` needs from a view's environment.
///
/// Every instance is equal and sendable, so that a view keeps those synthesised conformances.
public struct _WritableEnvironment: DynamicProperty, Hashable, @unchecked Sendable {
  @Environment(\.modelContext) private var modelContext: ModelContext
  @Environment(\.writableErrorHandler) private var handler: ErrorHandler?
  /// Nil outside a view on screen.
  public private(set) var history: _SnapshotHistory?

  public init() {}

  /// The view's queries refresh along with it, and then show all that was done to them.
  public mutating func update() {
    history = _SnapshotHistory()
  }

  public var context: ModelContext { modelContext }

  public func context(of model: some PersistentModel) -> ModelContext {
    model.modelContext ?? modelContext
  }

  public func report(_ error: any Error) {
    handler?.handle(error)
  }

  public static func == (lhs: Self, rhs: Self) -> Bool { true }

  public func hash(into hasher: inout Hasher) {}
}

extension View {
  /// Receives each failure that a `@Writable` companion inside this view does not throw.
  ///
  /// The innermost handler is the one that is called. The failure is logged as well.
  public func onWritableError(_ handler: @escaping (any Error) -> Void) -> some View {
    modifier(ErrorHandling(handle: handler))
  }
}

/// Closures cannot be compared, so putting one in the environment would update every view that has
/// a companion whenever the modifier is applied again. This object stays the same.
private final class ErrorHandler {
  var handle: (any Error) -> Void = { _ in }
}

private struct ErrorHandling: ViewModifier {
  let handle: (any Error) -> Void
  @State private var handler: ErrorHandler = ErrorHandler()

  func body(content: Content) -> some View {
    handler.handle = handle
    return content.environment(\.writableErrorHandler, handler)
  }
}

extension EnvironmentValues {
  private enum ErrorHandlerKey: EnvironmentKey {
    static var defaultValue: ErrorHandler? { nil }
  }

  fileprivate var writableErrorHandler: ErrorHandler? {
    get { self[ErrorHandlerKey.self] }
    set { self[ErrorHandlerKey.self] = newValue }
  }
}
