#if GTK
  import QuireCAdwaita
  import QuireViews

  /// The widgets of one of the rows that a list view recycles.
  @MainActor
  final class RowSlot {
    var isBound: Bool = false
    /// Whether the row has yet to be evaluated.
    var isBlank: Bool = true

    private let item: OpaquePointer
    private weak var list: ListWidget?
    private let background: Children = Children(of: Layers().widget)
    private let content: Children = Children(of: .box(.vertical, spacing: 6))
    private let deleteButton: Object = .iconButton("edit-delete-symbolic", name: "Delete Row")
    private let badge: Object = Object(gtk_label_new(nil))
    private let chevron: Object = Object(gtk_image_new_from_icon_name("go-next-symbolic"))
    private lazy var padding: Layers = Layers(children: [
      .box(.horizontal, spacing: 12, [deleteButton, content.parent, badge, chevron])
    ])
    private lazy var layers: Layers = Layers(
      LayerLayout(sizingChild: 1), children: [background.parent, padding.widget])
    private var name: String = ""
    private var style: InlineStyle = InlineStyle()

    var root: Object { layers.widget }

    var position: Int { Int(gtk_list_item_get_position(item)) }

    /// GTK unmaps the rows that a layout puts out of sight.
    var isOnScreen: Bool { gtk_widget_get_mapped(root()) != 0 }

    /// GTK's own widget around the row, which takes the focus.
    var row: Object? { gtk_widget_get_parent(root()).map { Object(sharing: $0) } }

    init(item: OpaquePointer, list: ListWidget) {
      self.item = item
      self.list = list
      layers.isSolid = true
      root.setClasses(["line": true])
      gtk_widget_set_overflow(root(), GTK_OVERFLOW_HIDDEN)
      content.parent.expansion = .horizontal
      content.parent.align(.leading)
      deleteButton.setClasses(["flat": true, "error": true])
      deleteButton.align(.center)
      for accessory in [badge, chevron] { accessory.setClasses(["dim-label": true]) }
      quire_accessible_set_state(chevron(), GTK_ACCESSIBLE_STATE_HIDDEN, 1)
      gtk_list_item_set_child(item, root())

      deleteButton.onInput("clicked") { [weak self] _ in
        if let self { self.list?.content?.deletion(of: [position])?() }
      }
      root.addController(gtk_gesture_click_new()).onInput("released") { [weak self] signal in
        if let self, isBound, signal.int(1) == 1 { self.list?.activate(position) }
      }
      root.addController(gtk_gesture_click_new(), phase: GTK_PHASE_CAPTURE).on("pressed") {
        [weak self] _ in
        // A button that fills the row would keep the click from it.
        self?.takeFocus()
      }
      root.onSecondaryClick { [weak self] point in
        self.flatMap { $0.list?.showMenu(of: $0, at: point) } ?? false
      }
      root.onDrag(phase: GTK_PHASE_CAPTURE) { [weak self] in
        guard let self, isBound, let content: ListContent = self.list?.content else { return nil }
        return content.drag(from: position).map {
          ($0, content.line(at: position).dragSource?.preview)
        }
      }
    }

    /// - Parameter line: Without one, the row only holds a place that the keyboard can reach.
    func show(_ line: ListLine?) {
      guard let list, let listContent: ListContent = list.content else { return }
      for layer in [background.parent, padding.widget] { layer.isVisible = line != nil }
      guard let line else {
        root.isVisible = true
        layers.layout.height.minimum = list.rowHeight
        return offer(selecting: true, activating: false, keys: true, name: "")
      }
      let surroundings: Surroundings = list.surroundings.with(\.axis, .vertical).with(
        \.isSidebar, false
      ).with(\.formRow, listContent.isForm ? line.elements.first?.id : nil)
      content.show(
        line.elements,
        in: surroundings.with(\.place, line.button == nil ? .row : .wholeRow).with(
          \.isInTarget, line.target != nil))
      content.align(.leading)
      let backdrop: Element? = line.decoration {
        if case .rowBackground(let view) = $0 { view } else { nil }
      }
      background.show(backdrop?.children ?? [], in: surroundings)

      let canDelete: Bool = listContent.deletion(of: [position]) != nil
      let badgeText: String? = line.elements.first?.badge
      deleteButton.isVisible = listContent.isEditing && canDelete
      badge.isVisible = badgeText != nil
      if let badgeText { gtk_label_set_text(badge(), badgeText.printable) }
      chevron.isVisible = line.button?.action?.link?.pushes == true
      root.isVisible = !line.elements.isEmpty

      applyLook(of: line, in: list)

      let canSelect: Bool = listContent.canSelect(line)
      let takesKeys: Bool =
        canSelect || canDelete || line.canMove || line.target != nil || line.hasMenu
        || listContent.actsOnSelection
      // GTK gives the focus only to a selectable row, even in a list that selects nothing.
      offer(
        selecting: listContent.selection == nil ? takesKeys : canSelect,
        activating: canSelect || line.target != nil || listContent.actsOnSelection, keys: takesKeys,
        name: line.elements.map(\.name).joined(separator: " "))
    }

    private func applyLook(of line: ListLine, in list: ListWidget) {
      let isRow: Bool = line.role == .row
      let side: CGFloat = !isRow && list.look == .grouped ? 2 : 12
      let insets: EdgeInsets? = line.decoration {
        if case .rowInsets(let insets) = $0 { insets } else { nil }
      }
      padding.layout.insets = insets ?? EdgeInsets(top: 8, leading: side, bottom: 8, trailing: side)
      layers.layout.height.minimum = isRow ? list.rowHeight : 0
      let separator: Visibility? = line.decoration {
        if case .rowSeparator(let shown) = $0 { shown } else { nil }
      }
      root.setClasses([
        "item": isRow, "heading": line.role == .header, "dim-label": line.role == .footer,
        "caption": line.role == .footer, "first": line.startsGroup, "last": line.endsGroup,
        "titled": line.followsHeader, "joined": separator == .hidden,
        "current": line.target?.action?.link?.isActive == true,
      ])
      let tint: Color? = line.decoration {
        if case .separatorTint(let color) = $0 { color } else { nil }
      }
      let resolved: Color.Resolved? = line.elements.first.flatMap {
        tint?.resolve(in: $0.environment)
      }
      style.apply([resolved.map { "border-bottom-color: \($0.css)" }], to: root)
    }

    private func offer(selecting: Bool, activating: Bool, keys: Bool, name text: String) {
      gtk_list_item_set_selectable(item, selecting.gboolean)
      gtk_list_item_set_activatable(item, activating.gboolean)
      guard let row: Object else { return }
      gtk_widget_set_focusable(row(), keys.gboolean)
      if exchange(&name, with: text) != text { row.setAccessibleName(text) }
    }

    func takeFocus() {
      guard let row: Object, gtk_widget_get_focusable(row()) != 0, !row.hasFocusWithin else {
        return
      }
      gtk_widget_grab_focus(row())
    }

  }
#endif
