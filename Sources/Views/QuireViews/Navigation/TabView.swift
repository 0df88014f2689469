/// Pages of which one is on show, with a switcher under them.
public struct TabView<SelectionValue: Hashable, Content: View>: View {
  private let selection: Binding<SelectionValue>?
  private let content: Content
  @State private var ownSelection: Int?

  public init(selection: Binding<SelectionValue>?, @ViewBuilder content: () -> Content) {
    self.selection = selection
    self.content = content()
  }

  /// Lets each `Tab` take the type of its value from the selection.
  @_disfavoredOverload
  public init(
    selection: Binding<SelectionValue>, @TabContentBuilder<SelectionValue> content: () -> [AnyView]
  )
  where Content == AnyView {
    let tabs: [AnyView] = content()
    self.init(selection: selection) { AnyView(ForEach(0..<tabs.count) { tabs[$0] }) }
  }

  public init(@ViewBuilder content: () -> Content) where SelectionValue == Int {
    self.init(selection: nil, content: content)
  }

  public var body: some View {
    Tabs(content: content, selection: selection.map { Selection($0) }, chosen: Input($ownSelection))
  }
}

/// Collects the tabs of one type of value.
@MainActor @resultBuilder
public struct TabContentBuilder<Value> {
  public static func buildExpression(_ tab: Tab<Value, some View, some View>) -> AnyView {
    AnyView(tab)
  }

  @_disfavoredOverload
  public static func buildExpression(_ tabs: some View) -> AnyView { AnyView(tabs) }

  public static func buildBlock(_ tabs: AnyView...) -> [AnyView] { tabs }

  public static func buildOptional(_ tabs: [AnyView]?) -> AnyView { joined(tabs ?? []) }

  public static func buildEither(first tabs: [AnyView]) -> AnyView { AnyView(joined(tabs).id(0)) }

  public static func buildEither(second tabs: [AnyView]) -> AnyView { AnyView(joined(tabs).id(1)) }

  private static func joined(_ tabs: [AnyView]) -> AnyView {
    AnyView(ForEach(0..<tabs.count) { tabs[$0] })
  }
}

/// What a tab is for, which decides its place on a phone.
public enum TabRole: Sendable { case search }

/// One page of a tab view.
public struct Tab<Value, Content: View, Label: View>: View {
  private let value: AnyHashable?
  private let content: Content
  private let label: Label

  public init(value: Value, @ViewBuilder content: () -> Content, @ViewBuilder label: () -> Label)
  where Value: Hashable {
    self.value = value
    self.content = content()
    self.label = label()
  }

  public init(@ViewBuilder content: () -> Content, @ViewBuilder label: () -> Label)
  where Value == Never {
    value = nil
    self.content = content()
    self.label = label()
  }

  public var body: some View {
    content.tabItem { label }.changingOutput { output in
      if let value { output.elements = output.elements.map { $0.with(adding: [.tag(value)]) } }
    }
  }
}

extension Tab where Label == QuireViews.Label<Text, Image> {
  public init(
    _ title: LocalizedStringKey, systemImage: String, role: TabRole? = nil,
    @ViewBuilder content: () -> Content
  )
  where Value == Never {
    self.init(content: content) { Label(title, systemImage: systemImage) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, systemImage: String, role: TabRole? = nil,
    @ViewBuilder content: () -> Content
  ) where Value == Never {
    self.init(content: content) { Label(title, systemImage: systemImage) }
  }

  public init(
    _ title: LocalizedStringKey, systemImage: String, value: Value, role: TabRole? = nil,
    @ViewBuilder content: () -> Content
  ) where Value: Hashable {
    self.init(value: value, content: content) { Label(title, systemImage: systemImage) }
  }

  @_disfavoredOverload
  public init(
    _ title: some StringProtocol, systemImage: String, value: Value, role: TabRole? = nil,
    @ViewBuilder content: () -> Content
  ) where Value: Hashable {
    self.init(value: value, content: content) { Label(title, systemImage: systemImage) }
  }
}

extension View {
  /// Makes the view a tab, with this label in the switcher.
  public func tabItem(@ViewBuilder _ label: () -> some View) -> some View {
    TabPage(content: self, label: label())
  }

  /// Puts a view under the tabs.
  public func tabViewBottomAccessory(@ViewBuilder content: () -> some View) -> some View {
    safeAreaInset(edge: .bottom) { HStack(content: content).padding(8) }
  }
}

extension EnvironmentValues {
  @Entry fileprivate var selectedTab: Int? = nil
}

private struct TabPage<Content: View, Label: View>: PrimitiveView {
  let content: Content
  let label: Label

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    let id: Int = node.id
    let page: some View = PageView(content: content)
      .changingEnvironment { $0.isOnShow = $0.isOnShow && $0.selectedTab == id }
    return node.show(page.decorated(with: label) { .tab(id: id, label: $0) })
  }
}

private struct Tabs<Content: View>: PrimitiveView {
  private final class Memory {
    var selectedTab: Int?
  }

  let content: Content
  let selection: Selection?
  /// The element that was chosen last, which counts when no tag matches.
  let chosen: Input<Int?>

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    node.defersRows = false
    let memory: Memory = node.storage { Memory() }
    func tabs() -> Output {
      var environment: EnvironmentValues = node.environment
      environment.selectedTab = memory.selectedTab
      return node.child(content, environment: environment).output
    }
    return {
      var output: Output = tabs()
      let all: [Element] = output.elements
      let current: Element? =
        all.first { selection?.includes($0) == true } ?? all.first { $0.id == chosen.value }
        ?? all.first
      // A tab learns that it is on show from the environment, once its tag has been read.
      if exchange(&memory.selectedTab, with: current?.tab?.id) != current?.tab?.id {
        output = tabs()
      }
      let input: Input<Int> = Input(value: current?.id ?? 0) { id in
        chosen.set(id)
        if let tab: Element = all.first(where: { $0.id == id }), selection?.tag(of: tab) != nil {
          selection?.select([tab])
        }
      }
      output.elements = [
        Element(
          id: node.id, kind: .tabs(selection: input), environment: node.environment,
          children: output.elements)
      ]
      return output
    }
  }
}

extension Element {
  fileprivate var tab: (id: Int, label: Element)? {
    decoration { if case .tab(let id, let label) = $0 { (id, label) } else { nil } }
  }

  /// The label of a tab.
  var tabLabel: Element? {
    guard let label: Element = tab?.label else { return nil }
    let suffix: [Element] =
      badge.map { [label.with(kind: .text([TextRun(string: "(\($0))")]), children: [])] } ?? []
    return label.with(
      kind: .stack(.horizontal, .center, spacing: 6), children: label.children + suffix)
  }

  package var badge: String? { decoration { if case .badge(let text) = $0 { text } else { nil } } }
}
