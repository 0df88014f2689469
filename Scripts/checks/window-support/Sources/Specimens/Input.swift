import SwiftUI

struct Giving: View {
  var body: some View {
    VStack(spacing: 40) {
      Text("Words").padding().draggable("grüne Bohnen")
      Text("File").padding().draggable(URL(filePath: CommandLine.arguments[2]))
    }
    .frame(maxWidth: .infinity, alignment: .leading)
  }
}

struct Taking: View {
  @State private var taken: [String] = []

  var body: some View {
    Text("Bin").frame(maxWidth: .infinity, minHeight: 300)
      .dropDestination(for: String.self) { texts, _ in
        taken += texts
        return true
      }
    Text(taken.joined(separator: "|"))
  }
}

struct Typing: View {
  @State private var long: String = String(repeating: "abcdefghi ", count: 10_000)
  @State private var name: String = ""
  @State private var date: Date = Date(timeIntervalSince1970: 43_200)
  @State private var isAsking: Bool = false
  @State private var events: [String] = []

  var body: some View {
    Text(events.joined(separator: " "))
    Text("\(long.count) characters, \(Calendar.current.component(.year, from: date))")
    Text(markdown).font(.custom("Say \"O'Neil\" & <co>", size: 14))
    TextField("Long", text: $long).font(.custom("Say \"O'Neil\" \\", size: 14))
    DatePicker("Due", selection: $date, displayedComponents: .date)
    Menu("File under") {
      Menu("Recent") { Button("First") { events.append("first") } }
      Menu("Recent") { Button("Second") { events.append("second") } }
    }
    Button("Digit") { events.append("digit") }.keyboardShortcut("1", modifiers: [.command, .shift])
    Button("New") { isAsking = true }.keyboardShortcut("n")
      .sheet(isPresented: $isAsking) { question }
      .onAppear { RunLoop.main.perform { MainActor.assumeIsolated { events.append("woken") } } }
  }

  private var markdown: AttributedString {
    let options: AttributedString.MarkdownParsingOptions = .init(
      interpretedSyntax: .inlineOnlyPreservingWhitespace)
    return (try? AttributedString(markdown: "\r\n- **C**:\\\n`a\r\nb`\u{301}", options: options))
      ?? ""
  }

  private var question: some View {
    NavigationStack {
      Form { TextField("Name", text: $name) }
        .toolbar {
          ToolbarItem(placement: .cancellationAction) { Button("Cancel") { isAsking = false } }
          ToolbarItem(placement: .confirmationAction) {
            Button("Keep") { (events, isAsking) = (events + [name], false) }
          }
        }
    }
  }
}

struct Folding: View {
  @State private var selection: String?
  @State private var steps: String = "1\n2\n3\n4\n5\n6"

  var body: some View {
    NavigationSplitView {
      List(["Jug", "Bowl"], id: \.self, selection: $selection) { Text($0) }
    } detail: {
      Form {
        Text("Chosen: \(selection ?? "nothing")")
        TextField("Steps", text: $steps, axis: .vertical)
      }
    }
  }
}

struct Selecting: View {
  @State private var text: String = "e\u{301}pi 👩‍🌾 corn"
  @State private var inField: TextSelection?
  @State private var inEditor: TextSelection?

  var body: some View {
    Text("[\(selected(inField))] [\(selected(inEditor))]")
    TextField("Crop", text: $text, selection: $inField)
    TextEditor(text: $text, selection: $inEditor).accessibilityLabel("Notes")
    Button("Find") { inEditor = text.range(of: "👩‍🌾").map(TextSelection.init) }
  }

  private func selected(_ selection: TextSelection?) -> String {
    guard case .selection(let range) = selection?.indices, range.upperBound <= text.endIndex else {
      return ""
    }
    return String(text[range])
  }
}

struct Pressing: View {
  @State private var events: [String] = []

  var body: some View {
    Text("[\(events.joined(separator: " "))]")
    Text("Quick").padding().onTapGesture { events.append("tap") }
      .onLongPressGesture { events.append("held") }
    Button("Slow") { events.append("click") }
      .onLongPressGesture(
        minimumDuration: 600, pressing: { events.append($0 ? "down" : "up") },
        perform: { events.append("held") })
  }
}
