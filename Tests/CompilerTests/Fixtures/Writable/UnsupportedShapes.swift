import SwiftData
import SwiftDataWritable
import SwiftUI

@Model
final class Task {
  var order: Int = 0

  init() {}
}

final class Fields {
  // expected-error@+2:3 {{'@Relationship' property; make the owning model '@Writable' in a view, and use '$owner.steps'}}
  // expected-note@+1 {{Remove '@Writable'}} {{3-13=}}
  @Writable @Relationship var steps: [Task] = []

  // expected-error@+2:3 {{'@Attribute' property; make the owning model '@Writable' in a view, and edit it with 'write' or '@Bindable'}}
  // expected-note@+1 {{Remove '@Writable'}} {{3-13=}}
  @Writable @Attribute var name: String = ""

  // expected-error@+2:3 {{'@Transient' property}}
  // expected-note@+1 {{Remove '@Writable'}} {{3-13=}}
  @Writable @Transient var cache: Task?
}

@MainActor
struct Shapes {
  // expected-error@+2:24 {{a '@Writable' collection needs '@Query'}}
  // expected-note@+1 {{Add '@Query'}} {{12-12= @Query}}
  @Writable var array: [Task]

  // expected-error@+3 2 {{requires that 'Task?'}} expected-note@+3 2 {{did you mean to unwrap}}
  // expected-error@+2:13 {{'@Bindable' needs a model that is not optional}}
  // expected-note@+1 {{Remove '@Bindable'}} {{13-23=}}
  @Writable @Bindable var optional: Task?

  // expected-error@+2:29 {{'mutableBy:' reorders a '@Query', not a single model}}
  // expected-note@+1 {{Remove 'mutableBy:'}} {{3-52=@Writable(autosave: true)}}
  @Writable(autosave: true, mutableBy: \Task.order) var single: Task

  // expected-error@+2:17 {{'@Writable' needs the property's type to be written out}}
  // expected-note@+1 {{Add a type annotation}} {{17-24=untyped: Task}}
  @Writable var untyped = Task()

  // expected-error@+1:21 {{'throws:' must be the literal 'true' or 'false'}}
  @Writable(throws: 1 > 0) var computedFlag: Task

  // expected-error@+2:3 {{'@State' already declares '$state'; write 'WritableModel(value: state, context: modelContext)' where you need it, or declare '@Writable var state: Task' in a child view}}
  // expected-note@+1 {{Remove '@Writable'}} {{3-13=}}
  @Writable @State var state: Task

  // expected-error@+2:3 {{'@Binding' already declares '$binding'}}
  // expected-note@+1 {{Remove '@Writable'}} {{3-13=}}
  @Writable @Binding var binding: Task

  // expected-warning@+2:13 {{beside '@Bindable' these arguments have no effect}}
  // expected-note@+1 {{Remove the arguments}} {{3-28=@Writable}}
  @Writable(autosave: true) @Bindable var bound: Task

  // expected-error@+2:3 {{'@Writable' needs an instance property}}
  // expected-note@+1 {{Remove '@Writable'}} {{3-13=}}
  @Writable static var shared: Task?
}

struct BoundQuery {
  // expected-error@+3 2 {{requires that '[Task]'}} expected-note@+3 {{synthesized}}
  // expected-error@+2:13 {{'@Bindable' cannot wrap a '@Query'}}
  // expected-note@+1 {{Remove '@Bindable'}} {{13-23=}}
  @Writable @Bindable @Query var tasks: [Task]
}

struct SetQuery {
  // expected-error@+3:31 {{'@Writable' needs a query's type to be '[Model]', not 'Set<Task>'}}
  // expected-error@+2:31 {{'@Query' gives an array of models, not 'Set<Task>'}}
  // expected-note@+1 2 {{Use '[Task]'}} {{31-40=[Task]}}
  @Writable @Query var tasks: Set<Task>
}
