/// What surrounds a page's content.
@MainActor
package struct Page {
  package var title: String?
  /// Set if a person may edit the title.
  package var editableTitle: Input<String>?
  package var subtitle: String?
  package var toolbar: [Element] = []
  package var search: SearchField?
  /// Set if the page has a back button.
  package var back: DismissAction?
  var hidesBack: Bool = false
  var hiddenBars: [ToolbarPlacement] = []
  package var hidesBar: Bool = false
  /// The width that the page would like as a column of a split view.
  package var columnWidth: Extent?
}

/// Gives its content a header bar, which shows what the content's modifiers ask for.
struct PageView<Content: View>: PrimitiveView {
  let content: Content
  var back: DismissAction?

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    node.defersRows = false
    let child: Node = node.child(content)
    return {
      var output: Output = child.output
      let changes: [(inout Page) -> Void] = output.take {
        if case .page(let change) = $0 { change } else { nil }
      }
      @MainActor func dress(_ page: inout Page) {
        if !page.hidesBack { page.back = page.back ?? back }
        for change in changes { change(&page) }
        page.emptyHiddenBars()
      }
      let isBare: Bool = back == nil && changes.isEmpty
      if output.elements.count == 1, output.elements[0].hasOwnPages {
        // A second bar above a navigation view's own would be one too many.
        if !isBare { output.elements = [output.elements[0].changingFirstPage(dress)] }
        return output
      }
      var page: Page = Page()
      dress(&page)
      if isBare { page.hidesBar = output.elements.contains(where: \.leadsToPages) }
      output.elements = [
        Element(
          id: node.id, kind: .page(page), environment: node.environment, children: output.elements)
      ]
      return output
    }
  }
}

extension Element {
  fileprivate var hasOwnPages: Bool {
    switch kind {
    case .page, .navigation, .split, .tabs: true
    default: false
    }
  }

  fileprivate var leadsToPages: Bool { hasOwnPages || children.contains(where: \.leadsToPages) }

  fileprivate func changingFirstPage(_ change: (inout Page) -> Void) -> Element {
    switch kind {
    case .page(var page):
      change(&page)
      return with(kind: .page(page))
    case .tabs:
      return with(children: children.map { $0.changingFirstPage(change) })
    default:
      let isSplit: Bool = if case .split = kind { true } else { false }
      let first: [Element] = children.prefix(1).map {
        $0.changingFirstPage { page in
          let own: [Element] = page.toolbar
          change(&page)
          guard isSplit, page.toolbar.count > own.count else { return }
          page.toolbar =
            own + page.toolbar.dropFirst(own.count).map { $0.with(adding: [.spansColumns]) }
        }
      }
      return with(children: first + children.dropFirst())
    }
  }

  /// A split view's columns when they stand side by side. The last has the most room, so it takes the items of
  /// the whole view's toolbar, apart from the leading ones.
  package var columnsSideBySide: [Element] {
    guard children.count > 1 else { return children }
    var (columns, moved): ([Element], [Element]) = (children, [])
    columns[0] = columns[0].changingFirstPage { page in
      moved += page.toolbar.filter(\.belongsInLastColumn)
      page.toolbar.removeAll(where: \.belongsInLastColumn)
    }
    if moved.isEmpty { return children }
    columns[columns.count - 1] = columns[columns.count - 1].changingPagesOnShow {
      $0.toolbar += moved
    }
    return columns
  }

  private var belongsInLastColumn: Bool {
    placement.place == .end
      && decorations.contains { if case .spansColumns = $0 { true } else { false } }
  }

  private func changingPagesOnShow(_ change: (inout Page) -> Void) -> Element {
    if case .page = kind { return changingFirstPage(change) }
    let shown: [Element] = partsOnShow
    return with(
      children: children.map { child in
        shown.contains { $0 === child } ? child.changingPagesOnShow(change) : child
      })
  }
}

/// Modifiers for the page that a view is in.
extension View {
  public func navigationTitle(_ title: Text) -> some View {
    changingPage { $0.title = $0.title ?? title.string }
  }

  public func navigationTitle(_ title: LocalizedStringKey) -> some View {
    navigationTitle(Text(title))
  }

  @_disfavoredOverload
  public func navigationTitle(_ title: some StringProtocol) -> some View {
    navigationTitle(Text(title))
  }

  /// Shows a title that a person can edit.
  public func navigationTitle(_ title: Binding<String>) -> some View {
    let input: Input<String> = Input(title)
    return navigationTitle(input.value).changingPage { $0.editableTitle = input }
  }

  public func navigationBarTitle(
    _ title: LocalizedStringKey, displayMode: NavigationBarItem.TitleDisplayMode = .automatic
  ) -> some View {
    navigationTitle(title)
  }

  @_disfavoredOverload
  public func navigationBarTitle(
    _ title: some StringProtocol, displayMode: NavigationBarItem.TitleDisplayMode = .automatic
  ) -> some View {
    navigationTitle(title)
  }

  public func navigationBarTitle(
    _ title: Text, displayMode: NavigationBarItem.TitleDisplayMode = .automatic
  ) -> some View {
    navigationTitle(title)
  }

  public func navigationSubtitle(_ subtitle: Text) -> some View {
    changingPage { $0.subtitle = $0.subtitle ?? subtitle.string }
  }

  public func navigationSubtitle(_ subtitle: LocalizedStringKey) -> some View {
    navigationSubtitle(Text(subtitle))
  }

  @_disfavoredOverload
  public func navigationSubtitle(_ subtitle: some StringProtocol) -> some View {
    navigationSubtitle(Text(subtitle))
  }

  public func navigationBarBackButtonHidden(_ hidden: Bool = true) -> some View {
    changingPage { if hidden { ($0.back, $0.hidesBack) = (nil, true) } }
  }

  /// Empties the header bar, which stays for the sake of the window's own buttons.
  public func navigationBarHidden(_ hidden: Bool) -> some View {
    hidingBars(hidden ? [.navigationBar] : [])
  }

  public func navigationSplitViewColumnWidth(_ width: CGFloat) -> some View {
    navigationSplitViewColumnWidth(min: width, ideal: width, max: width)
  }

  public func navigationSplitViewColumnWidth(
    min: CGFloat? = nil, ideal: CGFloat, max: CGFloat? = nil
  )
    -> some View
  {
    changingPage { $0.columnWidth = Extent(minimum: min, ideal: ideal, maximum: max) }
  }

  private func changingPage(_ change: @escaping (inout Page) -> Void) -> some View {
    attaching(.page(change))
  }
}
