/// A string literal that is kept as a value, to be shown later.
public struct LocalizedStringResource: ExpressibleByStringInterpolation, Equatable, Sendable {
  fileprivate let content: LocalizedStringKey

  public init(stringLiteral value: String) { content = LocalizedStringKey(value) }

  public init(stringInterpolation: LocalizedStringKey.StringInterpolation) {
    content = LocalizedStringKey(stringInterpolation: stringInterpolation)
  }

  public init(_ content: LocalizedStringKey, comment: StaticString? = nil) {
    self.content = content
  }
}

extension Text {
  @_disfavoredOverload
  public init(_ resource: LocalizedStringResource) { self.init(resource.content) }
}

extension Label where Title == Text, Icon == Image {
  @_disfavoredOverload
  public init(_ title: LocalizedStringResource, systemImage: String) {
    self.init(title.content, systemImage: systemImage)
  }
}

extension Button where Label == Text {
  @_disfavoredOverload
  public init(
    _ title: LocalizedStringResource, role: ButtonRole? = nil,
    action: @escaping @MainActor () -> Void
  ) {
    self.init(title.content, role: role, action: action)
  }
}

extension View {
  @_disfavoredOverload
  public func navigationTitle(_ title: LocalizedStringResource) -> some View {
    navigationTitle(title.content)
  }
}

extension String {
  /// The text of a resource.
  @_disfavoredOverload
  public init(localized resource: LocalizedStringResource) { self = Text(resource).string }
}
