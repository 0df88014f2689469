import SwiftData
import SwiftDataWritable
import SwiftUI

@Model
public final class Task {
  var order: Int = 0
  var steps: [Task]?

  init() {}
}

struct Saver {
  func callAsFunction(_: ModelContext, _: Task, _ mutation: () throws -> Void) throws {}
  func callAsFunction(_: ModelContext, _: [Task], _ mutation: () throws -> Void) throws {}
}

func check<Value>(_: Value, is _: Value.Type) {}

struct Queries: View {
  @Writable @Query private var plain: [Task]
  @Writable(autosave: true, throws: true, transaction: Saver()) @Query var throwing: [Task]
  @Writable(mutableBy: \Task.order) @Query(sort: \.order) var ordered: Swift.Array<Task>
  @Writable(atomic: true, throws: true, mutableBy: \Task.order, transaction: Saver(), keys: .spaced)
  @Query var both: [Task]
  @Query @Writable(autosave: true, transaction: Saver(), mutableBy: \Task.order) var `default`:
    [Task]

  var body: some View { Text("") }

  func use() {
    check($plain, is: WritableModelCollection<[Task]>.self)
    check($throwing, is: ThrowsWritableModelCollection<[Task]>.self)
    check($ordered, is: KeyPathWritableModelCollection<[Task]>.self)
    check($both, is: KeyPathThrowsWritableModelCollection<[Task]>.self)
    check($default[0].steps, is: WritableRelationshipCollection<Task, [Task]>.self)
    check($both[0].steps[0], is: ThrowsWritableModel<Task>.self)
    _ = [Task()].map($plain.append)
    let delete = $plain.delete
    check(delete, is: ((Task) -> Void).self)
    _ = ForEach(plain) { _ in Text("") }
      .onDelete(perform: $plain.delete)
      .onDelete(perform: $plain.showing(plain.prefix(2)).delete(atOffsets:))
      .onDelete(perform: $plain[0].steps.delete)
      .onDelete(perform: $plain[0].steps.ordered(by: \.order, keys: .spaced).delete)
    _ = ForEach(ordered) { _ in Text("") }
      .onDelete(perform: $ordered.remove(atOffsets:))
      .onMove(perform: $ordered.move(fromOffsets:toOffset:))
  }
}

public struct Models: View {
  @Writable(autosave: true, transaction: Saver()) public var plain: Task
  @Writable(autosave: true, throws: true) let throwing: Task
  @Writable(atomic: true, transaction: WritableTransaction<Task> { _, _, _ in }) var optional: Task?
  @Writable @Bindable var bindable: Task
  @Writable @Environment(Task.self) var ambient: Task

  public var body: some View { Text("") }

  func use() {
    check($plain, is: WritableModel<Task>.self)
    check($throwing, is: ThrowsWritableModel<Task>.self)
    check($optional, is: WritableModel<Task>?.self)
    check($bindable, is: Bindable<Task>.self)
    check($ambient, is: WritableModel<Task>.self)
    check($plain.order, is: Binding<Int>.self)
    check($throwing.order, is: Binding<Int>.self)
    check($plain.steps, is: Binding<[Task]?>.self)
    let steps = $plain.steps
    check(steps, is: WritableRelationshipCollection<Task, [Task]>.self)
  }
}

/// The hidden property costs a type neither its conformances nor its memberwise initialiser.
struct Route: Hashable {
  @Writable var task: Task
}

@MainActor
func makeViews(task: Task) -> (Queries, Models, Route) {
  (Queries(), Models(plain: task, throwing: task, bindable: task), Route(task: task))
}

struct Transactions: View {
  @Writable(autosave: true, transaction: Self.labelled) var first: Task
  @Writable(autosave: true, transaction: method) var second: Task
  @Writable(
    autosave: true,
    transaction: { (context: ModelContext, _: Task, mutation: () throws -> Void) throws in
      try mutation()
      try context.save()
    })
  var third: Task

  static func labelled(context: ModelContext, task: Task, mutation: () throws -> Void) throws {}
  func method(_: ModelContext, _: Task, _ mutation: () throws -> Void) throws {}

  var body: some View { Text("") }
}

@Observable
final class Selection {
  @Writable(autosave: true) var task: Task?

  func addStep() { $task?.steps.append(Task()) }
}

protocol Ordered {
  var order: Int { get set }
}

struct GenericOrder<Model: PersistentModel & Ordered>: View {
  @Writable(mutableBy: \Model.order) @Query(sort: \Model.order) var models: [Model]

  var body: some View { ForEach(models) { _ in Text("") }.onMove(perform: $models.move) }
}

struct Generic<Model: PersistentModel>: View {
  @Writable @Query var models: [Model]

  var body: some View { Button("Clear") { $models.deleteAll() } }
}

extension WritableModelCollection where Base == [Task] {
  func addTask() { append(Task()) }
}

extension KeyPathThrowsWritableModelCollection where Element == Task {
  func addFirstTask() throws { try insert(Task(), at: 0) }
}

extension WritableRelationshipCollection where Model == Task, Base.Element == Task {
  func addStep() { append(Task()) }
}

extension WritableRelationshipCollection where Root == Task {
  func count() { root.order = value.count }
}

extension WritableModel where Element == Task {
  func reset() throws { try write { task, _ in task.order = 0 } }
}
