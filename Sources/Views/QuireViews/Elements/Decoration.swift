/// A modifier as a renderer sees it.
package enum Decoration {
  /// Changes how the view looks or responds. A renderer wraps the view once for each, in order.
  case wrapping(Wrapping)

  // Identity
  case id(AnyHashable)
  case tag(AnyHashable)
  case origin(RowOrigin)

  // For the list that the view is a row of
  case onDelete(((IndexSet) -> Void)?)
  case onMove(((IndexSet, Int) -> Void)?)
  case deleteDisabled(Bool)
  case moveDisabled(Bool)
  case swipeActions(Element)
  case rowBackground(Element)
  case rowInsets(EdgeInsets?)
  case badge(String?)
  case rowSeparator(Visibility)
  case separatorTint(Color?)

  // For other containers
  case placement(ToolbarItemPlacement)
  /// A toolbar item of a whole split view, not of its first column.
  case spansColumns
  case tab(id: Int, label: Element)
  case searchCompletion(String)
  case zIndex(Double)
  case layoutPriority(Double)
  case gridRow
  case columnSpan(Int)
  case columnAlignment(HorizontalAlignment)

  case shortcut(KeyboardShortcut?)
  case accessibility((inout Accessibility) -> Void)
}

/// The modifiers whose order matters.
package enum Wrapping {
  case padding(EdgeInsets)
  case frame(width: Extent, height: Extent, Alignment)
  /// Without a ratio, the view's own is kept.
  case aspectRatio(CGFloat?, ContentMode)
  case fixedSize(Axis.Set)
  /// The view takes the room that it is given, and asks for none.
  case unsized(Axis.Set)
  /// Lets one line of text shrink this far before it is cut.
  case shrinking(CGFloat)
  case transform(
    offset: CGSize = .zero, scale: CGSize? = nil, rotation: Angle = .zero,
    anchor: UnitPoint = .center)
  case background(Element, Alignment)
  case overlay(Element, Alignment)
  /// The view shows only as far as the element is opaque.
  case mask(Element, Alignment)
  /// Gives the view's length from that of the scroll view, list or window around it.
  case containerFrame(Axis.Set, Alignment, length: (CGFloat, Axis) -> CGFloat)
  /// Says where in the view an alignment lies.
  case guide(Axis, Placement, (ViewDimensions) -> CGFloat)
  case coordinateSpace(CoordinateSpace)
  /// Reports the view's origin in each of the spaces around it.
  case located(([CoordinateSpace: CGPoint]) -> Void)
  /// A scroll view may come to rest at each of the view's children.
  case scrollTargets
  /// A header that stays at the edge of its scroll view.
  case pinned

  case opacity(Double)
  /// One radius, or four clockwise from the top left. One larger than the view makes a capsule.
  case clip(cornerRadii: [CGFloat])
  case shadow(Color, radius: CGFloat, offset: CGSize)
  case blur(radius: CGFloat)
  case saturation(Double)
  case filter(Filter)
  case blend(BlendMode)
  case multiply(Color)

  case hitTesting(Bool)
  case tap(count: Int, (CGPoint) -> Void)
  case longPress(LongPress)
  case drag(DragGesture)
  case magnify(MagnifyGesture)
  case draggable(DragSource)
  case dropOnto(DropTarget)
  /// Drops before and after a row of a `ForEach`.
  case dropBeside(DropTarget)
  case hover((Bool) -> Void)
  /// The arrow keys raise and lower something.
  case adjustable((AccessibilityAdjustmentDirection) -> Void)
  case focus(Input<Bool>)
  case contextMenu(Element)
  case help(String)
}

/// A change to every pixel's colour.
package enum Filter: Equatable {
  case brightness(Double)
  case contrast(Double)
  case hueRotation(Angle)
  case invert
}

/// What travels up from a view to the container that it concerns.
enum Attachment {
  /// For the nearest page.
  case page((inout Page) -> Void)
  /// For the nearest window.
  case window((inout WindowState) -> Void)
  case presentation(Element)
  /// For the nearest navigation stack.
  case destination(Destination)
  case push(PushedView)
  /// For the nearest `ForEach`: what to do if the row's element leaves the collection.
  case rowRemoval(() -> Void)
  case preference(_ key: ObjectIdentifier, Any)
  /// For the app's main menu.
  case commands([MenuItem])
}

/// A press that is held still.
package struct LongPress {
  package let duration: Double
  package var distance: CGFloat = 10
  /// Hears the press start, and then end or fail.
  package var pressing: (Bool) -> Void = { _ in }
  package let action: () -> Void
}
