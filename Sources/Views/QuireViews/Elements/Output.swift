/// What a node hands to its parent.
@MainActor
struct Output {
  var elements: [Element] = []
  /// What travels up past the containers until a page or a window takes it.
  var attachments: [Attachment] = []

  init(elements: [Element] = [], attachments: [Attachment] = []) {
    self.elements = elements
    self.attachments = attachments
  }

  init(joining nodes: [Node]) {
    for node in nodes { append(node.output) }
  }

  mutating func append(_ other: Output) {
    elements += other.elements
    attachments += other.attachments
  }

  /// Removes the attachments for which `pick` has a result, and returns the results.
  mutating func take<Value>(_ pick: (Attachment) -> Value?) -> [Value] {
    let taken: [Value] = attachments.compactMap(pick)
    attachments.removeAll { pick($0) != nil }
    return taken
  }
}

/// One element with `content` inside it. Nearly every built-in view has this as its body.
struct ElementView<Content: View>: PrimitiveView {
  private let content: Content
  private let defersRows: Bool?
  private let finish: (inout Output) -> Element.Kind

  /// - Parameters:
  ///   - defersRows: See ``Node/defersRows``; `nil` inherits it.
  ///   - finish: Gives the element's kind, and may take what it needs out of the content's output.
  init(
    _ content: Content, defersRows: Bool? = false,
    finish: @escaping (inout Output) -> Element.Kind
  ) {
    self.content = content
    self.defersRows = defersRows
    self.finish = finish
  }

  init(_ kind: Element.Kind, @ViewBuilder content: () -> Content = { EmptyView() }) {
    self.init(content()) { _ in kind }
  }

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    node.defersRows = defersRows ?? node.defersRows
    let child: Node? = Content.self == EmptyView.self ? nil : node.child(content)
    return {
      var output: Output = child?.output ?? Output()
      let kind: Element.Kind = finish(&output)
      output.elements = [
        Element(id: node.id, kind: kind, environment: node.environment, children: output.elements)
      ]
      return output
    }
  }
}

/// Changes the output of `content`, with the help of a second view such as a background.
private struct OutputModifier<Content: View, Accessory: View>: PrimitiveView {
  let content: Content
  let accessory: Accessory
  let change: (inout Output, _ accessory: [Element]) -> Void

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer {
    let main: Node = node.child(content)
    let side: Node? = Accessory.self == EmptyView.self ? nil : node.child(accessory, key: 1)
    return {
      var output: Output = main.output
      let extra: Output = side?.output ?? Output()
      output.attachments += extra.attachments
      change(&output, extra.elements)
      return output
    }
  }
}

extension View {
  /// This view's elements inside one, so that they can be told from their neighbours'.
  var grouped: some View { ElementView(.group) { self } }

  func changingOutput(_ change: @escaping (inout Output) -> Void) -> some View {
    OutputModifier(content: self, accessory: EmptyView()) { output, _ in change(&output) }
  }

  func changingOutput(
    with accessory: some View, _ change: @escaping (inout Output, _ group: Element) -> Void
  ) -> some View {
    OutputModifier(content: self, accessory: accessory.grouped) { change(&$0, $1[0]) }
  }

  /// Adds a decoration to each of the view's elements.
  func decorated(_ decoration: Decoration) -> some View {
    changingOutput { $0.elements = $0.elements.map { $0.with(adding: [decoration]) } }
  }

  func decorated(with accessory: some View, _ make: @escaping (_ group: Element) -> Decoration)
    -> some View
  {
    changingOutput(with: accessory) { output, group in
      output.elements = output.elements.map { $0.with(adding: [make(group)]) }
    }
  }

  func attaching(_ attachment: Attachment) -> some View {
    changingOutput { $0.attachments.append(attachment) }
  }
}
