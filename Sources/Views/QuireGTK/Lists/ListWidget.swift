#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A list or a form. GTK's model holds only a count; rows come from the content as GTK binds them.
  ///
  /// GTK binds about 200 rows, far more than it shows. In a list longer than that, a bound row stays
  /// blank and unevaluated until a layout brings it near the screen.
  final class ListWidget: Widget {
    private static let poolSize: Int = 200
    /// How many rows beyond each edge are kept ready, so that none changes height in sight.
    private static let margin: Int = 4

    private let model: Object = Object(gtk_string_list_new(nil))
    private let view: Object = Object(gtk_list_view_new(nil, nil))
    private let clamp: Object = Object(adw_clamp_scrollable_new())
    private let scroller: Object = .scroller()
    private(set) lazy var root: Object = Layers(LayerLayout(sizingChild: 0), children: [scroller])
      .widget

    private(set) var content: ListContent?
    private(set) var look: Look.List = .plain
    /// The least height of a row.
    private(set) var rowHeight: CGFloat = 0
    private(set) var surroundings: Surroundings = Surroundings()

    private var selectionModel: Object?
    private var style: InlineStyle = InlineStyle()
    private var selectsMany: Bool?
    private var keys: [Int] = []
    private var selectedKeys: Set<Int> = []
    private var slots: [gpointer: RowSlot] = [:]
    private var isSplicing: Bool = false
    /// The frame in which blank rows were last filled.
    private var filledFrame: gint64?

    var control: Object { view }

    init() {
      let factory: Object = Object(gtk_signal_list_item_factory_new())
      factory.on("bind") { [weak self] in self?.bind($0.object(1)) }
      factory.on("unbind") { [weak self] in self?.slots[$0.object(1)]?.isBound = false }
      factory.on("teardown") { [weak self] in self?.slots[$0.object(1)] = nil }
      gtk_list_view_set_factory(view(), factory())
      adw_clamp_scrollable_set_child(clamp(), view())
      // The clamp hands this on. Without it, rows get their least height.
      gtk_scrollable_set_vscroll_policy(clamp(), GTK_SCROLL_NATURAL)
      gtk_scrolled_window_set_child(scroller(), clamp())
      root.expansion = .both
      root.dropZone = { [weak self] in self?.landing(of: $0, at: $1) }
      view.onInput("activate") { [weak self] signal in
        let position: Int = Int(signal.unsigned(1))
        self?.content?.primaryAction(at: position)?() ?? self?.activate(position)
      }
      view.onKey { [weak self] in self?.press($0) ?? false }
      view.on("realize") { [weak self] _ in self?.followLayouts() }
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .list(let content) = element.kind else { return }
      let focus: (key: Int, position: Int)? = focusedSlot.map { (keys[$0.position], $0.position) }
      (self.content, self.surroundings) = (content, surroundings)
      applyStyle(element.environment, isForm: content.isForm)

      isSplicing = true
      useSelectionModel(selectsMany: content.selection?.allowsMany)
      let hasMoved: Bool = splice(to: content.keys)
      showSelection(content.selectedPositions)
      if let position: Int = element.takeRequestedLine() { scroll(to: position) }
      isSplicing = false

      for slot in boundSlots { refresh(slot) }
      content.keep(boundSlots.filter { !$0.isBlank }.map(\.position))
      if hasMoved, let focus { restoreFocus(key: focus.key, position: focus.position) }
    }

    private var boundSlots: [RowSlot] {
      slots.values.filter { $0.isBound && keys.indices.contains($0.position) }
    }

    private var focusedSlot: RowSlot? { boundSlots.first { $0.row?.hasFocusWithin == true } }

    private func bind(_ item: gpointer) {
      let slot: RowSlot = slots[item] ?? RowSlot(item: OpaquePointer(item), list: self)
      slots[item] = slot
      slot.isBound = true
      slot.isBlank = true
      // Between two splices a position means nothing yet.
      guard !isSplicing, keys.indices.contains(slot.position) else { return }
      Renderer.updating { refresh(slot) }
    }

    private func refresh(_ slot: RowSlot) {
      if keys.count <= Self.poolSize { slot.isBlank = false }
      slot.show(slot.isBlank ? nil : content?.line(at: slot.position))
    }

    private func followLayouts() {
      let clock: OpaquePointer = gtk_widget_get_frame_clock(view())
      Object(sharing: UnsafeMutableRawPointer(clock)).on("layout", owner: view) { [weak self] _ in
        guard let self, !blanksOnScreen.isEmpty else { return }
        // Filling rows makes GTK lay the same frame out again, which it does only a few times.
        let frame: gint64 = gdk_frame_clock_get_frame_counter(clock)
        if exchange(&filledFrame, with: frame) == frame {
          MainLoop.schedule { [weak self] in self?.fillBlanks() }
        } else {
          fillBlanks()
        }
      }
    }

    private var blanksOnScreen: [RowSlot] {
      guard keys.count > Self.poolSize else { return [] }
      let bound: [RowSlot] = boundSlots
      let shown: [Int] = bound.filter(\.isOnScreen).map(\.position)
      guard let first: Int = shown.min(), let last: Int = shown.max() else { return [] }
      return bound.filter {
        $0.isBlank && (first - Self.margin...last + Self.margin).contains($0.position)
      }
    }

    private func fillBlanks() {
      Renderer.updating {
        for slot in blanksOnScreen {
          slot.isBlank = false
          refresh(slot)
        }
      }
    }

    private func applyStyle(_ environment: EnvironmentValues, isForm: Bool) {
      let styling: Styling = environment.styling
      look =
        styling.list == .automatic ? (surroundings.isSidebar ? .sidebar : .grouped) : styling.list
      if isForm { look = styling.form == .columns ? .plain : .grouped }
      rowHeight = environment.defaultMinListRowHeight
      if rowHeight <= 0 { rowHeight = look == .grouped ? 48 : 36 }
      view.setClasses([
        "rows": true, "grouped": look == .grouped, "navigation-sidebar": look == .sidebar,
        "separated": look == .plain && !isForm,
        "bare": isForm || styling.scrollBackground == .hidden,
      ])
      let sides: [(Edge, String)] = [
        (.top, "top"), (.leading, "left"), (.bottom, "bottom"), (.trailing, "right"),
      ]
      style.apply(
        sides.map { edge, name in
          styling.scrolling.margin(at: edge).map { "padding-\(name): \(max(0, $0.pixels))px" }
        }, to: view)
      adw_clamp_scrollable_set_maximum_size(clamp(), look == .grouped ? 720 : 100_000)
      adw_clamp_scrollable_set_tightening_threshold(clamp(), look == .grouped ? 600 : 100_000)
      gtk_scrolled_window_set_propagate_natural_height(scroller(), isForm.gboolean)
      scroller.setScrolling(.vertical, environment: environment)
    }

    /// - Returns: Whether anything changed.
    private func splice(to new: [Int]) -> Bool {
      let steps: [Splice] = Splice.steps(from: exchange(&keys, with: new), to: new)
      let wasAtTop: Bool =
        gtk_adjustment_get_value(gtk_scrolled_window_get_vadjustment(scroller())) == 0
      "".withCString { blank in
        for step in steps {
          gtk_string_list_splice(
            model(), guint(step.position), guint(step.removed),
            Array(repeating: blank, count: step.inserted) + [nil])
        }
      }
      // GTK holds the first visible row in place, which would hide a new row above it.
      if wasAtTop, !steps.isEmpty, !keys.isEmpty { scroll(to: 0) }
      return !steps.isEmpty
    }

    private func scroll(to position: Int) {
      gtk_widget_activate_action_variant(
        view(), "list.scroll-to-item", g_variant_new_uint32(guint32(position)))
    }

    private func restoreFocus(key: Int, position: Int) {
      let target: Int =
        keys.firstIndex(of: key) ?? keys.firstIndex(where: selectedKeys.contains)
        ?? min(position, keys.count - 1)
      guard let row: Object = boundSlots.first(where: { $0.position == target })?.row,
        !row.hasFocusWithin
      else { return }
      gtk_widget_grab_focus(row())
    }

    // MARK: Selection

    private func useSelectionModel(selectsMany new: Bool?) {
      guard selectionModel == nil || selectsMany != new else { return }
      selectsMany = new
      let items: OpaquePointer = OpaquePointer(g_object_ref(model.raw))
      let selection: Object =
        switch new {
        case nil: Object(gtk_no_selection_new(items))
        case true?: Object(gtk_multi_selection_new(items))
        case false?: Object(gtk_single_selection_new(items))
        }
      if new == false {
        gtk_single_selection_set_autoselect(selection(), 0)
        gtk_single_selection_set_can_unselect(selection(), 1)
      }
      selection.onInput("selection-changed") { [weak self] _ in self?.readSelection() }
      selectionModel = selection
      gtk_list_view_set_model(view(), selection())
    }

    private var selectionOnScreen: Set<Int> {
      let bits: OpaquePointer = gtk_selection_model_get_selection(selectionModel?())
      defer { gtk_bitset_unref(bits) }
      return Set((0..<guint(gtk_bitset_get_size(bits))).map { Int(gtk_bitset_get_nth(bits, $0)) })
    }

    private func readSelection() {
      let positions: Set<Int> = selectionOnScreen
      selectedKeys = Set(positions.map { keys[$0] })
      content?.select(positions)
    }

    private func showSelection(_ positions: Set<Int>) {
      let shown: Set<Int> = selectionOnScreen
      for position in shown.subtracting(positions) {
        gtk_selection_model_unselect_item(selectionModel?(), guint(position))
      }
      for position in positions.subtracting(shown) {
        gtk_selection_model_select_item(selectionModel?(), guint(position), 0)
      }
      let old: Set<Int> = exchange(&selectedKeys, with: Set(positions.map { keys[$0] }))
      if let chosenByApp: Int = positions.filter({ !old.contains(keys[$0]) }).min() {
        scroll(to: chosenByApp)
        if gtk_widget_get_mapped(view()) != 0 { surroundings.split?.advance() }
      }
    }

    // MARK: Input

    func activate(_ position: Int) {
      guard let content, case let line = content.line(at: position) else { return }
      if content.canSelect(line) || line.target?.action?.link != nil {
        surroundings.split?.advance()
      }
      if let button: Element = line.target, button.environment.isEnabled {
        button.action?.perform()
      }
    }

    private func landing(of drag: Drag, at point: CGPoint) -> Landing? {
      guard let content else { return nil }
      let shown: [RowSlot] = boundSlots.filter { $0.isOnScreen && !$0.isBlank }.sorted {
        $0.position < $1.position
      }
      for slot in shown {
        let (y, height): (CGFloat, CGFloat) = (
          root.convert(point, to: slot.root).y, slot.root.size.height
        )
        // While the list scrolls, the rows under the pointer may have yet to be laid out.
        guard y < height || slot === shown.last && slot.position < content.count - 1 else {
          continue
        }
        let isAfter: Bool = y > height / 2
        return content.drop(drag, at: slot.position, after: isAfter).map {
          Landing(widget: slot.root, mark: isAfter ? .after : .before, perform: $0)
        }
      }
      guard let (gap, perform) = content.dropAtEnd(drag) else { return nil }
      let last: Object? = shown.first { $0.position == gap - 1 }?.root
      return Landing(widget: last ?? root, mark: last == nil ? .inside : .after, perform: perform)
    }

    /// Selects a row and opens its menu, in that order, since the items may act on the selection.
    func showMenu(of slot: RowSlot, at point: CGPoint) -> Bool {
      guard let content, case let position = slot.position, !content.menu(at: position).isEmpty
      else { return false }
      if content.canSelect(content.line(at: position)) {
        Renderer.act { content.select(content.companions(of: position)) }
      }
      slot.takeFocus()
      let place: CGPoint = slot.root.convert(point, to: root)
      Renderer.afterRender { [weak self, key = keys[position]] in
        guard let self, let position: Int = keys.firstIndex(of: key) else { return }
        let items: [MenuItem]? = self.content?.menu(at: position) { [weak self] in self?.content }
        PopUpMenu.show(items ?? [], over: root, at: place)
      }
      return true
    }

    private func press(_ shortcut: KeyboardShortcut) -> Bool {
      guard let content, let slot: RowSlot = focusedSlot else { return false }
      let selected: Set<Int> = content.selectedPositions
      let rows: [Int] = (selected.isEmpty ? [slot.position] : selected).sorted()
      let action: (@MainActor () -> Void)?
      switch (shortcut.key, shortcut.modifiers) {
      case (.deleteForward, []): action = content.deletion(of: rows)
      case (.upArrow, .option): action = content.move(of: rows, to: rows[0] - 1)
      case (.downArrow, .option): action = content.move(of: rows, to: rows[rows.count - 1] + 2)
      case (.menu, []): return showMenu(of: slot, at: CGPoint(x: 24, y: 24))
      default: return false
      }
      action?()
      return action != nil
    }
  }
#endif
