/// The pointer.
extension View {
  public func onTapGesture(count: Int = 1, perform action: @escaping () -> Void) -> some View {
    wrapped(in: .tap(count: count) { _ in action() })
  }

  /// Runs an action with the place of the click in the view.
  @_disfavoredOverload
  public func onTapGesture(count: Int = 1, perform action: @escaping (CGPoint) -> Void) -> some View
  {
    wrapped(in: .tap(count: count, action))
  }

  public func onLongPressGesture(
    minimumDuration: Double = 0.5, perform action: @escaping () -> Void
  )
    -> some View
  {
    wrapped(in: .longPress(LongPress(duration: minimumDuration, action: action)))
  }

  /// The same, and tells when the button goes down and comes up.
  @_disfavoredOverload
  public func onLongPressGesture(
    minimumDuration: Double = 0.5, maximumDistance: CGFloat = 10,
    perform action: @escaping () -> Void,
    onPressingChanged: ((Bool) -> Void)? = nil
  ) -> some View {
    wrapped(
      in: .longPress(
        LongPress(
          duration: minimumDuration, distance: maximumDistance,
          pressing: onPressingChanged ?? { _ in }, action: action)))
  }

  @_disfavoredOverload
  public func onLongPressGesture(
    minimumDuration: Double = 0.5, maximumDistance: CGFloat = 10, pressing: ((Bool) -> Void)?,
    perform action: @escaping () -> Void
  ) -> some View {
    onLongPressGesture(
      minimumDuration: minimumDuration, maximumDistance: maximumDistance, perform: action,
      onPressingChanged: pressing)
  }

  public func onHover(perform action: @escaping (Bool) -> Void) -> some View {
    wrapped(in: .hover(action))
  }

  public func allowsHitTesting(_ enabled: Bool) -> some View { wrapped(in: .hitTesting(enabled)) }

  /// A view with a gesture always responds in the whole of its frame.
  public func contentShape(_ shape: some Shape) -> some View { self }

  /// A view always responds, and is dragged, in the whole of its frame.
  public func contentShape(_ kinds: ContentShapeKinds, _ shape: some Shape) -> some View { self }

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

/// What a content shape is for.
public struct ContentShapeKinds: OptionSet, Sendable {
  public static let interaction: Self = Self(rawValue: 1)
  public static let dragPreview: Self = Self(rawValue: 2)
  public static let contextMenuPreview: Self = Self(rawValue: 4)
  public static let hoverEffect: Self = Self(rawValue: 8)

  public let rawValue: Int

  public init(rawValue: Int) { self.rawValue = rawValue }
}
