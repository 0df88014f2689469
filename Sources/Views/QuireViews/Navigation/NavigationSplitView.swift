/// Which columns of a split view are shown.
public enum NavigationSplitViewVisibility: Sendable {
  case automatic, all, doubleColumn, detailOnly
}

/// The column that a phone shows.
public enum NavigationSplitViewColumn: Sendable { case sidebar, content, detail }

/// Two or three columns, in which what is chosen in one shows in the next.
public struct NavigationSplitView<Sidebar: View, Content: View, Detail: View>: View {
  private let visibility: Binding<NavigationSplitViewVisibility>?
  private let columns: [AnyView]

  public init(
    columnVisibility: Binding<NavigationSplitViewVisibility>? = nil,
    preferredCompactColumn: Binding<NavigationSplitViewColumn>? = nil,
    @ViewBuilder sidebar: () -> Sidebar, @ViewBuilder content: () -> Content,
    @ViewBuilder detail: () -> Detail
  ) {
    visibility = columnVisibility
    columns = [AnyView(sidebar()), AnyView(content()), AnyView(detail())]
  }

  public init(
    columnVisibility: Binding<NavigationSplitViewVisibility>? = nil,
    preferredCompactColumn: Binding<NavigationSplitViewColumn>? = nil,
    @ViewBuilder sidebar: () -> Sidebar, @ViewBuilder detail: () -> Detail
  ) where Content == EmptyView {
    visibility = columnVisibility
    columns = [AnyView(sidebar()), AnyView(detail())]
  }

  public var body: some View {
    let shown: Int =
      switch visibility?.wrappedValue {
      case .detailOnly: 1
      case .doubleColumn: 2
      default: columns.count
      }
    Columns(roots: columns, shown: shown)
  }
}

private struct Columns: PrimitiveView {
  let roots: [AnyView]
  let shown: Int

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    let navigators: [Navigator] = roots.indices.map { node.storage(at: $0) { Navigator() } }
    return {
      var output: Output = Output()
      var declared: [Attachment]?
      for index in roots.indices {
        let stack: PageStack = PageStack(
          navigator: navigators[index], root: roots[index],
          next: navigators.dropFirst(index + 1).first, inherited: declared)
        var column: Output = node.child(stack, key: index).output
        declared = column.take {
          switch $0 {
          case .destination, .push: $0
          default: nil
          }
        }
        if index >= roots.count - shown { output.elements += column.elements }
        output.attachments += column.attachments
      }
      output.elements = [
        Element(id: node.id, kind: .split, environment: node.environment, children: output.elements)
      ]
      return output
    }
  }
}

/// The older navigation container: a stack for one view, and columns for two or three.
public struct NavigationView<Content: View>: View {
  private let views: [AnyView]
  @Environment(\.styling.showsColumns) private var showsColumns: Bool

  public init(@ViewBuilder content: () -> Content) {
    let content: Content = content()
    views = ((content as? any ViewSequence)?.views ?? [content]).map { AnyView($0) }
  }

  public var body: some View {
    if views.count > 1, showsColumns {
      Columns(roots: views, shown: views.count)
    } else {
      NavigationStack { views.first }
    }
  }
}
