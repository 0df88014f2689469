/// Values of any types, each of which stands for a page.
public struct NavigationPath: Equatable {
  fileprivate var values: [AnyHashable] = []

  public init() {}

  public init(_ elements: some Sequence<some Hashable>) { values = elements.map { $0 } }

  public var count: Int { values.count }

  public var isEmpty: Bool { values.isEmpty }

  public mutating func append(_ value: some Hashable) { values.append(value) }

  public mutating func removeLast(_ count: Int = 1) { values.removeLast(count) }
}

/// A root view, and the pages that links put over it.
public struct NavigationStack<Data, Root: View>: View {
  private let path: Binding<[AnyHashable]>?
  private let root: Root
  @State private var navigator: Navigator = Navigator()

  public init(@ViewBuilder root: () -> Root) where Data == NavigationPath {
    path = nil
    self.root = root()
  }

  public init(path: Binding<NavigationPath>, @ViewBuilder root: () -> Root)
  where Data == NavigationPath {
    self.path = path.values
    self.root = root()
  }

  public init(path: Binding<Data>, @ViewBuilder root: () -> Root)
  where Data: RangeReplaceableCollection, Data.Element: Hashable {
    self.path = path.derived(
      step: "erased", get: { $0.map { $0 } },
      set: { $0 = Data($1.compactMap { $0.base as? Data.Element }) })
    self.root = root()
  }

  public var body: some View {
    navigator.boundPath = path
    return PageStack(navigator: navigator, root: AnyView(root))
  }
}

extension View {
  /// Says which page stands for each value of a type.
  public func navigationDestination<Value: Hashable>(
    for type: Value.Type, @ViewBuilder destination: @escaping (Value) -> some View
  ) -> some View {
    attaching(
      .destination(
        Destination(
          accepts: { $0.base is Value },
          view: { ($0.base as? Value).map { AnyView(destination($0)) } })))
  }

  /// Shows a page for as long as a flag is set.
  public func navigationDestination(
    isPresented: Binding<Bool>, @ViewBuilder destination: () -> some View
  ) -> some View {
    let view: some View = destination()
    return navigationDestination(item: isPresented.asItem) { _ in view }
  }

  /// Shows a page for as long as there is an item.
  public func navigationDestination<Item: Hashable>(
    item: Binding<Item?>, @ViewBuilder destination: @escaping (Item) -> some View
  ) -> some View {
    modifier(Pushing(item: item) { AnyView(destination($0)) })
  }
}

private struct Pushing<Item: Hashable>: ViewModifier {
  @Binding var item: Item?
  let destination: (Item) -> AnyView
  @Namespace private var id: Namespace.ID

  func body(content: Content) -> some View {
    let push: PushedView? = item.map {
      PushedView(id: [id, $0] as [AnyHashable], view: destination($0)) { item = nil }
    }
    content.changingOutput { if let push { $0.attachments.append(.push(push)) } }
  }
}
