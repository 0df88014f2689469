#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Stacks, labels, and groups that find themselves without a container.
  final class StackWidget: Widget {
    let root: Object = .box(.vertical)
    private lazy var children: Children = Children(of: root)

    func update(_ element: Element, in surroundings: Surroundings) {
      var (axis, alignment, spacing): (Axis, Alignment, CGFloat) = (.vertical, .leading, 2)
      var parts: [Element] = element.children
      switch element.kind {
      case .stack(let own, let ownAlignment, let ownSpacing):
        (axis, alignment, spacing) = (own ?? axis, ownAlignment, ownSpacing ?? 8)
      case .label:
        (axis, spacing) = (.horizontal, surroundings.isInRow ? 12 : 6)
        parts = element.labelParts(in: surroundings)
      case .section:
        let section: SectionParts = SectionParts(element)
        parts =
          [section.header].compactMap { $0 } + section.rows + [section.footer].compactMap { $0 }
        (axis, alignment, spacing) = (surroundings.axis ?? axis, .center, 8)
      default:
        break
      }
      gtk_orientable_set_orientation(root(), axis.orientation)
      gtk_widget_set_direction(
        root(),
        element.environment.layoutDirection == .rightToLeft ? GTK_TEXT_DIR_RTL : GTK_TEXT_DIR_NONE)
      gtk_box_set_spacing(root(), max(0, spacing.pixels))
      children.show(parts, in: surroundings.with(\.axis, axis).with(\.alignment, alignment))
      children.align(alignment)
    }
  }

  extension Element {
    /// The icon and the title of a label, or the one of them that is shown.
    func labelParts(in surroundings: Surroundings) -> [Element] {
      let isKnown: Bool = !children[0].descendants.contains {
        if case .image(let image) = $0.kind {
          image.source == .symbol && !SymbolPainter.drawing(of: image.name).isKnown
        } else {
          false
        }
      }
      return switch environment.styling.label {
      case .titleOnly: [children[1]]
      case .iconOnly: [children[isKnown ? 0 : 1]]
      case .automatic where surroundings.place == .toolbar: [children[isKnown ? 0 : 1]]
      default: children
      }
    }
  }

  /// A stack in which some view has a layout priority.
  final class RankedStackWidget: Widget {
    private let layers: Layers = Layers()
    private lazy var children: Children = Children(of: root)

    var root: Object { layers.widget }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .stack(let axis?, let alignment, let spacing) = element.kind else { return }
      children.show(element.children, in: surroundings.with(\.axis, axis))
      let priorities: [Double] = element.children.map { child in
        // A spacer takes only what no other view wants.
        if case .spacer = child.kind {
          child.layoutPriority ?? -.infinity
        } else {
          child.layoutPriority ?? 0
        }
      }
      layers.arrange(
        by: RankedStack(
          axis: axis, alignment: alignment, spacing: max(0, spacing ?? 8), priorities: priorities))
    }
  }

  /// Z-stacks, geometry readers, alternatives and an app's own layouts.
  final class LayersWidget: Widget {
    private let layers: Layers = Layers()
    private lazy var children: Children = Children(of: root)

    var root: Object { layers.widget }

    func update(_ element: Element, in surroundings: Surroundings) {
      func depth(_ element: Element) -> Double {
        element.decoration { if case .zIndex(let depth) = $0 { depth } else { nil } } ?? 0
      }
      var inside: Surroundings = surroundings.with(\.axis, nil)
      if case .stack(_, let alignment, _) = element.kind { inside.alignment = alignment }
      children.show(element.children.sorted { depth($0) < depth($1) }, in: inside)
      switch element.kind {
      case .stack(_, let alignment, _):
        layers.layout.alignment = alignment
      case .alternatives(let axes):
        layers.arrange(by: FirstThatFits(axes: axes))
      case .custom(let layout):
        layers.arrange(
          by: CustomArrangement(
            layout: layout, priorities: element.children.map { $0.layoutPriority ?? 0 }))
        root.expansion = .horizontal
      case .measured(let report):
        layers.layout = LayerLayout(alignment: .topLeading, yieldingAxes: .both)
        layers.onResize = report
        root.expansion = .both
      default:
        break
      }
    }
  }
#endif
