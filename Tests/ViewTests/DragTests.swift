import QuireTesting
import SwiftUI
import Testing

private struct Seed: Codable, Equatable, Transferable {
  var name: String

  static var transferRepresentation: some TransferRepresentation {
    CodableRepresentation(contentType: UTType(exportedAs: "test.seed"))
    ProxyRepresentation(exporting: \.name)
  }
}

private struct Packet: Transferable {
  var text: String

  static var transferRepresentation: some TransferRepresentation {
    DataRepresentation(contentType: .commaSeparatedText) { packet in
      Data(packet.text.utf8)
    } importing: { data in
      await Task.yield()
      return Packet(text: String(decoding: data, as: UTF8.self))
    }
    .exportingCondition { !$0.text.isEmpty }
    .suggestedFileName("packet.csv")
    .visibility(.ownProcess)
    ProxyRepresentation(importing: { (name: String) in Packet(text: "from \(name)") })
  }
}

private struct Leaflet: Transferable {
  var name: String
  var file: URL

  static var transferRepresentation: some TransferRepresentation {
    FileRepresentation(contentType: .plainText) { leaflet in
      SentTransferredFile(leaflet.file)
    } importing: { received in
      Leaflet(name: try String(contentsOf: received.file, encoding: .utf8), file: received.file)
    }
  }
}

private struct Tray: View {
  let name: String
  let all: Box<[String: [String]]>
  @State private var selection: Set<String> = []

  var body: some View {
    List(selection: $selection) { rows }.accessibilityIdentifier(name)
  }

  var rows: some DynamicViewContent {
    ForEach(all.value[name]!, id: \.self) { Text($0).draggable($0) }
      .dropDestination(for: String.self) { names, offset in
        all.value[name]!.insert(contentsOf: names.map { $0.uppercased() }, at: offset)
      }
  }
}

@MainActor @Suite struct DragTests {
  let log = Log()
  let trays = Box(["left": ["a", "b", "c"], "right": ["x", "y"], "empty": []])

  private func tray(_ name: String) -> Tray { Tray(name: name, all: trays) }

  private func bin<Value: Transferable>(
    _ title: String, for: Value.Type, _ describe: @escaping (Value) -> String
  )
    -> some View
  {
    Text(title).dropDestination(for: Value.self) { values, _ in
      log.entries += values.map(describe)
      return true
    }
  }

  @Test func aDropLandsBeforeARowOrAtTheEndOfAList() throws {
    let screen = TestScreen(
      HStack { ForEach(["left", "right", "empty"], id: \.self, content: tray) })
    try screen.drag("a", onto: "y")
    try screen.drag("b", onto: "right")
    try screen.within("left").selectRows([0, 2])
    try screen.within("left").drag("c", onto: "empty")
    #expect(try screen.within("right").texts == ["x", "A", "y", "B"])
    #expect(try screen.within("empty").texts == ["A", "C"])
  }

