extension Element {
  /// What an element is. Where its children have fixed roles, the comment lists them.
  package enum Kind {
    // Content
    case text([TextRun])
    case image(Image)
    case shape(Figure)
    case diagram(Diagram)
    case progress(fraction: Double?)
    case spacer(minimum: CGFloat?)
    case divider

    // Layout
    /// Views with no layout of their own, such as a control's label.
    case group
    /// Without an axis, the children lie one in front of the other.
    case stack(Axis?, Alignment, spacing: CGFloat?)
    /// Shows the first child that fits in these directions, or else the last.
    case alternatives(Axis.Set)
    case grid(GridLayout)
    case custom(CustomLayout)
    case scroll(Axis.Set)
    /// Takes all the room on offer, and reports its size.
    case measured(report: (CGSize) -> Void)
    /// Children: the icon and the title.
    case label

    // Controls, whose first child is the label
    case button(ButtonAction)
    /// Further children: the options of a picker, the items of a menu, or labelled content.
    case control(Control)

    // Lists
    case list(ListContent)
    /// Children: see ``SectionParts``.
    case section
    /// A `ForEach` in a list. A renderer never meets this: ``ListContent`` expands it.
    case rows(RowSource)

    // Structure
    case page(Page)
    /// Children: pages, of which the last is on show.
    case navigation
    /// Children: the columns.
    case split
    /// Children: the tabs, each with a ``Decoration/tab(id:label:)``.
    case tabs(selection: Input<Int>)
    /// Children: the content, then whatever it presents.
    case window(WindowState)
    /// Children: the fields.
    case alert(AlertState)
    case files(FileRequest)
  }
}

/// What a button does.
package struct ButtonAction {
  package var role: ButtonRole?
  package var link: LinkTarget?
  package var perform: @MainActor () -> Void
}

/// Where a navigation link leads.
package struct LinkTarget {
  let value: AnyHashable?
  /// Whether the column beside the link shows its destination.
  package let isActive: Bool
  /// Whether the destination covers the link's page.
  package let pushes: Bool
}

/// A control with a label.
package enum Control {
  case field(Field)
  case toggle(Input<Bool>)
  case slider(Input<Double>, range: ClosedRange<Double>, step: Double?, editing: (Bool) -> Void)
  case stepper(decrement: (() -> Void)?, increment: (() -> Void)?)
  case date(Input<Date>, DatePickerComponents)
  case color(Input<Color>, supportsOpacity: Bool)
  case picker(Selection)
  case menu
  case content
}
