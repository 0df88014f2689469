#if GTK
  import QuireCAdwaita
  import QuireViews

  /// An app's own `Layout`.
  struct CustomArrangement: Arrangement {
    let layout: CustomLayout
    let priorities: [Double]

    func measure(_ children: [WidgetPointer], along axis: Axis, across: CGFloat?) -> Request {
      let subviews: LayoutSubviews = subviews(of: children) { _, _ in }
      func size(at width: CGFloat?) -> CGSize {
        layout.size(ProposedViewSize(width: width, height: nil), subviews)
      }
      guard axis == .horizontal else { return (0, size(at: across ?? 1e5).height) }
      // Many layouts take all the width that they are offered, so their widest view says how little will do.
      let least: CGFloat = children.map { $0.request(along: axis).minimum }.max() ?? 0
      let ideal: CGFloat = size(at: nil).width
      return (least, max(least, ideal.isFinite ? ideal : 0))
    }

    func allocate(_ children: [WidgetPointer], in size: CGSize) {
      var frames: [CGRect] = children.map { CGRect(origin: .zero, size: $0.naturalSize) }
      layout.place(size, subviews(of: children) { frames[$0] = $1 })
      for (child, frame) in zip(children, frames) {
        LayerLayout(sizingChild: 0, offset: CGSize(width: frame.minX, height: frame.minY)).allocate(
          [child], in: frame.size)
      }
    }

    private func subviews(of children: [WidgetPointer], put: @escaping (Int, CGRect) -> Void)
      -> LayoutSubviews
    {
      children.enumerated().map { index, child in
        func length(_ axis: Axis, in room: CGFloat?, across: CGFloat? = nil) -> CGFloat {
          let request: Request = child.request(along: axis, across: across)
          guard let room, room.isFinite else { return request.natural }
          return max(request.minimum, child.expands(axis) ? room : min(room, request.natural))
        }
        return LayoutSubview(priority: priorities.dropFirst(index).first ?? 0) { proposal in
          let width: CGFloat = length(.horizontal, in: proposal.width)
          return CGSize(width: width, height: length(.vertical, in: proposal.height, across: width))
        } put: {
          put(index, $0)
        }
      }
    }
  }
#endif
