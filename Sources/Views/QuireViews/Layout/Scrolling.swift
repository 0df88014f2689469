/// The settings of the next scroll view or list.
package struct Scrolling {
  package var behavior: ScrollTargetBehavior?
  /// The identifier of the scroll target that is at the anchor.
  package var position: (id: Input<AnyHashable?>, anchor: UnitPoint)?
  /// Where it starts, and stays until a person scrolls.
  package var defaultAnchor: UnitPoint?
  package var clips: Bool = true
  fileprivate var margins: [Edge: CGFloat] = [:]

  /// Nil if no margin has been set.
  package func insets(otherwise standard: CGFloat) -> EdgeInsets? {
    func margin(_ edge: Edge) -> CGFloat { margins[edge] ?? standard }
    return margins.isEmpty
      ? nil
      : EdgeInsets(
        top: margin(.top), leading: margin(.leading), bottom: margin(.bottom),
        trailing: margin(.trailing))
  }

  package func margin(at edge: Edge) -> CGFloat? { margins[edge] }
}

/// Where a scroll view comes to rest.
public enum ScrollTargetBehavior: Equatable, Sendable {
  /// How far one swipe may go. A wheel has no such limit.
  public enum LimitBehavior: Sendable { case automatic, always, alwaysByOne, alwaysByFew, never }

  /// At a whole number of its own lengths.
  case paging
  /// At a child of the view that has `scrollTargetLayout`.
  case viewAligned

  public static func viewAligned(limitBehavior: LimitBehavior) -> Self { .viewAligned }
}

/// What a margin keeps from the edge. Scroll bars stay where they are.
public enum ContentMarginPlacement: Sendable { case automatic, scrollContent, scrollIndicators }

extension View {
  /// Says where the scroll view comes to rest.
  public func scrollTargetBehavior(_ behavior: ScrollTargetBehavior) -> some View {
    styled(\.scrolling.behavior, behavior)
  }

  /// Ties a scroll view to the identifier of one of its scroll targets.
  public func scrollPosition<ID: Hashable>(id: Binding<ID?>, anchor: UnitPoint? = nil) -> some View
  {
    let erased: Binding<AnyHashable?> = id.erased()
    return EnvironmentReader { _ in
      styled(\.scrolling.position, (Input(erased), anchor ?? .topLeading))
    }
  }

  /// Says which part of its content a scroll view shows until a person scrolls it.
  public func defaultScrollAnchor(_ anchor: UnitPoint?) -> some View {
    styled(\.scrolling.defaultAnchor, anchor)
  }

  /// Lets a scroll view's content show beyond its edges.
  public func scrollClipDisabled(_ disabled: Bool = true) -> some View {
    styled(\.scrolling.clips, !disabled)
  }

  /// Makes this stack's children the places for `.viewAligned` and `scrollPosition`.
  @ViewBuilder public func scrollTargetLayout(isEnabled: Bool = true) -> some View {
    if isEnabled { wrapped(in: .scrollTargets) } else { self }
  }

  /// Puts room around the content of a scroll view or a list, which scrolls with it.
  public func contentMargins(
    _ edges: Edge.Set = .all, _ insets: EdgeInsets,
    for placement: ContentMarginPlacement = .automatic
  ) -> some View {
    transformEnvironment(\.styling.scrolling) { scrolling in
      for (edge, length) in zip(
        Edge.allCases, [insets.top, insets.leading, insets.bottom, insets.trailing])
      where edges.contains(Edge.Set(edge)) && placement != .scrollIndicators {
        scrolling.margins[edge] = length
      }
    }
  }

  /// Puts room around the content of a scroll view or a list, which scrolls with it.
  public func contentMargins(
    _ edges: Edge.Set = .all, _ length: CGFloat?, for placement: ContentMarginPlacement = .automatic
  ) -> some View {
    let side: CGFloat = length ?? 0
    return contentMargins(
      length == nil ? [] : edges,
      EdgeInsets(top: side, leading: side, bottom: side, trailing: side), for: placement)
  }

  /// Puts room around the content of a scroll view or a list, which scrolls with it.
  public func contentMargins(_ length: CGFloat, for placement: ContentMarginPlacement = .automatic)
    -> some View
  {
    contentMargins(.all, length, for: placement)
  }

  /// Sizes the view by the scroll view, list or window around it.
  public func containerRelativeFrame(
    _ axes: Axis.Set, alignment: Alignment = .center, _ length: @escaping (CGFloat, Axis) -> CGFloat
  ) -> some View {
    wrapped(in: .containerFrame(axes, alignment, length: length))
  }

  /// Makes the view as long as the scroll view, list or window around it.
  public func containerRelativeFrame(_ axes: Axis.Set, alignment: Alignment = .center) -> some View
  {
    containerRelativeFrame(axes, alignment: alignment) { length, _ in length }
  }

  /// Makes the view as long as `span` of the `count` columns or rows that would fit there.
  public func containerRelativeFrame(
    _ axes: Axis.Set, count: Int, span: Int = 1, spacing: CGFloat, alignment: Alignment = .center
  ) -> some View {
    containerRelativeFrame(axes, alignment: alignment) { length, _ in
      (length + spacing) / CGFloat(max(count, 1)) * CGFloat(span) - spacing
    }
  }
}

extension Binding {
  fileprivate func erased<ID: Hashable>() -> Binding<AnyHashable?> where Value == ID? {
    derived(step: "erased", get: { $0.map { AnyHashable($0) } }, set: { $0 = $1 as? ID })
  }
}
