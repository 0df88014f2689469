/// The limits of a frame in one direction.
package struct Extent: Equatable {
  package var minimum: CGFloat?
  package var ideal: CGFloat?
  package var maximum: CGFloat?

  package init(minimum: CGFloat? = nil, ideal: CGFloat? = nil, maximum: CGFloat? = nil) {
    self.minimum = minimum
    self.ideal = ideal
    self.maximum = maximum
  }
}

/// How a view meets a frame of another shape.
public enum ContentMode: Sendable { case fit, fill }

/// Size and spacing.
extension View {
  public func padding(_ insets: EdgeInsets) -> some View { wrapped(in: .padding(insets)) }

  public func padding(_ edges: Edge.Set = .all, _ length: CGFloat? = nil) -> some View {
    func inset(_ edge: Edge.Set) -> CGFloat { edges.contains(edge) ? length ?? 16 : 0 }
    return padding(
      EdgeInsets(
        top: inset(.top), leading: inset(.leading), bottom: inset(.bottom),
        trailing: inset(.trailing)))
  }

  public func padding(_ length: CGFloat) -> some View { padding(.all, length) }

  public func frame(width: CGFloat? = nil, height: CGFloat? = nil, alignment: Alignment = .center)
    -> some View
  {
    frame(
      minWidth: width, maxWidth: width, minHeight: height, maxHeight: height, alignment: alignment)
  }

  @_disfavoredOverload
  public func frame(
    minWidth: CGFloat? = nil, idealWidth: CGFloat? = nil, maxWidth: CGFloat? = nil,
    minHeight: CGFloat? = nil, idealHeight: CGFloat? = nil, maxHeight: CGFloat? = nil,
    alignment: Alignment = .center
  ) -> some View {
    wrapped(
      in: .frame(
        width: Extent(minimum: minWidth, ideal: idealWidth, maximum: maxWidth),
        height: Extent(minimum: minHeight, ideal: idealHeight, maximum: maxHeight), alignment))
  }

  public func safeAreaPadding(_ edges: Edge.Set = .all, _ length: CGFloat? = nil) -> some View {
    padding(edges, length)
  }

  public func safeAreaPadding(_ length: CGFloat) -> some View { padding(length) }

  public func safeAreaPadding(_ insets: EdgeInsets) -> some View { padding(insets) }

  public func fixedSize(horizontal: Bool = true, vertical: Bool = true) -> some View {
    wrapped(in: .fixedSize([horizontal ? .horizontal : [], vertical ? .vertical : []]))
  }

  public func aspectRatio(_ ratio: CGFloat? = nil, contentMode: ContentMode) -> some View {
    wrapped(in: .aspectRatio(ratio, contentMode))
  }

  public func aspectRatio(_ size: CGSize, contentMode: ContentMode) -> some View {
    aspectRatio(size.width / size.height, contentMode: contentMode)
  }

  public func scaledToFit() -> some View { aspectRatio(contentMode: .fit) }

  public func scaledToFill() -> some View { aspectRatio(contentMode: .fill) }

  /// Puts the view's centre at a point in all the room on offer.
  public func position(x: CGFloat = 0, y: CGFloat = 0) -> some View {
    fixedSize().frame(width: 0, height: 0).offset(x: x, y: y)
      .frame(maxWidth: .infinity, maxHeight: .infinity, alignment: .topLeading)
  }

  public func position(_ point: CGPoint) -> some View { position(x: point.x, y: point.y) }

  /// Puts a view above or below this one.
  public func safeAreaInset(
    edge: VerticalEdge, alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil,
    @ViewBuilder content: () -> some View
  ) -> some View {
    VStack(alignment: alignment, spacing: spacing ?? 0) {
      if edge == .top { content() }
      self
      if edge == .bottom { content() }
    }
  }

  /// Puts a view above or below this one.
  public func safeAreaBar(
    edge: VerticalEdge, alignment: HorizontalAlignment = .center, spacing: CGFloat? = nil,
    @ViewBuilder content: () -> some View
  ) -> some View {
    safeAreaInset(edge: edge, alignment: alignment, spacing: spacing, content: content)
  }

  /// Puts a view beside this one.
  public func safeAreaInset(
    edge: HorizontalEdge, alignment: VerticalAlignment = .center, spacing: CGFloat? = nil,
    @ViewBuilder content: () -> some View
  ) -> some View {
    HStack(alignment: alignment, spacing: spacing ?? 0) {
      if edge == .leading { content() }
      self
      if edge == .trailing { content() }
    }
  }
}
