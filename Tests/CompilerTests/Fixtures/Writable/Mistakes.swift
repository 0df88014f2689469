import SwiftData
import SwiftDataWritable
import SwiftUI

@Model
final class Task {
  var steps: [Task] = []

  init() {}
}

func save(_: ModelContext, _: Task, _ mutation: () throws -> Void) throws {}

struct Mistakes: View {
  // expected-warning@+2:27 {{'transaction:' is never called without 'autosave: true' or 'atomic: true'}}
  // expected-note@+1 {{Add 'autosave: true'}} {{13-44=autosave: true, throws: true, transaction: save}}
  @Writable(throws: true, transaction: save) var task: Task

  @Writable @Query var tasks: [Task]

  var body: some View {
    // expected-error@+1 {{name the order key with '@Writable(mutableBy:)'}}
    ForEach(tasks) { _ in Text("") }.onMove(perform: $tasks.move)
  }

  func use() throws {
    // expected-error@+1 {{name the order key with '@Writable(mutableBy:)'}}
    $tasks.insert(Task(), at: 0)
    // expected-error@+1 {{or 'ordered(by:)' on a relationship}}
    try $task.steps.move(fromOffsets: [0], toOffset: 1)
  }
}
