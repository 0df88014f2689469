#if GTK
  import QuireCAdwaita
  import QuireViews

  @MainActor
  final class AlertDialog: Presentation {
    let widget: Object = Object(sharing: adw_message_dialog_new(nil, nil, nil))
    private let fields: Children = Children(of: .box(.vertical, spacing: 6))
    private var state: AlertState?

    init() {
      widget.onInput("response") { [weak self] signal in
        guard let state: AlertState = self?.state else { return }
        let button: MenuItem? = Int(signal.string(1)).flatMap { state.buttons.dropFirst($0).first }
        (button?.perform ?? state.cancel)()
      }
    }

    func update(_ element: Element) {
      guard case .alert(let new) = element.kind else { return }
      let known: Int = exchange(&state, with: new)?.buttons.count ?? 0
      adw_message_dialog_set_heading(widget(), new.title.printable)
      adw_message_dialog_set_body(widget(), new.message.printable)
      widget.setAccessibleName(new.title)
      fields.show(element.children, in: Surroundings())
      if known == 0 {
        if !element.children.isEmpty {
          adw_message_dialog_set_extra_child(widget(), fields.parent())
        }
        addResponses(new.buttons)
      }
      for (index, button) in new.buttons.enumerated()
      where adw_message_dialog_has_response(widget(), "\(index)") != 0 {
        adw_message_dialog_set_response_label(widget(), "\(index)", button.title.withoutMnemonics)
        adw_message_dialog_set_response_enabled(widget(), "\(index)", button.isEnabled.gboolean)
      }
    }

    func close() { gtk_window_destroy(widget()) }

    private func addResponses(_ buttons: [MenuItem]) {
      // GNOME puts Cancel first.
      for (index, button) in buttons.enumerated().sorted(by: {
        $0.element.role == .cancel && $1.element.role != .cancel
      }) {
        adw_message_dialog_add_response(widget(), "\(index)", button.title.withoutMnemonics)
        if button.role == .destructive {
          adw_message_dialog_set_response_appearance(widget(), "\(index)", ADW_RESPONSE_DESTRUCTIVE)
        }
      }
      guard let index: Int = buttons.firstIndex(where: { $0.role == nil && $0.title != "Cancel" })
      else { return }
      adw_message_dialog_set_default_response(widget(), "\(index)")
      fields.parent.onKey(phase: GTK_PHASE_CAPTURE) { [weak self] keys in
        guard keys == .defaultAction, let self,
          state?.buttons.dropFirst(index).first?.isEnabled == true
        else { return false }
        adw_message_dialog_response(widget(), "\(index)")
        return true
      }
    }
  }
#endif
