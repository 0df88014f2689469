import Foundation
import Observation
import SwiftData

/// Where one dependency's value lives. Observing it means observing its overrides and, for a
/// container, its contents.
final class Slot<Value: Sendable>: Observable, @unchecked Sendable {
  private let registrar: ObservationRegistrar = ObservationRegistrar()
  /// Held while the value is built. It is not `lock`, so that a build may save, or use other slots.
  private let buildLock: NSRecursiveLock = NSRecursiveLock()
  private let lock: NSLock = NSLock()
  private var built: Value?
  private var overrides: [(token: UUID, value: Value)] = []

  /// The value in force, unless it has yet to be built.
  var current: Value? { lock.withLock { overrides.last?.value ?? built } }

  func value(orBuild build: () -> Value) -> Value {
    if let current { return current }
    return buildLock.withLock {
      if let current { return current }
      let value: Value = build()
      lock.withLock { built = value }
      return value
    }
  }

  func push(_ value: Value) -> UUID {
    let token: UUID = UUID()
    lock.withLock { overrides.append((token, value)) }
    wakeObservers()
    return token
  }

  func removeOverride(_ token: UUID) {
    lock.withLock { overrides.removeAll { $0.token == token } }
    wakeObservers()
  }

  func observe() {
    registrar.access(self, keyPath: \.current)
  }

  func wakeObservers() {
    registrar.withMutation(of: self, keyPath: \.current) {}
  }
}

/// The slot of every dependency that has been named so far.
final class SlotTable: @unchecked Sendable {
  private struct Key: Hashable {
    let place: String
    let type: ObjectIdentifier
  }

  private let lock: NSLock = NSLock()
  private var slots: [Key: AnyObject] = [:]

  init() {
    _ = NotificationCenter.default.addObserver(
      forName: ModelContext.didSave, object: nil, queue: nil
    ) { [weak self] notification in
      if let context = notification.object as? ModelContext { self?.didSave(in: context.container) }
    }
  }

  func slot<Value>(declaredAt place: String) -> Slot<Value> {
    let key: Key = Key(place: place, type: ObjectIdentifier(Value.self))
    return lock.withLock {
      if let slot = slots[key] as? Slot<Value> { return slot }
      let slot: Slot<Value> = Slot()
      slots[key] = slot
      return slot
    }
  }

  private func didSave(in container: ModelContainer) {
    for case let slot as Slot<ModelContainer> in lock.withLock({ Array(slots.values) })
    where slot.current === container {
      slot.wakeObservers()
    }
  }
}
