/// One form in which something is on offer. Its data is made only if it is taken.
package struct Offer {
  package let type: UTType
  /// Whether other programs are not to see it.
  package let isPrivate: Bool
  package let data: nonisolated(nonsending) () async throws -> Data
  /// The file that the data is in, if there is one.
  fileprivate(set) var file: URL?

  package init(
    _ type: UTType, isPrivate: Bool = false,
    data: nonisolated(nonsending) @escaping () async throws -> Data
  ) {
    (self.type, self.isPrivate, self.data) = (type, isPrivate, data)
  }
}

/// One thing on its way to another view or program. It always travels as data, so both get the same.
package struct TransferItem {
  /// The best comes first.
  package let offers: [Offer]

  package init(offers: [Offer]) { self.offers = offers }

  /// A file's URL also offers what is in the file.
  package init<Value: Transferable>(_ value: Value) {
    var offers: [Offer] = Value.forms.offers(value)
    if let url: URL = value as? URL, url.isFileURL {
      let type: UTType = UTType(filenameExtension: url.pathExtension) ?? .data
      var contents: Offer = Offer(type, isPrivate: true) { try Data(contentsOf: url) }
      contents.file = url
      offers = [contents, Offer(.fileURL, data: offers[0].data)] + offers.dropFirst()
    }
    self.offers = offers
  }

  package func canLoad<Value: Transferable>(_: Value.Type) -> Bool { !ways(to: Value.self).isEmpty }

  /// Nil if it is on offer in no form that the type reads.
  ///
  /// - Throws: The first error, if every such form fails.
  package nonisolated(nonsending) func load<Value: Transferable>(_: Value.Type) async throws
    -> Value?
  {
    var failure: (any Error)?
    for (reader, offer) in ways(to: Value.self) {
      do { return try await reader.read(offer) } catch { failure = failure ?? error }
    }
    if let failure { throw failure }
    return nil
  }

  /// Each offer is read in one way, in the order that the item likes best.
  private func ways<Value>(to _: Value.Type) -> [(_TransferForms<Value>.Reader, Offer)] {
    let readers: [_TransferForms<Value>.Reader] = Value.forms.readers
    let ways: [(_TransferForms<Value>.Reader, Offer)] = offers.compactMap { offer in
      readers.first { offer.type.conforms(to: $0.type) }.map { ($0, offer) }
    }
    // A file that cannot be read must not be replaced by its name.
    return ways.first?.1.file == nil ? ways : [ways[0]]
  }
}

extension Transferable {
  static var forms: _TransferForms<Self> {
    transferRepresentation._forms as? _TransferForms<Self> ?? _TransferForms()
  }
}

struct TransferError: LocalizedError, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }

  var errorDescription: String? { description }
}
