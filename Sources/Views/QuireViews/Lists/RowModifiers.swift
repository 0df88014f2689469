extension View {
  /// Adds actions to a row's menu.
  public func swipeActions(
    edge: HorizontalEdge = .trailing, allowsFullSwipe: Bool = true,
    @ViewBuilder content: () -> some View
  ) -> some View {
    decorated(with: content().buttonStyle(.automatic), Decoration.swipeActions)
  }

  /// Puts a view behind the whole of a row.
  public func listRowBackground(_ view: (some View)?) -> some View {
    decorated(with: view, Decoration.rowBackground)
  }

  /// Sets the space around a row's content.
  public func listRowInsets(_ insets: EdgeInsets?) -> some View { decorated(.rowInsets(insets)) }

  /// Shows or hides the line under a row.
  public func listRowSeparator(_ visibility: Visibility, edges: VerticalEdge.Set = .all)
    -> some View
  {
    decorated(.rowSeparator(edges.contains(.bottom) ? visibility : .automatic))
  }

  /// Sets the colour of the line under a row.
  public func listRowSeparatorTint(_ color: Color?) -> some View {
    decorated(.separatorTint(color))
  }

  /// Has no effect on Linux, where a section has no lines but those of its rows.
  public func listSectionSeparator(_ visibility: Visibility, edges: VerticalEdge.Set = .all)
    -> some View
  { self }

  /// Shows a text at the end of a row, or beside a tab's title.
  public func badge(_ label: Text?) -> some View { decorated(.badge(label?.string)) }

  /// Shows a text at the end of a row, or beside a tab's title.
  public func badge(_ key: LocalizedStringKey) -> some View { badge(Text(key)) }

  /// Shows a number, unless it is zero, at the end of a row or beside a tab's title.
  public func badge(_ count: Int) -> some View { badge(count == 0 ? nil : Text(String(count))) }

  /// Shows a text at the end of a row, or beside a tab's title.
  @_disfavoredOverload
  public func badge(_ label: (some StringProtocol)?) -> some View { badge(label.map { Text($0) }) }

  /// Adds a Refresh button to the header bar, which Ctrl+R presses too.
  public func refreshable(@_inheritActorContext action: @escaping @Sendable () async -> Void)
    -> some View
  {
    modifier(Refreshing(action: action))
  }
}

private struct Refreshing: ViewModifier {
  let action: @Sendable () async -> Void
  @State private var isRefreshing: Bool = false

  func body(content: Content) -> some View {
    content
      .toolbar {
        Button("Refresh", systemImage: "arrow.clockwise") { isRefreshing = true }.keyboardShortcut(
          "r"
        ).disabled(isRefreshing)
      }
      .task(id: isRefreshing) { [isRefreshing] in
        guard isRefreshing else { return }
        await action()
        self.isRefreshing = false
      }
  }
}
