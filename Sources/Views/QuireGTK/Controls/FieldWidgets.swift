#if GTK
  import QuireCAdwaita
  import QuireViews

  /// A field under its label, which in a form's row shows once there is text in its place.
  @MainActor
  private struct Caption {
    private let label: Object = Object(gtk_label_new(nil))
    let box: Object

    init(over field: Object) {
      box = .box(.vertical, [label, field])
      label.setClasses(["caption": true, "dim-label": true])
      gtk_label_set_xalign(label(), 0)
      gtk_label_set_ellipsize(label(), PANGO_ELLIPSIZE_END)
      quire_accessible_set_state(label(), GTK_ACCESSIBLE_STATE_HIDDEN, 1)
      gtk_widget_set_vexpand(field(), 1)
    }

    func show(_ field: Field, of element: Element, in surroundings: Surroundings) {
      let title: String = element.children[0].name
      let isWanted: Bool =
        surroundings.formRow == element.id && !title.isEmpty
        && !element.environment.styling.hidesLabels
      label.isVisible = isWanted && (field.prompt != nil || !field.text.value.isEmpty)
      gtk_label_set_text(label(), title.printable)
      box.setClasses(["captioned": isWanted])
      box.expansion = field.form == .editor ? .both : .horizontal
    }
  }

  final class EntryWidget: Widget {
    let control: Object = Object(gtk_entry_new())
    private lazy var caption: Caption = Caption(over: control)
    private lazy var link: TextLink = TextLink(control)
    private var style: InlineStyle = InlineStyle()
    private var endEditing: () -> Void = {}
    private var submit: () -> Void = {}

    var root: Object { caption.box }

    init() {
      control.setClasses(["text-field": true])
      gtk_editable_set_width_chars(control(), 3)
      gtk_editable_set_max_width_chars(control(), 24)
      control.onInput("activate") { [weak self] _ in
        self?.endEditing()
        self?.submit()
      }
      control.addController(gtk_event_controller_focus_new()).onInput("leave") { [weak self] _ in
        self?.endEditing()
      }
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .control(.field(let field)) = element.kind else { return }
      let environment: EnvironmentValues = element.environment
      link.show(field)
      caption.show(field, of: element, in: surroundings)
      endEditing = field.endEditing
      submit = {
        environment.submit?(.text)
        if element.passesReturnOn { surroundings.window?.press(.defaultAction) }
      }
      gtk_entry_set_placeholder_text(
        control(), (field.prompt ?? element.children[0].name).printable)
      gtk_entry_set_visibility(control(), (field.form != .secret).gboolean)
      gtk_entry_set_input_purpose(
        control(), field.form == .secret ? GTK_INPUT_PURPOSE_PASSWORD : environment.inputPurpose)
      gtk_entry_set_input_hints(control(), environment.inputHints)
      gtk_editable_set_alignment(
        control(), [.center: 0.5, .trailing: 1][environment.multilineTextAlignment] ?? 0)
      control.setClasses(["plain": !environment.framesFields(in: surroundings)])
      style.apply(environment.textCSS, to: control)
    }
  }

  /// A text editor, or a field that grows with its text.
  final class EditorWidget: Widget {
    let control: Object = Object(gtk_text_view_new())
    private let scroller: Object = Object(gtk_scrolled_window_new())
    private let prompt: Object = Object(gtk_label_new(nil))
    /// A text view knows its height only after it has been drawn, so an unseen label with its text gives that.
    private let measure: Object = Object(gtk_label_new(nil))
    private lazy var layers: Layers = Layers(children: [measure, scroller, prompt])
    private lazy var caption: Caption = Caption(over: layers.widget)
    private lazy var link: TextLink = TextLink(
      control, buffer: Object(sharing: gtk_text_view_get_buffer(control())))
    private var style: InlineStyle = InlineStyle()

    private var measureStyle: InlineStyle = InlineStyle()

    var root: Object { caption.box }

    private var fitsText: Bool {
      let (label, room): (WidgetPointer, CGSize) = (measure(), scroller.size)
      let width: CGFloat = max(room.width, label.request(along: .horizontal).minimum)
      return label.request(along: .vertical, across: width).natural <= room.height
    }

    init() {
      control.setClasses(["text-field": true])
      gtk_label_set_wrap(measure(), 1)
      gtk_label_set_wrap_mode(measure(), PANGO_WRAP_WORD_CHAR)
      gtk_label_set_max_width_chars(measure(), 24)
      quire_accessible_set_state(measure(), GTK_ACCESSIBLE_STATE_HIDDEN, 1)
      scroller.expansion = .both
      // The view scrolls to a new line before it has grown to hold that.
      let position: Object = Object(sharing: gtk_scrolled_window_get_vadjustment(scroller()))
      for signal in ["changed", "value-changed"] {
        position.on(signal) { [weak self] in
          if self?.fitsText == true {
            gtk_adjustment_set_value(.init(OpaquePointer($0.object(0))), 0)
          }
        }
      }
      gtk_text_view_set_wrap_mode(control(), GTK_WRAP_WORD_CHAR)
      gtk_text_view_set_accepts_tab(control(), 0)
      gtk_scrolled_window_set_child(scroller(), control())
      gtk_widget_set_can_target(prompt(), 0)
      gtk_label_set_ellipsize(prompt(), PANGO_ELLIPSIZE_END)
      prompt.setClasses(["dim-label": true])
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .control(.field(let field)) = element.kind else { return }
      let environment: EnvironmentValues = element.environment
      let isEditor: Bool = field.form == .editor
      link.show(field)
      gtk_label_set_text(prompt(), (field.prompt ?? element.children[0].name).printable)
      prompt.isVisible = field.text.value.isEmpty
      gtk_text_view_set_input_purpose(control(), environment.inputPurpose)
      gtk_text_view_set_input_hints(control(), environment.inputHints)
      // A scroll bar has a least length, which is more than one line.
      gtk_scrolled_window_set_policy(
        scroller(), GTK_POLICY_NEVER, isEditor ? GTK_POLICY_AUTOMATIC : GTK_POLICY_EXTERNAL)
      let least: Int32 = environment.height(
        ofLines: environment.styling.minimumLines ?? (isEditor && surroundings.isInRow ? 8 : 1))
      let most: Int32 = max(least, environment.height(ofLines: environment.lineLimit ?? 16))
      gtk_label_set_text(measure(), String(field.text.value.prefix(4000)).printable)
      layers.arrange(by: GrowingField(heights: CGFloat(least)...CGFloat(most), shrinks: isEditor))
      caption.show(field, of: element, in: surroundings)
      gtk_widget_set_valign(layers.widget(), isEditor ? GTK_ALIGN_FILL : GTK_ALIGN_CENTER)
      layers.widget.setClasses([
        "field": environment.framesFields(in: surroundings)
          && environment.styling.scrollBackground != .hidden
      ])
      style.apply(environment.textCSS, to: control)
      measureStyle.apply(environment.textCSS, to: measure)
    }
  }

  /// As tall as its first child, within limits. The others lie over that.
  private struct GrowingField: Arrangement {
    let heights: ClosedRange<CGFloat>
    let shrinks: Bool

    func measure(_ children: [WidgetPointer], along axis: Axis, across: CGFloat?) -> Request {
      let width: Request = children[0].request(along: .horizontal)
      guard axis == .vertical else { return (max(width.minimum, 24), max(width.natural, 120)) }
      let wanted: CGFloat = children[0].request(
        along: axis, across: max(across ?? 1e6, width.minimum)
      ).natural
      let height: CGFloat = min(max(wanted, heights.lowerBound), heights.upperBound)
      return (shrinks ? heights.lowerBound : height, height)
    }

    func allocate(_ children: [WidgetPointer], in size: CGSize) {
      gtk_widget_set_child_visible(children[0], 0)
      LayerLayout(alignment: .topLeading).allocate(Array(children.dropFirst()), in: size)
    }
  }

  extension EnvironmentValues {
    fileprivate func framesFields(in surroundings: Surroundings) -> Bool {
      styling.field == .automatic ? !surroundings.isInRow : styling.field != .plain
    }

    fileprivate var inputHints: GtkInputHints {
      autocorrectionDisabled ? GTK_INPUT_HINT_NO_SPELLCHECK : GTK_INPUT_HINT_NONE
    }

    fileprivate var inputPurpose: GtkInputPurpose {
      switch styling.keyboard {
      case .numberPad, .asciiCapableNumberPad: GTK_INPUT_PURPOSE_DIGITS
      case .decimalPad, .numbersAndPunctuation: GTK_INPUT_PURPOSE_NUMBER
      case .phonePad: GTK_INPUT_PURPOSE_PHONE
      case .emailAddress: GTK_INPUT_PURPOSE_EMAIL
      case .URL: GTK_INPUT_PURPOSE_URL
      default: GTK_INPUT_PURPOSE_FREE_FORM
      }
    }
  }
#endif
