import QuireCombine

// A conversion runs on its caller's actor, so that one which never waits is over before its caller goes on.

/// A form that the type turns into data, and back, by itself.
public struct DataRepresentation<Item: Transferable>: TransferRepresentation {
  public private(set) var body: _TransferForms<Item> = _TransferForms()

  public init(
    contentType: UTType, exporting: nonisolated(nonsending) @escaping (Item) async throws -> Data,
    importing: nonisolated(nonsending) @escaping (Data) async throws -> Item
  ) {
    self.init(importedContentType: contentType, importing: importing)
    body.offers = Self(exportedContentType: contentType, exporting: exporting).body.offers
  }

  public init(
    exportedContentType type: UTType,
    exporting: nonisolated(nonsending) @escaping (Item) async throws -> Data
  ) {
    body.offers = { item in [Offer(type) { try await exporting(item) }] }
  }

  public init(
    importedContentType type: UTType,
    importing: nonisolated(nonsending) @escaping (Data) async throws -> Item
  ) {
    body.readers = [.init(type: type) { try await importing($0.data()) }]
  }
}

/// A form that is the type's own encoding, by default as JSON.
public struct CodableRepresentation<
  Item: Transferable & Codable, Encoder: TopLevelEncoder, Decoder: TopLevelDecoder
>:
  TransferRepresentation
where Encoder.Output == Data, Decoder.Input == Data {
  public let body: DataRepresentation<Item>

  public init(
    for type: Item.Type = Item.self, contentType: UTType, encoder: Encoder, decoder: Decoder
  ) {
    body = DataRepresentation(
      contentType: contentType, exporting: { try encoder.encode($0) },
      importing: { try decoder.decode(Item.self, from: $0) })
  }

  public init(for type: Item.Type = Item.self, contentType: UTType)
  where Encoder == JSONEncoder, Decoder == JSONDecoder {
    self.init(contentType: contentType, encoder: JSONEncoder(), decoder: JSONDecoder())
  }
}

/// The forms of another transferable type, which stands in for this one.
public struct ProxyRepresentation<Item: Transferable, Proxy: Transferable>: TransferRepresentation {
  public private(set) var body: _TransferForms<Item> = _TransferForms()

  public init(exporting: @escaping (Item) throws -> Proxy) {
    body.offers = { (try? exporting($0)).map(Proxy.forms.offers) ?? [] }
  }

  public init(importing: nonisolated(nonsending) @escaping (Proxy) async throws -> Item) {
    body.readers = Proxy.forms.readers.map { reader in
      .init(type: reader.type) { try await importing(reader.read($0)) }
    }
  }

  public init(
    exporting: @escaping (Item) throws -> Proxy,
    importing: nonisolated(nonsending) @escaping (Proxy) async throws -> Item
  ) {
    self.init(importing: importing)
    body.offers = Self(exporting: exporting).body.offers
  }
}

/// A form that is a file.
public struct FileRepresentation<Item: Transferable>: TransferRepresentation {
  public private(set) var body: _TransferForms<Item> = _TransferForms()

  public init(
    contentType: UTType, shouldAttemptToOpenInPlace: Bool = false,
    exporting: nonisolated(nonsending) @escaping (Item) async throws -> SentTransferredFile,
    importing: nonisolated(nonsending) @escaping (ReceivedTransferredFile) async throws -> Item
  ) {
    self.init(
      importedContentType: contentType, shouldAttemptToOpenInPlace: shouldAttemptToOpenInPlace,
      importing: importing)
    body.offers = Self(exportedContentType: contentType, exporting: exporting).body.offers
  }

  public init(
    exportedContentType type: UTType, shouldAllowToOpenInPlace: Bool = false,
    exporting: nonisolated(nonsending) @escaping (Item) async throws -> SentTransferredFile
  ) {
    body.offers = { item in
      [
        Offer(type) { try await Data(contentsOf: exporting(item).file) },
        Offer(.fileURL) { try await Data(exporting(item).file.absoluteString.utf8) },
      ]
    }
  }

  /// Unless a file is opened in place, `importing` gets a copy that lasts until it returns.
  public init(
    importedContentType type: UTType, shouldAttemptToOpenInPlace: Bool = false,
    importing: nonisolated(nonsending) @escaping (ReceivedTransferredFile) async throws -> Item
  ) {
    body.readers = [
      .init(type: type) { offer in
        if shouldAttemptToOpenInPlace, let file: URL = offer.file {
          return try await importing(ReceivedTransferredFile(file: file, isOriginalFile: true))
        }
        let folder: URL = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
        try FileManager.default.createDirectory(
          at: folder, withIntermediateDirectories: false, attributes: [.posixPermissions: 0o700])
        defer { try? FileManager.default.removeItem(at: folder) }
        let copy: URL = folder.appending(
          path: offer.file?.lastPathComponent ?? offer.type.filename("Item"))
        try await offer.data().write(to: copy)
        return try await importing(ReceivedTransferredFile(file: copy, isOriginalFile: false))
      }
    ]
  }
}

/// The file that a value is exported as.
public struct SentTransferredFile: Sendable {
  public let file: URL
  public let allowAccessingOriginalFile: Bool

  public init(_ file: URL, allowAccessingOriginalFile: Bool = false) {
    (self.file, self.allowAccessingOriginalFile) = (file, allowAccessingOriginalFile)
  }
}

/// The file that a value is imported from.
public struct ReceivedTransferredFile: Sendable {
  public let file: URL
  public let isOriginalFile: Bool
}
