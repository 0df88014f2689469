#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Shows one kind of element.
  @MainActor
  protocol Widget: AnyObject {
    init()

    var root: Object { get }
    /// The widget that stands for the element to a screen reader and to the keyboard.
    var control: Object { get }

    func update(_ element: Element, in surroundings: Surroundings)
  }

  extension Widget {
    var control: Object { root }
  }

  /// What a widget needs to know about its containers.
  struct Surroundings: Equatable {
    enum Place {
      case content, toolbar, button, row
      /// The element is a button, and all that its row has.
      case wholeRow
    }

    weak var window: Window?
    var place: Place = .content
    /// The direction of the nearest stack.
    var axis: Axis? = .vertical
    /// The alignment of the nearest stack.
    var alignment: Alignment = .center
    /// The sides of the window that the element touches, where its bar has the window's buttons.
    var edges: Edge.Set = .horizontal
    var isSidebar: Bool = false
    /// Whether a click that the element leaves alone would press a button or follow a link.
    var isInTarget: Bool = false

    /// The element that is a whole row of a form.
    var formRow: Int?
    /// The split view whose first column the element is in.
    weak var split: SplitWidget?
    /// Whether that column hides the others.
    var hidesColumns: Bool = false
    /// The folded split view whose first column the element hides.
    weak var foldedSplit: SplitWidget?

    var isInRow: Bool { place == .row || place == .wholeRow }

    func with<Value>(_ keyPath: WritableKeyPath<Self, Value>, _ value: Value) -> Self {
      var copy: Self = self
      copy[keyPath: keyPath] = value
      return copy
    }

    static func == (first: Self, second: Self) -> Bool {
      first.window === second.window && first.split === second.split
        && first.foldedSplit === second.foldedSplit
        && (first.formRow, first.hidesColumns, first.alignment) == (
          second.formRow, second.hidesColumns, second.alignment
        )
        && (first.place, first.axis, first.edges, first.isSidebar, first.isInTarget) == (
          second.place, second.axis, second.edges, second.isSidebar, second.isInTarget
        )
    }
  }

  extension Element {
    var widgetType: any Widget.Type {
      switch kind {
      case .text: TextWidget.self
      case .image(let image): image.source == .symbol ? SymbolWidget.self : PictureWidget.self
      case .shape: ShapeWidget.self
      case .diagram: DiagramWidget.self
      case .progress: ProgressWidget.self
      case .spacer: SpacerWidget.self
      case .divider: DividerWidget.self
      case .stack(nil, _, _), .measured, .alternatives, .custom: LayersWidget.self
      case .stack where children.contains(where: { $0.layoutPriority != nil }):
        RankedStackWidget.self
      case .navigation: NavigationWidget.self
      case .stack, .group, .section, .label, .rows, .window, .alert, .files: StackWidget.self
      case .grid: GridWidget.self
      case .scroll: ScrollWidget.self
      case .button: ButtonWidget.self
      case .control(let control): widgetType(for: control)
      case .list: ListWidget.self
      case .page: PageWidget.self
      case .split: SplitWidget.self
      case .tabs: TabsWidget.self
      }
    }

    private func widgetType(for control: Control) -> any Widget.Type {
      let styling: Styling = environment.styling
      return switch control {
      case .field(let field):
        [.line, .secret].contains(field.form) ? EntryWidget.self : EditorWidget.self
      case .toggle where styling.toggle == .button: ButtonWidget.self
      case .toggle where styling.toggle == .checkbox: Labeled<CheckWidget>.self
      case .toggle: Labeled<SwitchWidget>.self
      case .slider: Labeled<SliderWidget>.self
      case .stepper: Labeled<StepperWidget>.self
      case .date: Labeled<DateWidget>.self
      case .color: Labeled<ColorWidget>.self
      case .picker where [.segmented, .inline].contains(styling.picker): Labeled<ChoicesWidget>.self
      case .picker: Labeled<DropDownWidget>.self
      case .menu: MenuWidget.self
      case .content: Labeled<ContentWidget>.self
      }
    }
  }
#endif
