#if GTK
  import QuireCAdwaita
  import QuireViews

  /// Connects something that holds text to a binding, without disturbing a person who is typing.
  @MainActor
  final class TextLink {
    /// The field that was typed in last. While it has the focus, it undoes its own typing.
    private(set) static weak var lastEdited: TextLink?

    let widget: Object
    private let buffer: Object?
    private var input: Input<String>?

    /// - Parameter buffer: That of a text view. Without it, the widget is a `GtkEditable`.
    init(_ widget: Object, buffer: Object? = nil) {
      self.widget = widget
      self.buffer = buffer
      (buffer ?? widget).onInput("changed") { [weak self] _ in
        guard let self else { return }
        Self.lastEdited = self
        input?.set(text)
      }
    }

    var text: String {
      guard let buffer else { return String(cString: gtk_editable_get_text(widget())) }
      var (start, end): (GtkTextIter, GtkTextIter) = (GtkTextIter(), GtkTextIter())
      gtk_text_buffer_get_bounds(buffer(), &start, &end)
      return String(taking: gtk_text_buffer_get_text(buffer(), &start, &end, 1))
    }

    func show(_ new: Input<String>) {
      input = new
      let value: String = new.value.printable
      guard !text.utf8.elementsEqual(value.utf8) else { return }
      // Setting the text clears the field's own history.
      if Self.lastEdited === self { Self.lastEdited = nil }
      if let buffer {
        var cursor: GtkTextIter = GtkTextIter()
        gtk_text_buffer_get_iter_at_mark(buffer(), &cursor, gtk_text_buffer_get_insert(buffer()))
        let offset: Int32 = gtk_text_iter_get_offset(&cursor)
        gtk_text_buffer_set_text(buffer(), value, -1)
        gtk_text_buffer_get_iter_at_offset(buffer(), &cursor, offset)
        gtk_text_buffer_place_cursor(buffer(), &cursor)
      } else {
        let offset: Int32 = gtk_editable_get_position(widget())
        let wasAtEnd: Bool = widget.hasFocusWithin && offset == text.unicodeScalars.count
        gtk_editable_set_text(widget(), value)
        gtk_editable_set_position(widget(), wasAtEnd ? -1 : offset)
      }
    }
  }

  final class EntryWidget: Widget {
    let root: Object = Object(gtk_entry_new())
    private lazy var link: TextLink = TextLink(root)
    private var style: InlineStyle = InlineStyle()
    private var endEditing: () -> Void = {}
    private var submit: () -> Void = {}

    init() {
      root.expansion = .horizontal
      gtk_editable_set_width_chars(root(), 3)
      gtk_editable_set_max_width_chars(root(), 24)
      root.onInput("activate") { [weak self] _ in
        self?.endEditing()
        self?.submit()
      }
      root.addController(gtk_event_controller_focus_new()).onInput("leave") { [weak self] _ in
        self?.endEditing()
      }
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .control(.field(let field)) = element.kind else { return }
      let environment: EnvironmentValues = element.environment
      link.show(field.text)
      endEditing = field.endEditing
      submit = {
        environment.submit?(.text)
        if environment.submit == nil { surroundings.window?.press(.defaultAction) }
      }
      gtk_entry_set_placeholder_text(root(), (field.prompt ?? element.children[0].name).printable)
      gtk_entry_set_visibility(root(), (field.form != .secret).gboolean)
      gtk_entry_set_input_purpose(
        root(), field.form == .secret ? GTK_INPUT_PURPOSE_PASSWORD : environment.inputPurpose)
      gtk_entry_set_input_hints(root(), environment.inputHints)
      gtk_editable_set_alignment(
        root(), [.center: 0.5, .trailing: 1][environment.multilineTextAlignment] ?? 0)
      root.setClasses(["plain": !environment.framesFields(in: surroundings)])
      style.apply(environment.textCSS, to: root)
    }
  }

  /// A text editor, or a field that grows with its text.
  final class EditorWidget: Widget {
    let control: Object = Object(gtk_text_view_new())
    private let scroller: Object = Object(gtk_scrolled_window_new())
    private let prompt: Object = Object(gtk_label_new(nil))
    private(set) lazy var root: Object = Layers(
      LayerLayout(alignment: .topLeading, sizingChild: 0), children: [scroller, prompt]
    ).widget
    private lazy var link: TextLink = TextLink(
      control, buffer: Object(sharing: gtk_text_view_get_buffer(control())))
    private var style: InlineStyle = InlineStyle()

    init() {
      gtk_text_view_set_wrap_mode(control(), GTK_WRAP_WORD_CHAR)
      gtk_text_view_set_accepts_tab(control(), 0)
      gtk_scrolled_window_set_child(scroller(), control())
      gtk_scrolled_window_set_propagate_natural_height(scroller(), 1)
      gtk_widget_set_can_target(prompt(), 0)
      gtk_label_set_ellipsize(prompt(), PANGO_ELLIPSIZE_END)
      prompt.setClasses(["dim-label": true])
    }

    func update(_ element: Element, in surroundings: Surroundings) {
      guard case .control(.field(let field)) = element.kind else { return }
      let environment: EnvironmentValues = element.environment
      let isEditor: Bool = field.form == .editor
      link.show(field.text)
      gtk_label_set_text(prompt(), (field.prompt ?? element.children[0].name).printable)
      prompt.isVisible = field.text.value.isEmpty
      gtk_text_view_set_input_purpose(control(), environment.inputPurpose)
      gtk_text_view_set_input_hints(control(), environment.inputHints)
      // A scroll bar has a least length, which is more than one line.
      gtk_scrolled_window_set_policy(
        scroller(), GTK_POLICY_NEVER, isEditor ? GTK_POLICY_AUTOMATIC : GTK_POLICY_EXTERNAL)
      let least: Int32 = environment.height(
        ofLines: environment.styling.minimumLines ?? (isEditor && surroundings.isInRow ? 8 : 1))
      gtk_scrolled_window_set_max_content_height(scroller(), -1)
      gtk_scrolled_window_set_min_content_height(scroller(), least)
      gtk_scrolled_window_set_max_content_height(
        scroller(), max(least, environment.height(ofLines: environment.lineLimit ?? 16)))
      root.setClasses([
        "field": environment.framesFields(in: surroundings)
          && environment.styling.scrollBackground != .hidden
      ])
      root.expansion = isEditor ? .both : .horizontal
      style.apply(environment.textCSS, to: control)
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
