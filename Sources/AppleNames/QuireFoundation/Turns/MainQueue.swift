import Foundation

/// Runs `work` at once on the main queue, and from anywhere else sends it there.
package func onMainQueue(_ work: @escaping @MainActor @Sendable () -> Void) {
  if Turn.isOnMainQueue {
    MainActor.assumeIsolated(work)
  } else {
    DispatchQueue.main.async(execute: work)
  }
}
