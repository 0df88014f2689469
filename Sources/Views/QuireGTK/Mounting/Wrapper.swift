#if GTK
  import QuireCAdwaita
  import QuireViews

  /// The widget for one modifier.
  @MainActor
  final class Wrapper {
    private let layers: Layers
    private let content: Object
    private let control: Object
    private var wrapping: Wrapping
    private weak var element: Element?
    private var isEnabled: Bool = true
    private var surroundings: Surroundings = Surroundings()
    private var style: InlineStyle = InlineStyle()
    private var containerSize: CGSize?
    /// A background, an overlay or a mask.
    private var layer: Children?

    var root: Object { layers.widget }

    /// Nil while the view takes no input.
    private var enabledWrapping: Wrapping? { isEnabled ? wrapping : nil }

    init(_ wrapping: Wrapping, around content: Object, control: Object) {
      self.wrapping = wrapping
      self.content = content
      self.control = control
      layers = Layers(children: [content])
      listen()
    }

    /// - Parameter isProportional: Whether the content's width follows from its height.
    func update(
      _ new: Wrapping, of element: Element, in surroundings: Surroundings,
      isProportional: Bool
    ) {
      let environment: EnvironmentValues = element.environment
      (wrapping, self.element) = (new, element)
      (isEnabled, self.surroundings) = (environment.isEnabled, surroundings)
      var layout: LayerLayout = LayerLayout(sizingChild: 0)
      var expansion: Axis.Set = content.expansion
      switch new {
      case .padding(let insets):
        layout.insets = insets
      case .frame(let width, let height, let alignment):
        layout = LayerLayout(alignment: alignment, width: width, height: height)
        if isProportional, height.maximum?.isFinite == true { expansion.remove(.horizontal) }
        for (axis, maximum) in [(Axis.Set.horizontal, width.maximum), (.vertical, height.maximum)] {
          if let maximum {
            expansion = maximum.isFinite ? expansion.subtracting(axis) : expansion.union(axis)
          }
        }
      case .aspectRatio(let ratio, let mode) where expansion == .both:
        (layout.proportion, layout.ratio) = (mode, ratio)
        if mode == .fit { expansion = .horizontal }
      case .fixedSize(let axes):
        layout.rigidAxes = axes
        expansion.subtract(axes)
      case .unsized(let axes):
        layout.yieldingAxes = axes
        expansion.subtract(axes)
      case .shrinking(let factor) where environment.lineLimit == 1:
        layout.leastScale = max(0.1, min(factor, 1))
      case .transform(let offset, let scale, let rotation, let anchor):
        (layout.offset, layout.scale, layout.rotation, layout.anchor) = (
          offset, scale, rotation, anchor
        )
      case .background(let element, let alignment):
        layout = LayerLayout(alignment: alignment, sizingChild: 1)
        show(element, isBehind: true, in: surroundings)
      case .overlay(let element, let alignment):
        layout.alignment = alignment
        show(element, isBehind: false, in: surroundings)
      case .mask(let element, let alignment):
        (layout.alignment, layers.compositing) = (alignment, .mask)
        show(element, isBehind: false, in: surroundings)
        gtk_widget_set_can_target(layer?.parent(), 0)
      case .containerFrame(let axes, let alignment, let length):
        func extent(_ axis: Axis, _ room: CGFloat?) -> Extent {
          guard axes.contains(axis.set), let own: CGFloat = room.map({ max(0, length($0, axis)) })
          else { return Extent() }
          return Extent(ideal: own, maximum: own)
        }
        layout = LayerLayout(
          alignment: alignment, width: extent(.horizontal, containerSize?.width),
          height: extent(.vertical, containerSize?.height),
          yieldingAxes: axes)
        expansion.subtract(axes)
      case .guide(let axis, let placement, let place):
        let own: Placement =
          axis == .horizontal
          ? surroundings.alignment.horizontal.placement : surroundings.alignment.vertical.placement
        layers.arrange(
          by: Guided(
            axis: axis, placement: placement,
            place: own == placement && surroundings.axis != axis ? place : nil))
      default:
        applyEffect(environment: environment)
      }
      layers.layout = layout
      root.expansion = expansion
    }

    private func applyEffect(environment: EnvironmentValues) {
      switch wrapping {
      case .opacity(let opacity):
        gtk_widget_set_opacity(root(), opacity)
        gtk_widget_set_can_target(root(), (opacity > 0).gboolean)
      case .clip(let radii):
        gtk_widget_set_overflow(root(), GTK_OVERFLOW_HIDDEN)
        let lengths: String = radii.map { "\(max(0, $0.pixels))px" }.joined(separator: " ")
        style.apply(["border-radius: \(lengths)"], to: root)
      case .shadow(let color, let radius, let offset):
        style.apply(
          ["filter: \(Color.shadowCSS(color, radius: radius, offset: offset, in: environment))"],
          to: root)
      case .blur(let radius):
        style.apply(["filter: blur(\(max(0, radius.pixels))px)"], to: root)
      case .saturation(let amount):
        style.apply(["filter: saturate(\(max(0, CGFloat(amount * 100).pixels))%)"], to: root)
      case .filter(let filter):
        style.apply(["filter: \(filter.css)"], to: root)
      case .blend(let mode):
        layers.compositing = mode == .normal ? nil : .blend(mode)
      case .multiply(let color):
        layers.compositing = .multiply(color.resolve(in: environment))
      case .pinned:
        root.setClasses(["pinned": true])
      case .coordinateSpace(let space):
        root.coordinateSpace = space
      case .scrollTargets:
        root.setClasses(["scroll-targets": true])
      case .hitTesting(let isEnabled):
        gtk_widget_set_can_target(root(), isEnabled.gboolean)
      case .help(let text):
        gtk_widget_set_tooltip_text(control(), text.printable)
      case .focus(let focus) where focus.value != root.hasFocusWithin:
        Renderer.afterRender { [weak self] in self?.moveFocus() }
      default:
        break
      }
    }

    private func show(_ element: Element, isBehind: Bool, in surroundings: Surroundings) {
      if layer == nil {
        let holder: Object = Layers(LayerLayout(sizingChild: 0)).widget
        gtk_widget_insert_after(holder(), root(), isBehind ? nil : content())
        layer = Children(of: holder)
      }
      layer?.show([element], in: surroundings.with(\.place, .content))
    }

    private func moveFocus() {
      guard case .focus(let focus) = wrapping, focus.value != root.hasFocusWithin else { return }
      if !focus.value {
        Renderer.updating { gtk_root_set_focus(gtk_widget_get_root(root()), nil) }
      } else if gtk_widget_get_root(root()) != nil, gtk_widget_grab_focus(control()) == 0 {
        gtk_widget_child_focus(root(), GTK_DIR_TAB_FORWARD)
      }
    }

    private func listen() {
      switch wrapping {
      case .tap:
        root.addController(gtk_gesture_click_new()).onInput("released") { [weak self] signal in
          guard let self, isEnabled, case .tap(let count, let action) = wrapping else { return }
          guard signal.int(1).isMultiple(of: max(count, 1)) else { return }
          if surroundings.isInTarget { signal.claimGesture() }
          action(signal.point(2))
        }
      case .longPress:
        root.followLongPresses { [weak self] in
          if case .longPress(let press) = self?.enabledWrapping { press } else { nil }
        }
      case .drag:
        root.followDrags { [weak self] in
          if case .drag(let gesture) = self?.enabledWrapping { gesture } else { nil }
        }
      case .magnify:
        root.followPinches { [weak self] in
          if case .magnify(let gesture) = self?.enabledWrapping { gesture } else { nil }
        }
      case .draggable:
        root.onDrag { [weak self] in
          guard case .draggable(let source) = self?.enabledWrapping else {
            return nil
          }
          return (Drag([source.item()]), source.preview)
        }
      case .dropOnto, .dropBeside:
        root.dropZone = { [weak self] in self?.landing(of: $0, at: $1) }
      case .located:
        return root.afterEachFrame { [weak self] in
          if let self, case .located(let report) = wrapping { report(root.origins) }
        }
      case .containerFrame:
        return root.afterEachFrame { [weak self] in
          guard let self, let element,
            exchange(&containerSize, with: root.containerSize) != containerSize
          else { return }
          update(wrapping, of: element, in: surroundings, isProportional: false)
        }
      case .adjustable:
        gtk_widget_set_focusable(root(), 1)
        root.onKey { [weak self] keys in
          guard case .adjustable(let adjust) = self?.enabledWrapping,
            keys.modifiers.isEmpty,
            [.leftArrow, .rightArrow].contains(keys.key)
          else { return false }
          adjust(keys.key == .rightArrow ? .increment : .decrement)
          return true
        }
      case .hover:
        onEnterAndLeave(gtk_event_controller_motion_new()) {
          if case .hover(let action) = $0 { action($1) }
        }
      case .focus:
        onEnterAndLeave(gtk_event_controller_focus_new()) {
          if case .focus(let focus) = $0 { focus.set($1) }
        }
      case .contextMenu:
        root.onSecondaryClick { [weak self] point in
          // A row shows the menus of all its parts as one.
          guard let self, !surroundings.isInRow, case .contextMenu(let menu) = wrapping else {
            return false
          }
          return PopUpMenu.show(MenuItem.items(in: menu.children), over: root, at: point)
        }
      default:
        return
      }
      layers.isSolid = true
    }

    private func landing(of drag: Drag, at point: CGPoint) -> Landing? {
      if case .dropOnto(let target) = wrapping, isEnabled,
        drag.items.contains(where: target.accepts)
      {
        return Landing(widget: root, mark: .inside, isTargeted: target.isTargeted) {
          target.drop(drag.items, at: point)
        }
      }
      // A list serves the whole of its rows.
      guard case .dropBeside = wrapping, !surroundings.isInRow else { return nil }
      let isAcross: Bool = surroundings.axis == .horizontal
      let isAfter: Bool = isAcross ? point.x > root.size.width / 2 : point.y > root.size.height / 2
      root.setClasses(["across": isAcross])
      return element?.insertion(of: drag.items, after: isAfter).map {
        Landing(widget: root, mark: isAfter ? .after : .before, perform: $0)
      }
    }

    private func onEnterAndLeave(
      _ new: OpaquePointer, _ handler: @escaping @MainActor (Wrapping, Bool) -> Void
    ) {
      let controller: Object = root.addController(new)
      for (signal, isInside) in [("enter", true), ("leave", false)] {
        controller.on(signal) { [weak self] _ in if let self { handler(wrapping, isInside) } }
      }
    }
  }
#endif
