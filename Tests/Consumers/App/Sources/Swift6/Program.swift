import QuireTesting
import SwiftData
import SwiftDataState
import SwiftDataWritable
import SwiftUI

@Model
final class Chore {
  var name: String
  var urgency: Int = 0

  init(name: String) { self.name = name }
}

extension Application {
  var container: Dependency<ModelContainer> { modelContainer(try! ModelContainer(for: Chore.self)) }

  var chores: ModelState<Chore> {
    modelState(
      container: \.container, fetchDescriptor: FetchDescriptor(sortBy: [SortDescriptor(\.urgency)]))
  }
}

struct Chores: View {
  @Writable(autosave: true, mutableBy: \Chore.urgency)
  @Query(filter: #Predicate<Chore> { $0.urgency < 100 }, sort: \Chore.urgency)
  private var chores: [Chore]

  var body: some View {
    List {
      ForEach(chores) { Text($0.name) }
        .onDelete(perform: $chores.remove)
        .onMove(perform: $chores.move)
    }
    .toolbar {
      Button("Add") { $chores.append(contentsOf: ["dust", "mop", "wash"].map(Chore.init(name:))) }
    }
  }
}

/// Prints what is stored, edits it through a screen, and prints it again.
@main
struct Program {
  @MainActor static func main() throws {
    let state = Application.modelState(\.chores)
    let before = state.models.count
    state.deleteAll()
    let screen = TestScreen(Chores().modelContainer(Application.dependency(\.container)))
    try screen.tap("Add")
    try screen.moveRows([2], to: 0)
    try screen.deleteRows([1])
    print(before, state.models.map(\.name).joined(separator: " "))
  }
}
