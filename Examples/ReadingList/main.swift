import QuireTesting
import SwiftData
import SwiftDataWritable
import SwiftUI

@Model
final class Book {
  var title: String
  var position: Int = 0

  init(title: String) {
    self.title = title
  }
}

struct ReadingList: View {
  @Writable(atomic: true, mutableBy: \Book.position, keys: .spaced)
  @Query(sort: \Book.position)
  private var books: [Book]

  @State private var title: String = ""

  var body: some View {
    List {
      ForEach(books) { book in Text(book.title) }
        .onMove(perform: $books.move)
        .onDelete(perform: $books.delete)
    }
    TextField("Title", text: $title)
    Button("Add") { $books.append(Book(title: title)) }
  }
}

// A TestScreen stands in for a window, and the lines below for a person.
let configuration: ModelConfiguration = ModelConfiguration()
let container: ModelContainer = try ModelContainer(for: Book.self, configurations: configuration)
let screen: TestScreen = TestScreen(ReadingList().modelContainer(container))

@MainActor func rows() -> [String] { screen.texts.filter { $0 != "Add" } }

@MainActor func show(_ step: String) {
  print("\(step):", rows().isEmpty ? "(no books)" : rows().joined(separator: ", "))
}

show("At the start")

let shelf: [String] = ["Emma", "Dracula", "Ulysses", "Beloved", "Kindred", "Middlemarch", "Dune"]
for title in (shelf.filter { !rows().contains($0) } + shelf).prefix(3) {
  try screen.type(title, into: "Title")
  try screen.tap("Add")
}
show("After adding three")

try screen.moveRows([rows().count - 1], to: 0)
show("After moving the last to the top")

try screen.deleteRows([1])
show("After deleting the second")

print("The list is saved in \(configuration.url.path), and the next run starts from it.")
