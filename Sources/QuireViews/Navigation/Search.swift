/// The search field of a page.
package struct SearchField {
  package let text: Input<String>
  package let prompt: String
  package let submit: () -> Void
}

/// Where a search field goes. On Linux it is always under the header bar.
public enum SearchFieldPlacement: Sendable {
  public enum NavigationBarDrawerDisplayMode: Sendable { case automatic, always }

  case automatic, toolbar, sidebar, navigationBarDrawer

  public static func navigationBarDrawer(displayMode: NavigationBarDrawerDisplayMode) -> Self {
    .automatic
  }
}

/// Empties the search field.
public struct DismissSearchAction {
  fileprivate var text: Binding<String>?

  @MainActor public func callAsFunction() { text?.wrappedValue = "" }
}

extension EnvironmentValues {
  /// Whether the search field has text in it.
  @Entry public var isSearching: Bool = false
  /// Empties the search field.
  @Entry public var dismissSearch: DismissSearchAction = DismissSearchAction()
}

extension View {
  /// Adds a search field, which Ctrl+F moves to.
  public func searchable(
    text: Binding<String>, placement: SearchFieldPlacement = .automatic, prompt: Text? = nil
  ) -> some View {
    EnvironmentReader { environment in
      let field: SearchField = SearchField(text: Input(text), prompt: prompt?.string ?? "Search") {
        environment.submit?(.search)
      }
      attaching(.page { $0.search = field }).changingEnvironment {
        $0.isSearching = !field.text.value.isEmpty
        $0.dismissSearch = DismissSearchAction(text: text)
      }
    }
  }

  /// Adds a search field, which Ctrl+F moves to.
  public func searchable(
    text: Binding<String>, placement: SearchFieldPlacement = .automatic, prompt: LocalizedStringKey
  ) -> some View {
    searchable(text: text, prompt: Text(prompt))
  }

  /// Adds a search field, which Ctrl+F moves to.
  @_disfavoredOverload
  public func searchable(
    text: Binding<String>, placement: SearchFieldPlacement = .automatic, prompt: some StringProtocol
  ) -> some View {
    searchable(text: text, prompt: Text(prompt))
  }

  /// Adds a choice of what to search, in the bar under the page.
  public func searchScopes(_ scope: Binding<some Hashable>, @ViewBuilder scopes: () -> some View)
    -> some View
  {
    toolbar {
      ToolbarItem(placement: .bottomBar) {
        Picker("Search Scope", selection: scope, content: scopes).pickerStyle(.segmented)
          .labelsHidden()
      }
    }
  }
}
