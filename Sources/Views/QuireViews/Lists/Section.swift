/// A group of rows, with an optional header and footer.
public struct Section<Parent: View, Content: View, Footer: View>: View {
  private let header: Parent
  private let content: Content
  private let footer: Footer
  private var isExpanded: Binding<Bool>?
  @Environment(\.styling.pinsHeaders) private var isPinned: Bool

  public init(
    @ViewBuilder content: () -> Content, @ViewBuilder header: () -> Parent,
    @ViewBuilder footer: () -> Footer
  ) {
    self.init(header: header(), footer: footer(), content: content)
  }

  public init(header: Parent, footer: Footer, @ViewBuilder content: () -> Content) {
    self.header = header
    self.content = content()
    self.footer = footer
  }

  public var body: some View {
    ElementView(parts, defersRows: nil) { _ in .section }
  }

  @ViewBuilder private var parts: some View {
    let title: some View = Group {
      if let isExpanded { DisclosureButton(isExpanded: isExpanded, label: header) } else { header }
    }.grouped
    if isPinned { title.wrapped(in: .pinned) } else { title }
    if isExpanded?.wrappedValue != false { content }
    footer.grouped
  }
}

/// The children of a section's element, told apart.
@MainActor
package struct SectionParts {
  package let header: Element?
  /// The rows, each with the section's own modifiers.
  package let rows: [Element]
  package let footer: Element?

  package init(_ section: Element) {
    header = section.children.first.flatMap { $0.children.isEmpty ? nil : $0 }
    footer = section.children.last.flatMap { $0.children.isEmpty ? nil : $0 }
    rows = section.children.dropFirst().dropLast().map {
      section.decorations.isEmpty ? $0 : $0.with(adding: section.decorations)
    }
  }
}

extension Section where Footer == EmptyView {
  public init(@ViewBuilder content: () -> Content, @ViewBuilder header: () -> Parent) {
    self.init(header: header(), footer: EmptyView(), content: content)
  }

  public init(
    isExpanded: Binding<Bool>, @ViewBuilder content: () -> Content,
    @ViewBuilder header: () -> Parent
  ) {
    self.init(content: content, header: header)
    self.isExpanded = isExpanded
  }

  public init(
    _ title: LocalizedStringKey, isExpanded: Binding<Bool>, @ViewBuilder content: () -> Content
  )
  where Parent == Text {
    self.init(isExpanded: isExpanded, content: content) { Text(title) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, isExpanded: Binding<Bool>, @ViewBuilder content: () -> Content
  )
  where Parent == Text {
    self.init(isExpanded: isExpanded, content: content) { Text(title) }
  }

  public init(header: Parent, @ViewBuilder content: () -> Content) {
    self.init(header: header, footer: EmptyView(), content: content)
  }

  public init(@ViewBuilder content: () -> Content) where Parent == EmptyView {
    self.init(header: EmptyView(), content: content)
  }

  public init(_ title: LocalizedStringKey, @ViewBuilder content: () -> Content)
  where Parent == Text {
    self.init(header: Text(title), content: content)
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, @ViewBuilder content: () -> Content)
  where Parent == Text {
    self.init(header: Text(title), content: content)
  }
}

extension Section where Parent == EmptyView {
  public init(@ViewBuilder content: () -> Content, @ViewBuilder footer: () -> Footer) {
    self.init(header: EmptyView(), footer: footer(), content: content)
  }

  public init(footer: Footer, @ViewBuilder content: () -> Content) {
    self.init(header: EmptyView(), footer: footer, content: content)
  }
}
