/// The pointer.
extension View {
  public func onTapGesture(count: Int = 1, perform action: @escaping () -> Void) -> some View {
    wrapped(in: .tap(count: count, action))
  }

  public func onLongPressGesture(
    minimumDuration: Double = 0.5, perform action: @escaping () -> Void
  )
    -> some View
  {
    wrapped(in: .longPress(duration: minimumDuration, action))
  }

  public func onHover(perform action: @escaping (Bool) -> Void) -> some View {
    wrapped(in: .hover(action))
  }

  public func allowsHitTesting(_ enabled: Bool) -> some View { wrapped(in: .hitTesting(enabled)) }

  /// A view with a gesture always responds in the whole of its frame.
  public func contentShape(_ shape: some Shape) -> some View { self }

  /// Adds a menu that a secondary click opens.
  public func contextMenu(@ViewBuilder menuItems: () -> some View) -> some View {
    decorated(with: menuItems().buttonStyle(.automatic)) { .wrapping(.contextMenu($0)) }
  }

  /// Adds a menu that a secondary click opens. Only a touch screen shows the preview.
  public func contextMenu(
    @ViewBuilder menuItems: () -> some View, @ViewBuilder preview: () -> some View
  ) -> some View {
    contextMenu(menuItems: menuItems)
  }

  /// Adds a tooltip.
  public func help(_ text: LocalizedStringKey) -> some View {
    help(Text(text))
  }

  /// Adds a tooltip.
  @_disfavoredOverload
  public func help(_ text: some StringProtocol) -> some View {
    help(Text(text))
  }

  /// Adds a tooltip.
  public func help(_ text: Text) -> some View { wrapped(in: .help(text.string)) }
}
