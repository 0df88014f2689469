import QuireTesting
import SwiftUI
import Testing
import UniformTypeIdentifiers

@MainActor struct FileTests {
  private struct Note: FileDocument {
    static let readableContentTypes: [UTType] = [.plainText]

    init() {}

    init(configuration: ReadConfiguration) {}

    func fileWrapper(configuration: WriteConfiguration) -> FileWrapper {
      FileWrapper(regularFileWithContents: Data("Hello".utf8))
    }
  }

  private struct Transfer: View {
    @State private var isImporting = false
    @State private var isExporting = false
    @State private var status = "Ready"

    var body: some View {
      Text(status)
      Button("Import") { isImporting = true }
        .fileImporter(isPresented: $isImporting, allowedContentTypes: [.plainText]) {
          status = (try? String(contentsOf: $0.get(), encoding: .utf8)) ?? "Unreadable"
        }
      Button("Export") { isExporting = true }
        .fileExporter(isPresented: $isExporting, document: Note(), contentType: .plainText) {
          status = (try? $0.get()) == nil ? "Failed" : "Written"
        }
    }
  }

  private let screen = TestScreen(Transfer())
  private let file = URL.temporaryDirectory.appending(path: "\(UUID()).txt")

  @Test func exportedFileIsImportedAgain() throws {
    defer { try? FileManager.default.removeItem(at: file) }
    try screen.tap("Export")
    try screen.chooseFiles([file])
    try screen.tap("Import")
    #expect(throws: TestScreenError.self) { try screen.chooseFiles([file, file]) }
    try screen.chooseFiles([file])
    #expect(screen.texts.first == "Hello")
  }

  @Test func cancellingReportsNothingAndAFailedWriteIsReported() throws {
    try screen.tap("Export")
    try screen.press(.escape)
    #expect(screen.texts.first == "Ready")
    try screen.tap("Export")
    try screen.chooseFiles([file.appending(path: "in-a-missing-folder.txt")])
    #expect(screen.texts.first == "Failed")
  }
}
