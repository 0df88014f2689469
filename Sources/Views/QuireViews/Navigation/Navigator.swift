/// The state of one stack of pages.
@MainActor @Observable
final class Navigator {
  /// The destination of a link that has no value, and so no place in the path.
  struct OpenLink {
    /// The length of the path when the link was followed.
    let depth: Int
    /// The link keeps this up to date for as long as it is mounted.
    let destination: Cell<AnyView>
  }

  var links: [OpenLink] = []
  private var ownPath: [AnyHashable] = []
  @ObservationIgnored var boundPath: Binding<[AnyHashable]>?
  /// How to leave each page, by its key.
  @ObservationIgnored var exits: [AnyHashable: () -> Void] = [:]
  /// Whether the first page above the root was opened from the column before.
  @ObservationIgnored var isOpenedFromOutside: Bool = true
  /// The page on show.
  @ObservationIgnored var topKey: AnyHashable?

  var path: [AnyHashable] {
    get { boundPath?.wrappedValue ?? ownPath }
    set { if let boundPath { boundPath.wrappedValue = newValue } else { ownPath = newValue } }
  }

  /// Keeps the first `depth` values of the path and the first `linkCount` links.
  func pop(toDepth depth: Int, linkCount: Int) {
    if links.count > linkCount { links.removeLast(links.count - linkCount) }
    if path.count > depth { path.removeLast(path.count - depth) }
  }
}

/// The stack that a link leads into.
struct LinkRoute {
  let navigator: Navigator
  /// Whether the stack is the next column, whose pages the link replaces.
  let replaces: Bool
}

/// Makes the pages for the values of one type.
struct Destination {
  let accepts: (AnyHashable) -> Bool
  let view: (AnyHashable) -> AnyView?
}

/// A page that is shown because a binding says so.
struct PushedView {
  let id: AnyHashable
  let view: AnyView
  let dismiss: () -> Void
}

extension EnvironmentValues {
  @Entry var linkRoute: LinkRoute? = nil
}

/// The pages of a navigation stack, or of one column of a split view.
struct PageStack: PrimitiveView {
  private struct ValuePage: View {
    let value: AnyHashable
    let destination: Destination?

    var body: some View {
      destination?.view(value)
        ?? AnyView(Text("No 'navigationDestination' takes a \(type(of: value.base))."))
    }
  }

  private struct LinkPage: View {
    let destination: Cell<AnyView>

    var body: some View { destination.value }
  }

  let navigator: Navigator
  let root: AnyView
  /// The next column's stack, if this one's links lead there.
  var next: Navigator?
  /// What the column before declared, if there is one.
  var inherited: [Attachment]?

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    let (path, links): ([AnyHashable], [Navigator.OpenLink]) = (navigator.path, navigator.links)
    if links.contains(where: { $0.depth > path.count }) {
      node.host?.afterRender { navigator.links.removeAll { $0.depth > navigator.path.count } }
    }
    return {
      // Which page is on top is known only once those under it have been evaluated.
      let assumed: AnyHashable? = navigator.topKey
      let output: Output = pages(path: path, links: links, in: node)
      return navigator.topKey == assumed ? output : pages(path: path, links: links, in: node)
    }
  }

  private func pages(path: [AnyHashable], links: [Navigator.OpenLink], in node: Node) -> Output {
    let assumedTop: AnyHashable? = navigator.topKey
    var output: Output = Output(attachments: inherited ?? [])
    var destinations: [Destination] = []
    var pushes: [PushedView] = []
    navigator.exits = [:]

    func takeDeclarations() {
      if next != nil { return }
      destinations += output.take { if case .destination(let found) = $0 { found } else { nil } }
      pushes += output.take { if case .push(let found) = $0 { found } else { nil } }
    }

    func add(_ view: some View, key: AnyHashable, exit: (() -> Void)?) {
      var environment: EnvironmentValues = node.environment
      if key != assumedTop { environment.isOnShow = false }
      environment.linkRoute = LinkRoute(navigator: next ?? navigator, replaces: next != nil)
      var back: DismissAction?
      if let exit {
        navigator.exits[key] = exit
        environment.dismiss = DismissAction(id: key) { [weak navigator] in navigator?.exits[key]?()
        }
        // The first page that the column before opens takes the root's place.
        let replacesRoot: Bool =
          inherited != nil && output.elements.count == 1 && navigator.isOpenedFromOutside
        back = replacesRoot ? nil : environment.dismiss
      }
      let page: Output = node.child(
        PageView(content: view, back: back), key: key, environment: environment
      ).output
      output.append(page)
      navigator.topKey = key
      takeDeclarations()
    }

    func addPushes(depth: Int, linkCount: Int) {
      while !pushes.isEmpty {
        let push: PushedView = pushes.removeFirst()
        add(push.view, key: push.id) { [unowned navigator] in
          navigator.pop(toDepth: depth, linkCount: linkCount)
          push.dismiss()
        }
      }
    }

    add(root, key: "root", exit: nil)
    var linkCount: Int = 0
    for depth in 0...path.count {
      if depth > 0 {
        let value: AnyHashable = path[depth - 1]
        let page: ValuePage = ValuePage(
          value: value, destination: destinations.first { $0.accepts(value) })
        add(page, key: [depth, value] as [AnyHashable]) { [unowned navigator, linkCount] in
          navigator.pop(toDepth: depth - 1, linkCount: linkCount)
        }
      }
      addPushes(depth: depth, linkCount: linkCount)
      for link in links where link.depth == depth {
        add(LinkPage(destination: link.destination), key: ObjectIdentifier(link.destination)) {
          [unowned navigator, linkCount] in navigator.pop(toDepth: depth, linkCount: linkCount)
        }
        linkCount += 1
        addPushes(depth: depth, linkCount: linkCount)
      }
    }
    output.elements = [
      Element(
        id: node.id, kind: .navigation, environment: node.environment, children: output.elements)
    ]
    return output
  }
}
