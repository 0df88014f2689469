#if GTK
  import QuireCAdwaita
  import QuireViews

  /// How a ``Layers`` widget sizes itself and places its children, which lie one over the other.
  ///
  /// This covers what GTK's own containers lack: a largest size, alignment inside a frame, and
  /// backgrounds that take their size from the content.
  struct LayerLayout: Arrangement, Equatable {
    var alignment: Alignment = .center
    var insets: EdgeInsets = EdgeInsets()
    var width: Extent = Extent()
    var height: Extent = Extent()
    /// The one child that decides the size. Without it, they all do.
    var sizingChild: Int?
    /// The directions in which the children never get less than their natural size.
    var rigidAxes: Axis.Set = []
    /// The directions in which the widget may be smaller than its children.
    var yieldingAxes: Axis.Set = []
    var proportion: ContentMode?
    /// Width over height, for `proportion`. Without it, the child's own is used.
    var ratio: CGFloat?
    /// How far the child may be scaled down to keep its natural width.
    var leastScale: CGFloat = 1
    var offset: CGSize = .zero
    var scale: CGSize?
    var rotation: Angle = .zero
    var anchor: UnitPoint = .center

    func measure(_ children: [WidgetPointer], along axis: Axis, across: CGFloat?) -> Request {
      let (extent, other): (Extent, Extent) =
        axis == .horizontal ? (width, height) : (height, width)
      let room: CGFloat? = (across.map(other.limiting) ?? other.fixed).map {
        max(0, $0 - padding(axis.other))
      }
      var request: Request = (0, 0)
      var isGreedy: Bool = axis == .horizontal
      for (index, child) in children.enumerated() where index == sizingChild ?? index {
        let own: Request = self.request(of: child, along: axis, across: room)
        request = (max(request.minimum, own.minimum), max(request.natural, own.natural))
        isGreedy = isGreedy || child.expands(axis)
      }
      if yieldingAxes.contains(axis.set) { request.minimum = 0 }
      request = (request.minimum + padding(axis), request.natural + padding(axis))
      if isGreedy, let maximum: CGFloat = extent.maximum, maximum.isFinite {
        request.natural = maximum
      }
      let minimum: CGFloat = max(0, extent.limiting(request.minimum))
      return (minimum, max(minimum, extent.limiting(extent.ideal ?? request.natural)))
    }

    func allocate(_ children: [WidgetPointer], in size: CGSize) {
      let area: CGSize = CGSize(
        width: max(0, size.width - padding(.horizontal)),
        height: max(0, size.height - padding(.vertical)))
      for (index, child) in children.enumerated() {
        let own: CGSize = self.size(of: child, in: area, fills: index == sizingChild)
        let origin: CGPoint = CGPoint(
          x: insets.leading + alignment.horizontal.placement.offset(for: area.width - own.width),
          y: insets.top + alignment.vertical.placement.offset(for: area.height - own.height))
        gtk_widget_allocate(
          child, own.width.pixels, own.height.pixels, -1, transform(of: own, at: origin, in: area))
      }
    }

    private func request(of child: WidgetPointer, along axis: Axis, across: CGFloat?) -> Request {
      if proportion != nil, let across {
        let length: CGFloat =
          axis == .horizontal ? across * ratio(of: child) : across / ratio(of: child)
        return (0, length)
      }
      var length: CGFloat?
      if let across, axis == .vertical {
        length = self.length(of: child, along: .horizontal, in: across)
      } else if let across, height.fixed != nil, child.isLayers {
        // Only a fixed height says anything about a width.
        length = max(across, child.request(along: .vertical).minimum)
      }
      let request: Request = child.request(along: axis, across: length)
      return rigidAxes.contains(axis.set) ? (request.natural, request.natural) : request
    }

    private func size(of child: WidgetPointer, in area: CGSize, fills: Bool) -> CGSize {
      if leastScale < 1, child.naturalSize.width > area.width {
        let width: CGFloat = max(
          child.request(along: .horizontal).minimum,
          min(child.naturalSize.width, area.width / leastScale))
        return CGSize(width: width, height: child.naturalSize.height)
      }
      if let proportion {
        let widths: [CGFloat] = [area.width, area.height * ratio(of: child)].sorted()
        let width: CGFloat = max(
          widths[proportion == .fit ? 0 : 1], child.request(along: .horizontal).minimum)
        return CGSize(
          width: width,
          height: max(
            width / ratio(of: child), child.request(along: .vertical, across: width).minimum))
      }
      let width: CGFloat = length(of: child, along: .horizontal, in: area.width, fills: fills)
      return CGSize(
        width: width,
        height: length(of: child, along: .vertical, in: area.height, across: width, fills: fills))
    }

    private func length(
      of child: WidgetPointer, along axis: Axis, in room: CGFloat, across: CGFloat? = nil,
      fills: Bool = false
    ) -> CGFloat {
      let request: Request = child.request(along: axis, across: across)
      if rigidAxes.contains(axis.set) { return request.natural }
      return max(request.minimum, fills || child.expands(axis) ? room : min(request.natural, room))
    }

    private func ratio(of child: WidgetPointer) -> CGFloat {
      let own: CGFloat = ratio ?? child.naturalSize.width / child.naturalSize.height
      return own.isFinite && own > 0 ? own : 1
    }

    private func padding(_ axis: Axis) -> CGFloat {
      axis == .horizontal ? insets.leading + insets.trailing : insets.top + insets.bottom
    }

    private func transform(of size: CGSize, at origin: CGPoint, in area: CGSize) -> OpaquePointer? {
      func translated(_ transform: OpaquePointer?, _ x: CGFloat, _ y: CGFloat) -> OpaquePointer? {
        var point: graphene_point_t = graphene_point_t(x: Float(x.pixels), y: Float(y.pixels))
        return gsk_transform_translate(transform, &point)
      }
      var transform: OpaquePointer? = translated(
        nil, origin.x + offset.width, origin.y + offset.height)
      let fit: CGFloat = min(area.width / size.width, area.height / size.height)
      let scale: CGSize? =
        leastScale < 1 && fit < 1 ? CGSize(width: fit, height: fit) : scale
      guard scale != nil || rotation != .zero else { return transform }
      func usable(_ factor: CGFloat?) -> Float {
        factor.map { $0.isFinite && abs($0) > 0.001 ? Float($0) : 0.001 } ?? 1
      }
      transform = translated(transform, size.width * anchor.x, size.height * anchor.y)
      transform = gsk_transform_rotate(transform, Float(rotation.degrees))
      transform = gsk_transform_scale(transform, usable(scale?.width), usable(scale?.height))
      return translated(transform, -size.width * anchor.x, -size.height * anchor.y)
    }
  }

  extension Extent {
    var fixed: CGFloat? { minimum == maximum && minimum?.isFinite == true ? minimum : nil }

    fileprivate func limiting(_ length: CGFloat) -> CGFloat {
      max(minimum.flatMap { $0.isFinite ? $0 : nil } ?? 0, min(length, maximum ?? .infinity))
    }
  }

  extension Axis {
    var other: Axis { self == .horizontal ? .vertical : .horizontal }
  }

  extension Placement {
    func offset(for slack: CGFloat) -> CGFloat {
      self == .start ? 0 : self == .center ? (slack / 2).rounded(.down) : slack
    }
  }

  extension WidgetPointer {
    func expands(_ axis: Axis) -> Bool { gtk_widget_compute_expand(self, axis.orientation) != 0 }

    var naturalSize: CGSize {
      CGSize(width: request(along: .horizontal).natural, height: request(along: .vertical).natural)
    }

    func request(along axis: Axis, across: CGFloat? = nil) -> LayerLayout.Request {
      var (minimum, natural): (Int32, Int32) = (0, 0)
      gtk_widget_measure(self, axis.orientation, across?.pixels ?? -1, &minimum, &natural, nil, nil)
      return (CGFloat(minimum), CGFloat(natural))
    }
  }
#endif
