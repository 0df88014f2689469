// Titles that are a `LocalizedStringResource`. A literal is never taken for one.

extension Button where Label == Text {
  @_disfavoredOverload
  public init(
    _ title: some _TitleResource, role: ButtonRole? = nil, action: @escaping @MainActor () -> Void
  ) {
    self.init(role: role, action: action) { title._text }
  }
}

extension Label where Title == Text, Icon == Image {
  @_disfavoredOverload
  public init(_ title: some _TitleResource, systemImage: String) {
    self.init(title: { title._text }, icon: { Image(systemName: systemImage) })
  }
}

extension Section where Parent == Text, Footer == EmptyView {
  @_disfavoredOverload
  public init(_ title: some _TitleResource, @ViewBuilder content: () -> Content) {
    self.init(content: content, header: { title._text })
  }
}

extension View {
  /// Sets the title of the page.
  @_disfavoredOverload
  public func navigationTitle(_ title: some _TitleResource) -> some View {
    navigationTitle(title._text)
  }
}

/// Stands for `LocalizedStringResource` in a signature, which keeps calls with a literal unambiguous.
public protocol _TitleResource {
  var _text: Text { get }
}

extension LocalizedStringResource: _TitleResource {
  public var _text: Text { Text(self) }
}
