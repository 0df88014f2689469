import QuireTesting
import QuireViews
import SwiftUI
import Testing

@MainActor struct PresentationTests {
  private struct Failure: LocalizedError, Identifiable {
    let id = "F"
    var errorDescription: String? { "T" }
  }

  private let a = Text("A")
  private let message = Text("M")
  private let title = "T"
  private let shown = Binding.constant(true)
  private let log = Log()

  private func button(_ title: String) -> some View { Button(title) { log.entries.append(title) } }

  private func request(_ view: any View) -> FileRequest? {
    if case .files(let request) = Rendering(view).window.children.last?.kind {
      request
    } else {
      nil
    }
  }

  @Test func coversAndPopoversCloseWithEscape() throws {
    let (flag, item) = (Box(true), Box<Failure?>(nil))
    let views: [any View] = [
      a.fullScreenCover(isPresented: flag.binding) { Text("F") },
      a.fullScreenCover(item: item.binding) { Text($0.id) },
      a.popover(isPresented: flag.binding) { Text("F") },
      a.popover(item: item.binding, arrowEdge: .top) { Text($0.id) },
    ]
    for view in views {
      (flag.value, item.value) = (true, Failure())
      let screen = TestScreen(AnyView(view))
      #expect(screen.texts == ["A", "F"])
      try screen.press(.escape)
      #expect(screen.texts == ["A"])
      #expect(flag.value != (item.value != nil))
    }
  }

  @Test func sheetKnowsThatItIsPresentedAndClosesTheOlderWay() throws {
    let closer = Reading(\.presentationMode) { (mode: Binding<PresentationMode>) in
      Button("Close \(mode.wrappedValue.isPresented)" as String) { mode.wrappedValue.dismiss() }
    }
    let screen = TestScreen(With(true) { Reading(\.isPresented).sheet(isPresented: $0) { closer } })
    try screen.tap("Close true")
    #expect(screen.texts == ["false"])
  }

  @Test func sheetKeepsTheTintButNotTheLookOfWhatOpenedIt() {
    let view = a.sheet(isPresented: shown) { message.presentationBackground(Color.pureBlue) }
      .tint(Color.pureRed).lineLimit(1).buttonStyle(.plain)
    check(view, window: \.children.last?.fills, ["0000FF"])
    check(view, window: \.children.last?.descendants.last?.tint, "FF0000")
    check(view, window: \.children.last?.descendants.last?.environment.lineLimit, nil)
    check(view, window: \.children.last?.descendants.last?.styling.button, .automatic)
  }

  @Test func eachKindOfAlertShowsItsParts() {
    let (whole, plain) = (["A", "T", "M", "F"], ["A", "T", "F"])
    check(
      a.alert(title, isPresented: shown, actions: { button("F") }, message: { message }),
      shows: whole)
    check(a.alert("T", isPresented: shown, presenting: "F", actions: button), shows: plain)
    check(a.alert(title, isPresented: shown, presenting: "F", actions: button), shows: plain)
    check(a.alert(isPresented: shown, error: Failure()) { button("F") }, shows: plain)
    check(
      a.alert(
        isPresented: shown, error: Failure(), actions: { button($0.id) }, message: { _ in message }),
      shows: whole)
    check(a.alert("T", isPresented: .constant(false)) {}, shows: ["A"])
  }

  @Test func confirmationAlwaysOffersToCancel() {
    let (whole, plain) = (["A", "T", "M", "F", "Cancel"], ["A", "T", "F", "Cancel"])
    check(a.confirmationDialog("T", isPresented: shown) { button("F") }, shows: plain)
    check(a.confirmationDialog(title, isPresented: shown) { button("F") }, shows: plain)
    check(
      a.confirmationDialog("T", isPresented: shown, presenting: "F", actions: button), shows: plain)
    check(
      a.confirmationDialog(title, isPresented: shown, presenting: "F", actions: button),
      shows: plain)
    check(
      a.confirmationDialog("T", isPresented: shown, presenting: "F", actions: button) { _ in message
      }, shows: whole)
    check(
      a.confirmationDialog(title, isPresented: shown, presenting: "F", actions: button) { _ in
        message
      }, shows: whole)
    let untitled = a.confirmationDialog("T", isPresented: shown, titleVisibility: .hidden) {
      Button("No", role: .cancel) {}
    }
    check(untitled, shows: ["A", "No"])
  }

