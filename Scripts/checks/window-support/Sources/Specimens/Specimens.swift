import SwiftData
import SwiftUI

/// What the renderer does that the examples do not use. The first argument names the screen.
@main
struct SpecimensApp: App {
  var body: some Scene {
    WindowGroup {
      NavigationStack {
        switch CommandLine.arguments[1] {
        case "list": LongList()
        case "layout": Layouts()
        case "farewell": Farewells().modelContainer(for: Farewell.self)
        case "files": Importer()
        case "nested": NestedControls()
        case "giving": Giving()
        case "taking": Taking()
        case "typing": Typing()
        case "folding": Folding()
        case "scrolling": Scrolled()
        case "selecting": Selecting()
        case "pressing": Pressing()
        case "pictures": Pictures()
        default: Controls()
        }
      }
    }
    .defaultSize(width: 800, height: 800)
  }
}

struct LongList: View {
  private static var evaluated: Set<Int> = []

  @State private var numbers: [Int] = Array(0..<100_000)
  @State private var selection: Int?
  @State private var report: String = "Ready"

  var body: some View {
    List(selection: $selection) {
      ForEach(numbers, id: \.self, content: row)
        .onMove { numbers.move(fromOffsets: $0, toOffset: $1) }
    }
    .navigationTitle(report)
    .toolbar {
      Button("Jump") { selection = 70_000 }
      Button("Rotate") { numbers.move(fromOffsets: [0], toOffset: numbers.count) }
      Button("Report") { report = "Evaluated \(Self.evaluated.count), first \(numbers[0])" }
    }
  }

  private func row(_ number: Int) -> some View {
    Self.evaluated.insert(number)
    return Text("Row \(number)")
  }
}

struct Controls: View {
  @State private var name: String = ""
  @State private var isOn: Bool = false
  @State private var count: Int = 0
  @State private var pets: [String] = ["Cat", "Dog", "Hen"]
  @State private var ticks: Int = 0
  @State private var isAsking: Bool = false

  var body: some View {
    Form {
      Text("\(name)|\(isOn ? "on" : "off")|\(count)")
      Text(ticks < 3 ? "Waiting" : "The timer fires")
      Text("**Bold** [link](https://example.com/?a=1&b=2) `code`\n# _two_")
      TextField("Name", text: $name)
      Toggle("Enabled", isOn: $isOn)
      Stepper("Count", value: $count)
      Image("Tile")
      Button("Reset", role: .destructive) { isAsking = true }
      NavigationLink("Next") { Text("Second page") }
      ForEach(pets, id: \.self) { Text($0) }.onDelete { pets.remove(atOffsets: $0) }
    }
    .toolbar {
      Menu("More", systemImage: "ellipsis") { Button("Add_ten") { count += 10 } }
    }
    .confirmationDialog("Reset <all>?", isPresented: $isAsking) {
      Button("Reset Count", role: .destructive) { count = 0 }
    }
    .onAppear {
      // It goes on redrawing the form while a person types.
      _ = Timer.scheduledTimer(withTimeInterval: 0.05, repeats: true) { _ in
        MainActor.assumeIsolated { ticks += 1 }
      }
    }
  }
}

struct Layouts: View {
  @State private var link: String = "No link"

  var body: some View {
    VStack(alignment: .leading) {
      HStack {
        Text("This text gives way to its neighbour")
        Text("This one is served first").layoutPriority(1)
      }
      .lineLimit(1).frame(width: 240)
      Text("This one is served first").accessibilityLabel("Yardstick")
      ViewThatFits(in: .horizontal) {
        Text("Far too long for the little room that there is")
        Text("Short")
      }
      .frame(width: 100)
      LazyVGrid(columns: [GridItem(.fixed(50), spacing: 0), GridItem(.fixed(90))]) {
        ForEach(["A", "B"], id: \.self, content: cell)
      }
      LazyHGrid(rows: [GridItem(.fixed(30), spacing: 0), GridItem(.fixed(30))]) {
        ForEach(["C", "D", "E"], id: \.self, content: cell)
      }
      Text(link).onOpenURL { link = $0.absoluteString }
    }
  }

  private func cell(_ name: String) -> some View {
    Color.gray.accessibilityLabel(name).accessibilityAddTraits(.isImage)
  }
}

@Model final class Farewell {
  var date: Date = Date.now

  init() {}
}

/// Makes a change at the last moment, when no turn of the loop is left for an autosave.
struct Farewells: View {
  @Environment(\.modelContext) private var context: ModelContext
  @Environment(\.scenePhase) private var phase: ScenePhase
  @Query private var farewells: [Farewell]

  var body: some View {
    Text("Saved \(farewells.count)")
      .onChange(of: phase) { if phase == .background { context.insert(Farewell()) } }
      .onDisappear { context.insert(Farewell()) }
  }
}

struct Importer: View {
  @State private var isImporting: Bool = false
  @State private var name: String = "No file"

  var body: some View {
    Text(name)
    Button("Import") { isImporting = true }
      .fileImporter(isPresented: $isImporting, allowedContentTypes: [.json]) {
        name = (try? $0.get().lastPathComponent) ?? "Failed"
      }
  }
}

/// A click goes to the innermost control, and to no other.
struct NestedControls: View {
  @State private var count: Int = 0

  var body: some View {
    List {
      Text("Count \(count)")
      NavigationLink(value: 1) {
        HStack {
          Button("Inner button") { count += 1 }.buttonStyle(.plain)
          Text("Inner tap").onTapGesture { count += 1 }
          Text("Link")
        }
      }
      HStack {
        Text("Tap beside").onTapGesture { count += 1 }
        Text("Card").background(NavigationLink("", value: 2).opacity(0))
      }
    }
    .navigationDestination(for: Int.self) { Text("Page \($0)") }
  }
}
