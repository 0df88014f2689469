#if GTK
  import QuireCAdwaita
  import QuireViews

  @MainActor
  final class FileDialog: Presentation {
    let widget: Object
    private var request: FileRequest

    init(_ request: FileRequest) {
      self.request = request
      switch request.purpose {
      case .open(let allowsMany):
        let action: GtkFileChooserAction =
          request.types == [.folder]
          ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN
        widget = Self.dialog(action, verb: "Open")
        gtk_file_chooser_set_select_multiple(widget(), allowsMany.gboolean)
      case .save(let name):
        widget = Self.dialog(GTK_FILE_CHOOSER_ACTION_SAVE, verb: "Save")
        gtk_file_chooser_set_current_name(widget(), name.printable)
      }
      if !request.types.isEmpty, request.types.allSatisfy({ !$0.extensions.isEmpty }) {
        let filter: Object = Object(gtk_file_filter_new())
        for suffix in request.types.flatMap(\.extensions) {
          gtk_file_filter_add_suffix(filter(), suffix)
        }
        gtk_file_chooser_set_filter(widget(), filter())
      }
      widget.onInput("response") { [weak self] signal in
        guard let self else { return }
        self.request.answer(signal.int(1) == GTK_RESPONSE_ACCEPT.rawValue ? chosen : [])
      }
    }

    func update(_ element: Element) {
      if case .files(let new) = element.kind { request = new }
    }

    func close() { gtk_window_destroy(widget()) }

    private static func dialog(_ action: GtkFileChooserAction, verb: String) -> Object {
      let dialog: Object = Object(
        sharing: quire_widget_new(gtk_file_chooser_dialog_get_type(), GTK_ACCESSIBLE_ROLE_DIALOG))
      gtk_window_set_title(dialog(), verb)
      gtk_file_chooser_set_action(dialog(), action)
      gtk_dialog_add_button(dialog(), "Cancel", GTK_RESPONSE_CANCEL.rawValue)
      gtk_dialog_add_button(dialog(), verb, GTK_RESPONSE_ACCEPT.rawValue)
      gtk_dialog_set_default_response(dialog(), GTK_RESPONSE_ACCEPT.rawValue)
      return dialog
    }

    private var chosen: [URL] {
      let files: Object = Object(gtk_file_chooser_get_files(widget()))
      return (0..<g_list_model_get_n_items(files())).compactMap { index in
        let file: Object = Object(OpaquePointer(g_list_model_get_item(files(), index)))
        return g_file_get_path(file()).map { URL(filePath: String(taking: $0)) }
      }
    }
  }
#endif