  @Test func eachSectionTakesItsOwnDrops() throws {
    let screen = TestScreen(
      Inline {
        List {
          ForEach(["left", "empty", "right"], id: \.self) { name in
            Section("The \(name)") { tray(name).rows }.accessibilityIdentifier(name)
          }
        }
      })
    try screen.drag("a", onto: "The empty")
    try screen.drag("b", onto: "The right")
    try screen.drag("y", onto: "left")
    #expect(
      trays.value == ["left": ["a", "b", "c", "Y"], "empty": ["A"], "right": ["B", "x", "y"]])
    let section = try screen.within("right")
    #expect(section.texts == ["The right", "B", "x", "y"])
    #expect(throws: TestScreenError.self) { try section.selectRow(3) }
  }

  @Test func rowsOutsideAListTakeDropsToo() throws {
    let screen = TestScreen(Inline { VStack { tray("left").rows } })
    try screen.drag("c", onto: "b")
    #expect(screen.texts == ["a", "C", "b", "c"])
  }

  @Test func aDragWithinAForEachIsAMoveIfItHasOne() throws {
    let screen = TestScreen(
      List { tray("left").rows.onMove { log.entries.append("\(Array($0)) to \($1)") } })
    try screen.drag("c", onto: "a")
    #expect(log.take() == ["[2] to 0"] && screen.texts == ["a", "b", "c"])
  }

  @Test func aLongSelectionIsEvaluatedOnlyForTheDrop() throws {
    var evaluated = Set<Int>()
    let selection = Box(Set<Int>())
    let screen = TestScreen(
      Inline {
        List(0..<3000, id: \.self, selection: selection.binding) { number in
          evaluated.insert(number)
          return Text("\(number)").draggable("\(number)")
        }
        bin("bin", for: String.self, \.self)
      })
    try screen.selectRows(IndexSet(1..<3000))
    #expect(selection.value == Set(1..<3000) && evaluated.count < 100)
    try screen.drag("1", onto: "bin")
    #expect(log.take() == (1..<3000).map(String.init))
  }

  @Test func anOffsetStaysInRangeWhileAConversionWaits() async throws {
    let rows = Box(["a", "b"])
    let screen = TestScreen(
      Inline {
        Text("packet").draggable(Packet(text: "1"))
        List {
          ForEach(rows.value, id: \.self) { Text($0) }.dropDestination(for: Packet.self) {
            log.entries.append("\($1)")
          }
        }
      })
    try screen.drag("packet", onto: "b")
    rows.value = []
    try await screen.settle { log.entries == ["0"] }
  }

  @Test func theInnermostViewThatTakesTheTypeGetsIt() throws {
    let screen = TestScreen(
      VStack {
        Text("seed").draggable(Seed(name: "bean")) { Text("preview") }
        Text("word").draggable("pea")
        bin("seeds", for: Seed.self) { "seed \($0.name)" }
      }
      .dropDestination(for: String.self) { words, _ in
        log.entries += words
        return true
      } isTargeted: {
        log.entries.append("\($0)")
      })
    try screen.drag("seed", onto: "seeds")
    #expect(log.take() == ["seed bean"])
    try screen.drag("word", onto: "seeds")
    #expect(log.take() == ["true", "pea", "false"])
    try screen.drag("seed", onto: "word")
    #expect(log.take() == ["true", "bean", "false"])
  }

  @Test func whatAPersonCouldNotDoThrows() {
    let screen = TestScreen(
      VStack {
        Text("word").draggable("pea")
        Text("fixed").draggable("pea").disabled(true)
        Text("blank").draggable(Packet(text: ""))
        bin("seeds", for: Seed.self, \.name)
        bin("packets", for: Packet.self, \.text)
        bin("closed", for: String.self, \.self).disabled(true)
      })
    for (source, target) in [
      ("word", "seeds"), ("seeds", "packets"), ("fixed", "packets"), ("blank", "packets"),
      ("word", "closed"),
      ("word", "nowhere"),
    ] {
      #expect(throws: TestScreenError.self) { try screen.drag(source, onto: target) }
    }
    #expect(log.entries.isEmpty)
  }

  @Test func aConversionMayWait() async throws {
    let screen = TestScreen(
      VStack {
        Text("packet").draggable(Packet(text: "1,2"))
        bin("packets", for: Packet.self, \.text)
      })
    try screen.drop(["afar"], onto: "packets")
    try screen.drag("packet", onto: "packets")
    try await screen.settle { log.entries == ["from afar", "1,2"] }
  }

  @Test func aFileArrivesAsItsAddressOrItsContents() throws {
    let file = URL.temporaryDirectory.appending(path: "\(UUID()) é.txt")
    try Data("sow in May".utf8).write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }
    let screen = TestScreen(
      VStack {
        bin("addresses", for: URL.self) { $0.path }
        bin("texts", for: String.self, \.self)
        bin("styled", for: AttributedString.self) { String($0.characters) }
        bin("bytes", for: Data.self) { "\($0.count)" }
        bin("leaflets", for: Leaflet.self) {
          "\($0.name) \(FileManager.default.fileExists(atPath: $0.file.path))"
        }
      })
    for target in screen.texts { try screen.drop([file], onto: target) }
    try screen.drop([Leaflet(name: "", file: file)], onto: "texts")
    #expect(
      log.take() == [file.path, "sow in May", "sow in May", "10", "sow in May false", "sow in May"])
  }

  @Test func typesKnowTheirKinds() {
    let own = UTType(importedAs: "test.own", conformingTo: .json)
    #expect(
      own.conforms(to: .text) && !own.conforms(to: .plainText) && !UTType.text.conforms(to: own))
    #expect(UTType(mimeType: "image/PNG") == .png && UTType("public.png") == .png)
    #expect(
      UTType(filenameExtension: "JPG") == .jpeg && UTType.jpeg.preferredMIMEType == "image/jpeg")
  }
}
