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
    private var selectionInput: Input<Range<Int>?>?

    /// - Parameter buffer: That of a text view. Without it, the widget is a `GtkEditable`.
    init(_ widget: Object, buffer: Object? = nil) {
      self.widget = widget
      self.buffer = buffer
      if buffer == nil { widget.liftTextLimit() }
      (buffer ?? widget).onInput("changed") { [weak self] _ in
        guard let self else { return }
        Self.lastEdited = self
        input?.set(text)
        selectionInput?.set(selection)
      }
      for signal in buffer == nil
        ? ["notify::cursor-position", "notify::selection-bound"] : ["mark-set"]
      {
        (buffer ?? widget).onInput(signal) { [weak self] _ in
          if let self { selectionInput?.set(selection) }
        }
      }
    }

    var text: String {
      guard let buffer else { return String(cString: gtk_editable_get_text(widget())) }
      var (start, end): (GtkTextIter, GtkTextIter) = (GtkTextIter(), GtkTextIter())
      gtk_text_buffer_get_bounds(buffer(), &start, &end)
      return String(taking: gtk_text_buffer_get_text(buffer(), &start, &end, 1))
    }

    private var selection: Range<Int> {
      get {
        var (start, end): (Int32, Int32) = (0, 0)
        if let buffer {
          var (first, last): (GtkTextIter, GtkTextIter) = (GtkTextIter(), GtkTextIter())
          gtk_text_buffer_get_selection_bounds(buffer(), &first, &last)
          (start, end) = (gtk_text_iter_get_offset(&first), gtk_text_iter_get_offset(&last))
        } else {
          gtk_editable_get_selection_bounds(widget(), &start, &end)
        }
        return Int(start)..<Int(end)
      }
      set {
        let (start, end): (Int32, Int32) = (
          Int32(clamping: newValue.lowerBound), Int32(clamping: newValue.upperBound)
        )
        guard let buffer else { return gtk_editable_select_region(widget(), start, end) }
        var (first, last): (GtkTextIter, GtkTextIter) = (GtkTextIter(), GtkTextIter())
        gtk_text_buffer_get_iter_at_offset(buffer(), &first, start)
        gtk_text_buffer_get_iter_at_offset(buffer(), &last, end)
        gtk_text_buffer_select_range(buffer(), &last, &first)
      }
    }

    func show(_ field: Field) {
      let isNew: Bool = field.selection != nil && text != field.text.value.printable
      show(field.text)
      selectionInput = field.selection
      guard let wanted: Range<Int> = field.selection?.value else { return }
      if wanted != selection { selection = wanted }
      // The app's indices are those of the old text.
      if isNew { Renderer.afterRender { field.selection?.set(wanted) } }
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
#endif
