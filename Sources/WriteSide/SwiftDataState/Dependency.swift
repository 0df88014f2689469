import Foundation
import SwiftData

extension Application {
  /// A value that is built once, at its first use, and shared by the whole program.
  public struct Dependency<Value: Sendable> {
    let slot: Slot<Value>
    fileprivate let build: () -> Value

    var value: Value { slot.value(orBuild: build) }

    func override(with value: Value) -> DependencyOverride {
      let token: UUID = slot.push(value)
      return DependencyOverride { [slot] in slot.removeOverride(token) }
    }
  }

  /// An override that is in force until it is cancelled.
  public struct DependencyOverride: Sendable {
    fileprivate let end: @Sendable () -> Void

    /// Ends the override. A second call does nothing.
    public func cancel() {
      end()
    }
  }

  /// Declares a dependency. The place of the call identifies it, so leave the last arguments out.
  public func dependency<Value>(
    _ value: @autoclosure @escaping () -> Value,
    fileID: String = #fileID, line: Int = #line, column: Int = #column
  ) -> Dependency<Value> {
    Dependency(slot: slots.slot(declaredAt: "\(fileID):\(line):\(column)"), build: value)
  }

  /// Declares a container dependency. The place of the call identifies it, so leave the last
  /// arguments out.
  public func modelContainer(
    _ container: @autoclosure @escaping () -> ModelContainer,
    fileID: String = #fileID, line: Int = #line, column: Int = #column
  ) -> Dependency<ModelContainer> {
    dependency(container(), fileID: fileID, line: line, column: column)
  }
}
