#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A way for a ``Layers`` widget to size itself and place its children.
  protocol Arrangement {
    typealias Request = (minimum: CGFloat, natural: CGFloat)

    func measure(_ children: [WidgetPointer], along axis: Axis, across: CGFloat?) -> Request
    func allocate(_ children: [WidgetPointer], in size: CGSize)
  }

  /// A stack that serves its children in order of priority, where GTK's box treats all alike.
  struct RankedStack: Arrangement {
    let axis: Axis
    let alignment: Alignment
    let spacing: CGFloat
    let priorities: [Double]

    func measure(_ children: [WidgetPointer], along direction: Axis, across: CGFloat?) -> Request {
      if direction == axis {
        let requests: [Request] = requests(of: children, across: across)
        let gaps: CGFloat = spacing * CGFloat(max(0, children.count - 1))
        return (requests.map(\.minimum).reduce(gaps, +), requests.map(\.natural).reduce(gaps, +))
      }
      let widths: [CGFloat]? = across.flatMap {
        axis == .horizontal ? lengths(of: children, in: $0, across: nil) : nil
      }
      let requests: [Request] = children.indices.map {
        children[$0].request(along: direction, across: widths?[$0])
      }
      return (requests.map(\.minimum).max() ?? 0, requests.map(\.natural).max() ?? 0)
    }

    func allocate(_ children: [WidgetPointer], in size: CGSize) {
      let isRow: Bool = axis == .horizontal
      let lengths: [CGFloat] = lengths(
        of: children, in: isRow ? size.width : size.height, across: size.width)
      var start: CGFloat = 0
      for (child, length) in zip(children, lengths) {
        let cell: CGRect =
          isRow
          ? CGRect(x: start, y: 0, width: length, height: size.height)
          : CGRect(x: 0, y: start, width: size.width, height: length)
        LayerLayout(alignment: alignment, offset: CGSize(width: cell.minX, height: cell.minY))
          .allocate([child], in: cell.size)
        start += length + spacing
      }
    }

    private func requests(of children: [WidgetPointer], across: CGFloat?) -> [Request] {
      children.map { child in
        let width: CGFloat? = across.map { max($0, child.request(along: .horizontal).minimum) }
        return child.request(along: axis, across: axis == .vertical ? width : nil)
      }
    }

    /// Each rank in turn grows to its natural length, and then its greedy views take what is left.
    private func lengths(of children: [WidgetPointer], in room: CGFloat, across: CGFloat?)
      -> [CGFloat]
    {
      let requests: [Request] = requests(of: children, across: across)
      var lengths: [CGFloat] = requests.map(\.minimum)
      var spare: CGFloat = max(0, room - lengths.reduce(spacing * CGFloat(children.count - 1), +))

      func share(among indices: [Int], wanting want: (Int) -> CGFloat) {
        for (served, index) in indices.sorted(by: { want($0) < want($1) }).enumerated() {
          let extra: CGFloat = min(
            want(index), (spare / CGFloat(indices.count - served)).rounded(.down))
          lengths[index] += extra
          spare -= extra
        }
      }
      for priority in Set(priorities).sorted(by: >) {
        let rank: [Int] = zip(children.indices, priorities).filter { $1 == priority }.map(\.0)
        share(among: rank) { requests[$0].natural - requests[$0].minimum }
        share(among: rank.filter { children[$0].expands(axis) }) { _ in .infinity }
      }
      return lengths
    }
  }

  /// Shifts a view so that a place in it lies where its own alignment would.
  struct Guided: Arrangement {
    let axis: Axis
    let placement: Placement
    /// Nil if the stack has another alignment.
    let place: ((ViewDimensions) -> CGFloat)?

    func measure(_ children: [WidgetPointer], along axis: Axis, across: CGFloat?) -> Request {
      LayerLayout().measure(children, along: axis, across: across)
    }

    func allocate(_ children: [WidgetPointer], in size: CGSize) {
      let usual: CGFloat = (axis == .horizontal ? size.width : size.height) * placement.fraction
      let shift: CGFloat = usual - (place?(ViewDimensions(size)) ?? usual)
      LayerLayout(
        sizingChild: 0,
        offset: axis == .horizontal
          ? CGSize(width: shift, height: 0) : CGSize(width: 0, height: shift)
      )
      .allocate(children, in: size)
    }
  }

  /// Shows the first child whose natural size fits, or else the last.
  struct FirstThatFits: Arrangement {
    let axes: Axis.Set

    func measure(_ children: [WidgetPointer], along axis: Axis, across: CGFloat?) -> Request {
      let room: CGSize = CGSize(
        width: axis == .vertical ? across ?? .infinity : .infinity, height: .infinity)
      let roomy: [WidgetPointer] = choice(among: children, in: room)
      let tight: [WidgetPointer] = axes.contains(axis.set) ? children.suffix(1) : roomy
      let minimum: CGFloat = LayerLayout().measure(tight, along: axis, across: across).minimum
      return (
        minimum, max(minimum, LayerLayout().measure(roomy, along: axis, across: across).natural)
      )
    }

    func allocate(_ children: [WidgetPointer], in size: CGSize) {
      let shown: [WidgetPointer] = choice(among: children, in: size)
      for child in children { gtk_widget_set_child_visible(child, shown.contains(child).gboolean) }
      LayerLayout().allocate(shown, in: size)
    }

    private func choice(among children: [WidgetPointer], in room: CGSize) -> [WidgetPointer] {
      let fitting: WidgetPointer? = children.first {
        (!axes.contains(.horizontal) || $0.naturalSize.width <= room.width)
          && (!axes.contains(.vertical) || $0.naturalSize.height <= room.height)
      }
      return fitting.map { [$0] } ?? children.suffix(1)
    }
  }
#endif
