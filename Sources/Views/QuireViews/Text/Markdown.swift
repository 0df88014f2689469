#if GTK
  internal import QuireCMark
#endif

extension AttributedString {
  /// How to read Markdown.
  public struct MarkdownParsingOptions: Sendable {
    /// How much of the syntax counts.
    public enum InterpretedSyntax: Sendable {
      case full, inlineOnly, inlineOnlyPreservingWhitespace
    }

    /// What to do with bad input. Every string is valid CommonMark, so this never matters.
    public enum FailurePolicy: Sendable { case throwError, returnPartiallyParsedIfPossible }

    public var interpretedSyntax: InterpretedSyntax
    public var failurePolicy: FailurePolicy

    public init(
      interpretedSyntax: InterpretedSyntax = .full, failurePolicy: FailurePolicy = .throwError
    ) {
      self.interpretedSyntax = interpretedSyntax
      self.failurePolicy = failurePolicy
    }
  }

  /// Reads CommonMark. It throws if the package was built without the trait `GTK`.
  public init(
    markdown: String, options: MarkdownParsingOptions = MarkdownParsingOptions(),
    baseURL: URL? = nil
  ) throws {
    self = try Markdown.parse(markdown, isInline: options.interpretedSyntax != .full) {
      URL(string: $0, relativeTo: baseURL)
    }
  }
}

#if GTK
  /// Turns cmark's tree into attributed text.
  struct Markdown {
    private let makeURL: (String) -> URL?
    private var runs: [(text: String, style: AttributeContainer)] = []

    static func parse(_ source: String, isInline: Bool, makeURL: @escaping (String) -> URL?) throws
      -> AttributedString
    {
      // cmark always looks for blocks. Between two full stops on one line, it finds none. So each line end is
      // swapped for a character that the text lacks, if possible one that also counts as a space.
      let unused: LazyFilterSequence<[Unicode.Scalar]> = standIns.lazy.filter {
        !source.unicodeScalars.contains($0)
      }
      let swaps: [(Unicode.Scalar, Unicode.Scalar)] =
        isInline ? Array(zip(["\n", "\r"], unused)) : []
      func swapped(_ text: some Sequence<Unicode.Scalar>) -> String {
        String(
          String.UnicodeScalarView(
            text.map { scalar in
              swaps.first { $0.0 == scalar }?.1 ?? swaps.first { $0.1 == scalar }?.0 ?? scalar
            }))
      }
      let input: String = isInline ? ". \(swapped(source.unicodeScalars)) ." : source
      let document: OpaquePointer = cmark_parse_document(input, input.utf8.count, 0)
      defer { cmark_node_free(document) }
      var markdown: Markdown = Markdown(makeURL: makeURL)
      markdown.append(contentsOf: document)

      let runs: [(text: String, style: AttributeContainer)] = markdown.runs.filter {
        !$0.text.isEmpty
      }
      let margin: Int = isInline ? 2 : 0
      return runs.indices.reduce(into: AttributedString()) { result, index in
        let text: Substring.UnicodeScalarView = runs[index].text.unicodeScalars
          .dropFirst(index == 0 ? margin : 0).dropLast(index == runs.count - 1 ? margin : 0)
        result += AttributedString(swapped(text), attributes: runs[index].style)
      }
    }

    private static let standIns: [Unicode.Scalar] =
      [0x2000...0x200A, 0xFDD0...0xFDEF].joined().compactMap { Unicode.Scalar($0) }

    /// Walks with cmark's iterator, since a person's text may nest deeper than the stack allows.
    private mutating func append(contentsOf document: OpaquePointer) {
      let iterator: OpaquePointer = cmark_iter_new(document)
      defer { cmark_iter_free(iterator) }
      var styles: [AttributeContainer] = [AttributeContainer()]
      while case let event = cmark_iter_next(iterator), event != CMARK_EVENT_DONE {
        guard event == CMARK_EVENT_ENTER else {
          styles.removeLast()
          continue
        }
        let node: OpaquePointer = cmark_iter_get_node(iterator)
        let style: AttributeContainer = style(of: node, inside: styles[styles.count - 1])
        runs.append((separator(before: node), AttributeContainer()))
        if let text: String = text(ofLeaf: node) {
          runs.append((text, style))
        } else {
          styles.append(style)
        }
      }
    }

    private func style(of node: OpaquePointer, inside outer: AttributeContainer)
      -> AttributeContainer
    {
      var style: AttributeContainer = outer
      var intent: InlinePresentationIntent = outer.inlinePresentationIntent ?? []
      switch cmark_node_get_type(node) {
      case CMARK_NODE_EMPH, CMARK_NODE_BLOCK_QUOTE: intent.insert(.emphasized)
      case CMARK_NODE_STRONG, CMARK_NODE_HEADING: intent.insert(.stronglyEmphasized)
      case CMARK_NODE_CODE, CMARK_NODE_CODE_BLOCK: intent.insert(.code)
      case CMARK_NODE_LINK: style.link = makeURL(String(cString: cmark_node_get_url(node)))
      default: break
      }
      style.inlinePresentationIntent = intent.isEmpty ? nil : intent
      return style
    }

    private func separator(before node: OpaquePointer) -> String {
      let type: cmark_node_type = cmark_node_get_type(node)
      let isFirst: Bool = cmark_node_previous(node) == nil
      guard type.rawValue <= CMARK_NODE_LAST_BLOCK.rawValue else { return "" }
      guard type == CMARK_NODE_ITEM else { return isFirst ? "" : "\n\n" }
      let list: OpaquePointer = cmark_node_parent(node)
      var marker: String = "•"
      if cmark_node_get_list_type(list) == CMARK_ORDERED_LIST {
        let offset: Int = sequence(first: node, next: cmark_node_previous).count { _ in true } - 1
        marker = "\(Int(cmark_node_get_list_start(list)) + offset)."
      }
      return "\(isFirst ? "" : "\n")\(marker) "
    }

    private func text(ofLeaf node: OpaquePointer) -> String? {
      let literal: String? = cmark_node_get_literal(node).map { String(cString: $0) }
      switch cmark_node_get_type(node) {
      case CMARK_NODE_SOFTBREAK: return " "
      case CMARK_NODE_LINEBREAK: return "\n"
      case CMARK_NODE_THEMATIC_BREAK: return "―――"
      case CMARK_NODE_CODE_BLOCK, CMARK_NODE_HTML_BLOCK:
        return literal?.trimmingCharacters(in: .newlines)
      default: return literal
      }
    }
  }
#else
  enum Markdown {
    struct Unavailable: Error, CustomStringConvertible {
      let description: String = "Markdown needs cmark. Turn on the trait 'GTK' of the package."
    }

    static func parse(_ source: String, isInline: Bool, makeURL: (String) -> URL?) throws
      -> AttributedString
    {
      throw Unavailable()
    }
  }
#endif
