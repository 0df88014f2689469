/// The contents of one file.
public final class FileWrapper {
  public let regularFileContents: Data?

  public init(regularFileWithContents contents: Data) { regularFileContents = contents }
}

/// A value that can be written to a file.
@preconcurrency
public protocol FileDocument: Sendable {
  typealias ReadConfiguration = FileDocumentReadConfiguration
  typealias WriteConfiguration = FileDocumentWriteConfiguration

  static var readableContentTypes: [UTType] { get }
  static var writableContentTypes: [UTType] { get }

  init(configuration: ReadConfiguration) throws

  func fileWrapper(configuration: WriteConfiguration) throws -> FileWrapper
}

extension FileDocument {
  public static var writableContentTypes: [UTType] { readableContentTypes }
}

/// The file that a document is read from.
public struct FileDocumentReadConfiguration {
  public let contentType: UTType
  public let file: FileWrapper
}

/// The kind of file that a document is written to.
public struct FileDocumentWriteConfiguration {
  public let contentType: UTType
}
