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

  @MainActor @preconcurrency public func callAsFunction() { text?.wrappedValue = "" }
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

  /// Adds a search field. It is always on show, and counts as presented while it has text.
  public func searchable(
    text: Binding<String>, isPresented: Binding<Bool>, placement: SearchFieldPlacement = .automatic,
    prompt: LocalizedStringKey = "Search"
  ) -> some View {
    EnvironmentReader { _ in
      searchable(text: text, prompt: prompt)
        .onChange(of: text.wrappedValue.isEmpty) { isPresented.wrappedValue = !$1 }
        .onChange(of: isPresented.wrappedValue) { if !$1 { text.wrappedValue = "" } }
    }
  }

  /// Adds a search field with suggestions.
  public func searchable(
    text: Binding<String>, placement: SearchFieldPlacement = .automatic, prompt: String = "Search",
    @ViewBuilder suggestions: () -> some View
  ) -> some View {
    searchable(text: text, prompt: prompt).searchSuggestions(suggestions)
  }

  /// Shows views under the search field. Those with a `searchCompletion` are buttons.
  public func searchSuggestions(@ViewBuilder _ suggestions: () -> some View) -> some View {
    changingOutput(with: suggestions()) { output, group in
      output.attachments.append(
        .page { page in
          guard let field: SearchField = page.search else { return }
          page.toolbar += group.children.map { $0.suggestion(for: field) }
        })
    }
  }

  /// Sets the text that a suggestion puts in the search field.
  public func searchCompletion(_ completion: String) -> some View {
    decorated(.searchCompletion(completion))
  }

  /// Adds a choice of what to search, under the search field.
  public func searchScopes(_ scope: Binding<some Hashable>, @ViewBuilder scopes: () -> some View)
    -> some View
  {
    toolbar {
      ToolbarItem(placement: .search) {
        Picker("Search Scope", selection: scope, content: scopes).pickerStyle(.segmented)
          .labelsHidden()
      }
    }
  }
}

extension Element {
  fileprivate func suggestion(for field: SearchField) -> Element {
    guard
      let text: String = decoration({
        if case .searchCompletion(let text) = $0 { text } else { nil }
      })
    else { return with(adding: [.placement(.search)]) }
    return Element(
      id: id, kind: .button(ButtonAction { field.text.set(text) }), environment: environment,
      children: [self], decorations: [.placement(.search)])
  }
}
