#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A control after its label. In a row, or on a line of its own, the two go to opposite ends.
  final class Labeled<Inner: Widget>: Widget {
    private let inner: Inner = Inner()
    private let label: Children = Children(of: .box(.horizontal))
    private(set) lazy var root: Object = .box(.horizontal, spacing: 12, [label.parent, inner.root])

    var control: Object { inner.control }

    func update(_ element: Element, in surroundings: Surroundings) {
      let isShown: Bool =
        !element.environment.styling.hidesLabels
        && !element.children[0].children.allSatisfy { $0.string == "" }
      label.show(isShown ? [element.children[0]] : [], in: surroundings)
      label.align(.leading)
      label.parent.isVisible = isShown
      inner.update(element, in: surroundings)
      let isLine: Bool =
        surroundings.place == .content && surroundings.axis == .vertical && !element.isPicker
      let isSpread: Bool =
        isShown && (surroundings.isInRow || isLine) && !inner.root.expansion.contains(.horizontal)
      let isGreedy: Bool = label.mounts.contains { $0.root.expansion.contains(.horizontal) }
      label.parent.expansion = isSpread || isGreedy ? .horizontal : []
      inner.root.align(.center)
    }
  }

  extension Element {
    fileprivate var isPicker: Bool { if case .control(.picker) = kind { true } else { false } }
  }

  /// What `LabeledContent` shows after its label.
  final class ContentWidget: Widget {
    let root: Object = .box(.horizontal, spacing: 6)
    private lazy var children: Children = Children(of: root)

    func update(_ element: Element, in surroundings: Surroundings) {
      children.show(Array(element.children.dropFirst()), in: surroundings.with(\.axis, .horizontal))
      children.align(.trailing)
    }
  }

  /// A control that changes by itself when it is used, and so must be put back if its binding did
  /// not take the change.
  @MainActor
  protocol StatefulWidget: Widget {
    var element: Element? { get set }

    func show(_ control: Control, of element: Element)
  }

  extension StatefulWidget {
    func update(_ element: Element, in surroundings: Surroundings) {
      self.element = element
      if case .control(let control) = element.kind { show(control, of: element) }
    }

    func onChange(
      of source: Object, _ signal: String,
      _ handler: @escaping @MainActor (Self, Control, Element) -> Void
    ) {
      source.onInput(signal) { [weak self] _ in
        guard let self, let element, case .control(let control) = element.kind else { return }
        handler(self, control, element)
        Renderer.afterRender { [weak self] in
          guard let self, let latest: Element = self.element else { return }
          Renderer.updating { update(latest, in: Surroundings()) }
        }
      }
    }
  }
#endif