  @Test func olderAlertRunsTheButtonThatIsChosen() throws {
    let flag = Box(true)
    let alert = Alert(
      title: Text("T"), message: message,
      primaryButton: .destructive(Text("Erase")) { log.entries.append("erase") },
      secondaryButton: .cancel { log.entries.append("cancel") })
    let screen = TestScreen(Inline { a.alert(isPresented: flag.binding) { alert } })
    #expect(screen.texts == ["A", "T", "M", "Erase", "Cancel"])
    try screen.tap("Erase")
    flag.value = true
    try screen.press(.escape)
    #expect(log.entries == ["erase", "cancel"])
    #expect(screen.texts == ["A"])
  }

  @Test func olderAlertOfAnItemClearsIt() throws {
    let item = Box<Failure?>(Failure())
    let screen = TestScreen(
      Inline {
        a.alert(item: item.binding) { Alert(title: Text($0.id), dismissButton: .default(message)) }
      })
    #expect(screen.texts == ["A", "F", "M"])
    try screen.tap("M")
    #expect(item.value == nil)
  }

  @Test func importerMayTakeSeveralFiles() throws {
    let (urls, chosen) = ([URL(filePath: "/a.png"), URL(filePath: "/b.gif")], Box([URL]()))
    let view = a.fileImporter(
      isPresented: shown, allowedContentTypes: [.image], allowsMultipleSelection: true
    ) {
      chosen.value = (try? $0.get()) ?? []
    }
    try TestScreen(view).chooseFiles(urls)
    #expect(chosen.value == urls)
    let extensions = Set(request(view)?.types.flatMap(\.extensions) ?? [])
    #expect(extensions.isSuperset(of: ["png", "jpeg", "jpg", "gif", "svg"]))
    #expect(!extensions.contains("txt"))
  }

  @Test func exporterSuggestsANameWithOneExtension() {
    struct Empty: FileDocument {
      static let readableContentTypes: [UTType] = [.json]

      init() {}
      init(configuration: FileDocumentReadConfiguration) {}

      func fileWrapper(configuration: FileDocumentWriteConfiguration) -> FileWrapper {
        FileWrapper(regularFileWithContents: Data())
      }
    }
    func purpose(_ name: String?, _ type: UTType, _ document: Empty? = Empty()) -> FileRequest
      .Purpose?
    {
      request(
        a.fileExporter(
          isPresented: shown, document: document, contentType: type, defaultFilename: name
        ) { _ in })?.purpose
    }
    #expect(purpose(nil, Empty.writableContentTypes[0]) == .save(name: "Untitled.json"))
    #expect(purpose("a.jpg", .jpeg) == .save(name: "a.jpg"))
    #expect(purpose("a", .data) == .save(name: "a"))
    #expect(purpose("a", .json, nil) == nil)
  }

  @Test func fileTypesAreKnownByTheirExtensions() {
    let types: [UTType] = [
      .plainText, .commaSeparatedText, .json, .xml, .html, .pdf, .zip, .png, .jpeg, .gif, .svg,
    ]
    let names = ["txt", "CSV", "json", "xml", "html", "pdf", "zip", "png", "jpeg", "gif", "svg"]
    #expect(names.map { UTType(filenameExtension: $0) } == types)
    #expect(UTType(filenameExtension: "") == nil)
    #expect(UTType(filenameExtension: "quire")?.preferredFilenameExtension == "quire")
    #expect(UTType(exportedAs: "own", conformingTo: .json).preferredFilenameExtension == "json")
    #expect(UTType.text.extensions.contains("csv"))
  }
}
