/// A button that opens a page.
public struct NavigationLink<Label: View, Destination: View>: View {
  private let label: Label
  private let value: AnyHashable?
  private let destination: AnyView?
  /// Set if the app decides when the destination is on show.
  private var flag: Binding<Bool>?
  @State private var page: Cell<AnyView> = Cell(AnyView(EmptyView()))
  @Environment(\.linkRoute) private var route: LinkRoute?

  public init(destination: Destination, @ViewBuilder label: () -> Label) {
    self.label = label()
    value = nil
    self.destination = AnyView(destination)
  }

  public init(@ViewBuilder destination: () -> Destination, @ViewBuilder label: () -> Label) {
    self.init(destination: destination(), label: label)
  }

  public init(value: (some Hashable)?, @ViewBuilder label: () -> Label) where Destination == Never {
    self.label = label()
    self.value = value.map { $0 }
    destination = nil
  }

  public init(destination: Destination, isActive: Binding<Bool>, @ViewBuilder label: () -> Label) {
    self.init(destination: destination, label: label)
    flag = isActive
  }

  public init<Tag: Hashable>(
    destination: Destination, tag: Tag, selection: Binding<Tag?>, @ViewBuilder label: () -> Label
  ) {
    let isActive: Binding<Bool> = selection.derived(
      step: tag, get: { $0 == tag }, set: { $0 = $1 ? tag : $0 == tag ? nil : $0 })
    self.init(destination: destination, isActive: isActive, label: label)
  }

  public init<Tag: Hashable>(
    tag: Tag, selection: Binding<Tag?>, @ViewBuilder destination: () -> Destination,
    @ViewBuilder label: () -> Label
  ) {
    self.init(destination: destination(), tag: tag, selection: selection, label: label)
  }

  public init(
    isActive: Binding<Bool>, @ViewBuilder destination: () -> Destination,
    @ViewBuilder label: () -> Label
  ) {
    self.init(destination: destination(), isActive: isActive, label: label)
  }

  public var body: some View {
    if let flag {
      // A link with no label is there only to be followed by the app.
      Group { if !(label is EmptyView) { button } }
        .navigationDestination(isPresented: flag) { destination }
    } else {
      button
    }
  }

  private var button: some View {
    if let destination { page.value = destination }
    let link: LinkTarget = LinkTarget(
      value: value, isActive: isActive, pushes: route?.replaces == false)
    return Button(ButtonAction(link: link) { follow() }, label: label)
      .disabled(value == nil && destination == nil)
      .onRowRemoval(
        perform: link.isActive
          ? { if isActive { route?.navigator.pop(toDepth: 0, linkCount: 0) } } : nil)
  }

  private var isActive: Bool {
    guard let route, route.replaces else { return false }
    if let value { return route.navigator.path.first == value }
    return route.navigator.links.first?.destination === page
  }

  private func follow() {
    flag?.wrappedValue = true
    guard let route, flag == nil else { return }
    let navigator: Navigator = route.navigator
    if route.replaces { navigator.pop(toDepth: 0, linkCount: 0) }
    if navigator.path.isEmpty, navigator.links.isEmpty {
      navigator.isOpenedFromOutside = route.replaces
    }
    if let value {
      navigator.path.append(value)
    } else if !navigator.links.contains(where: { $0.destination === page }) {
      navigator.links.append(Navigator.OpenLink(depth: navigator.path.count, destination: page))
    }
  }
}

extension NavigationLink where Label == Text {
  public init(_ title: LocalizedStringKey, @ViewBuilder destination: () -> Destination) {
    self.init(destination: destination()) { Text(title) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, @ViewBuilder destination: () -> Destination) {
    self.init(destination: destination()) { Text(title) }
  }

  public init(_ title: LocalizedStringKey, destination: Destination) {
    self.init(destination: destination) { Text(title) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, destination: Destination) {
    self.init(destination: destination) { Text(title) }
  }

  public init(_ title: LocalizedStringKey, destination: Destination, isActive: Binding<Bool>) {
    self.init(destination: destination, isActive: isActive) { Text(title) }
  }

  public init(_ title: LocalizedStringKey, value: (some Hashable)?) where Destination == Never {
    self.init(value: value) { Text(title) }
  }

  @_disfavoredOverload
  public init(_ title: some StringProtocol, value: (some Hashable)?) where Destination == Never {
    self.init(value: value) { Text(title) }
  }
}
