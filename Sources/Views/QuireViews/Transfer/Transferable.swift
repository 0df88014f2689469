/// A type whose values can be dragged and dropped.
public protocol Transferable {
  associatedtype Representation: TransferRepresentation

  /// The forms that a value can take on its way, the best first.
  @TransferRepresentationBuilder<Self> static var transferRepresentation: Representation { get }
}

/// One or more forms of a transferable type.
public protocol TransferRepresentation<Item> {
  associatedtype Item: Transferable
  associatedtype Body: TransferRepresentation

  @TransferRepresentationBuilder<Item> var body: Body { get }

  var _forms: _TransferForms<Item> { get }
}

extension TransferRepresentation {
  public var _forms: _TransferForms<Item> {
    body._forms as? _TransferForms<Item> ?? _TransferForms()
  }

  /// Offers these forms only for the values that pass a test.
  public func exportingCondition(_ condition: @escaping (Item) -> Bool)
    -> some TransferRepresentation<Item>
  {
    var forms: _TransferForms<Item> = _forms
    forms.offers = { [offers = forms.offers] in condition($0) ? offers($0) : [] }
    return forms
  }

  /// Has no effect on Linux, where the program that takes the data names the file.
  public func suggestedFileName(_ name: String) -> some TransferRepresentation<Item> { _forms }

  /// Has no effect on Linux, where the program that takes the data names the file.
  public func suggestedFileName(_ name: @escaping (Item) -> String?) -> some TransferRepresentation<
    Item
  > { _forms }

  /// Keeps these forms from other programs, unless `visibility` is `.all`.
  public func visibility(_ visibility: TransferRepresentationVisibility)
    -> some TransferRepresentation<Item>
  {
    var forms: _TransferForms<Item> = _forms
    forms.offers = { [offers = forms.offers] item in
      offers(item).map { Offer($0.type, isPrivate: visibility != .all, data: $0.data) }
    }
    return forms
  }
}

/// Which programs a form is offered to.
public enum TransferRepresentationVisibility: Sendable { case all, team, group, ownProcess }

/// What every representation comes to.
public struct _TransferForms<Item: Transferable>: TransferRepresentation {
  struct Reader {
    let type: UTType
    let read: nonisolated(nonsending) (Offer) async throws -> Item
  }

  var offers: (Item) -> [Offer] = { _ in [] }
  var readers: [Reader] = []

  public var body: Self { self }

  public var _forms: Self { self }
}

/// Lists the representations of a type.
@resultBuilder
public struct TransferRepresentationBuilder<Item: Transferable> {
  public static func buildExpression<Form: TransferRepresentation<Item>>(_ form: Form) -> Form {
    form
  }

  public static func buildPartialBlock<Form: TransferRepresentation<Item>>(first: Form) -> Form {
    first
  }

  public static func buildPartialBlock(
    accumulated: some TransferRepresentation<Item>, next: some TransferRepresentation<Item>
  ) -> _TransferForms<Item> {
    let (first, second): (_TransferForms<Item>, _TransferForms<Item>) = (
      accumulated._forms, next._forms
    )
    return _TransferForms(
      offers: { first.offers($0) + second.offers($0) }, readers: first.readers + second.readers)
  }
}

extension Data: Transferable {
  public static var transferRepresentation: some TransferRepresentation {
    DataRepresentation<Data>(contentType: .data, exporting: { $0 }, importing: { $0 })
  }
}

extension String: Transferable {
  public static var transferRepresentation: some TransferRepresentation {
    DataRepresentation<String>(
      contentType: .utf8PlainText, exporting: { Data($0.utf8) }, importing: text)
    DataRepresentation<String>(importedContentType: .plainText, importing: text)
  }

  private static func text(from data: Data) throws -> String {
    guard let text: String = String(data: data, encoding: .utf8) else {
      throw TransferError("The text is not UTF-8. Save it in that encoding, and try again.")
    }
    return text
  }
}

extension AttributedString: Transferable {
  public static var transferRepresentation: some TransferRepresentation {
    ProxyRepresentation<AttributedString, String>(
      exporting: { String($0.characters) }, importing: { AttributedString($0) })
  }
}

extension URL: Transferable {
  public static var transferRepresentation: some TransferRepresentation {
    DataRepresentation<URL>(contentType: .url) {
      Data($0.absoluteString.utf8)
    } importing: {
      guard let url: URL = URL(string: String(decoding: $0, as: UTF8.self)) else {
        throw TransferError("The data is not a URL.")
      }
      return url
    }
    DataRepresentation<URL>(exportedContentType: .utf8PlainText) { Data($0.absoluteString.utf8) }
  }
}
