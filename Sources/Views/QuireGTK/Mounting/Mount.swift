#if GTK
  import QuireCAdwaita
  import QuireViews

  /// One element on screen: its widget, inside a wrapper for each of its modifiers.
  @MainActor
  final class Mount {
    let root: Object
    private(set) var element: Element

    private let widget: any Widget
    private let wrappers: [Wrapper]
    private var surroundings: Surroundings?
    private var accessibility: Accessibility = Accessibility()
    private var name: String?

    init(_ element: Element) {
      self.element = element
      widget = element.widgetType.init()
      var outer: Object = widget.root
      var wrappers: [Wrapper] = []
      for wrapping in element.wrappings {
        let wrapper: Wrapper = Wrapper(wrapping, around: outer, control: widget.control)
        wrappers.append(wrapper)
        outer = wrapper.root
      }
      self.wrappers = wrappers
      // A widget's role is fixed when it is made.
      root =
        element.accessibility.role.map {
          Layers(LayerLayout(sizingChild: 0), role: $0, children: [outer]).widget
        } ?? outer
    }

    func canShow(_ other: Element) -> Bool {
      other === element
        || type(of: widget) == other.widgetType && wrappers.count == other.wrappings.count
    }

    func update(_ new: Element, in surroundings: Surroundings) {
      guard new !== element || surroundings != self.surroundings else { return }
      (element, self.surroundings) = (new, surroundings)
      widget.update(new, in: surroundings)
      var isProportional: Bool = false
      for (wrapper, wrapping) in zip(wrappers, new.wrappings) {
        wrapper.update(
          wrapping, of: new, in: surroundings, isProportional: isProportional)
        if case .aspectRatio = wrapping { isProportional = true }
      }
      updateAccessibility()
      if let request: ScrollRequest = new.scrollRequest {
        request.isPending = false
        root.scrollIntoView(anchor: request.anchor)
      }
    }

    private func updateAccessibility() {
      let new: Accessibility = element.accessibility
      var isNamed: Bool = new.label != nil || new.isCombined || new.role != nil
      switch element.kind {
      case .button, .control:
        isNamed = true
        widget.control.isSensitive = element.environment.isEnabled
      case .image: isNamed = true
      default: break
      }
      let target: Object = new.role == nil || element.action != nil ? widget.control : root
      if isNamed, case let text = element.spokenName, exchange(&name, with: text) != text {
        target.setAccessibleName(text)
      }

      guard exchange(&accessibility, with: new) != new else { return }
      let description: String = [new.value, new.hint].compactMap { $0 }.joined(separator: ". ")
      quire_accessible_set_text(
        target(), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description.printable)
      quire_accessible_set_state(root(), GTK_ACCESSIBLE_STATE_HIDDEN, new.isHidden.gboolean)
      quire_accessible_set_state(
        target(), GTK_ACCESSIBLE_STATE_SELECTED, new.traits.contains(.isSelected).gboolean)
      if let identifier: String = new.identifier { gtk_widget_set_name(target(), identifier) }
    }
  }

  extension Accessibility {
    fileprivate var role: GtkAccessibleRole? {
      if traits.contains(.isHeader) { return GTK_ACCESSIBLE_ROLE_HEADING }
      if traits.contains(.isButton) { return GTK_ACCESSIBLE_ROLE_BUTTON }
      if traits.contains(.isLink) { return GTK_ACCESSIBLE_ROLE_LINK }
      if traits.contains(.isStaticText) { return GTK_ACCESSIBLE_ROLE_LABEL }
      return traits.contains(.isImage) ? GTK_ACCESSIBLE_ROLE_IMG : nil
    }
  }

  /// The children of a box, a grid or layers, kept in step with a list of elements.
  @MainActor
  final class Children {
    let parent: Object
    private(set) var mounts: [Mount] = []

    init(of parent: Object) { self.parent = parent }

    func show(_ elements: [Element], in surroundings: Surroundings) {
      show(elements) { _ in surroundings }
    }

    func show(_ elements: [Element], surroundings: (_ index: Int) -> Surroundings) {
      var unused: [Int: [Mount]] = Dictionary(grouping: mounts, by: \.element.id)
      mounts = elements.map { element in
        guard unused[element.id]?.first?.canShow(element) == true else { return Mount(element) }
        return unused[element.id]?.removeFirst() ?? Mount(element)
      }
      for mount in unused.values.joined() { gtk_widget_unparent(mount.root()) }

      var previous: WidgetPointer?
      for (index, mount) in mounts.enumerated() {
        let widget: WidgetPointer = mount.root()
        if gtk_widget_get_parent(widget) == nil || gtk_widget_get_prev_sibling(widget) != previous {
          gtk_widget_insert_after(widget, parent(), previous)
        }
        mount.update(elements[index], in: surroundings(index))
        previous = widget
      }
    }

    func align(_ alignment: Alignment) {
      for mount in mounts { mount.root.align(alignment) }
    }
  }
#endif
